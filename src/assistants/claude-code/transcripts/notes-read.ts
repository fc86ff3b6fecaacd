// Which notes Claude opened.
import type { Pacer } from '../../../base/pacer';
import type { FileRead } from '../../../model/conversation';
import { topFolderOf } from '../../../workspace/site';
import type { Engine } from '../../engine';
import type { ClaudeLaunch } from '../launch';
import { projectFolder, projectsFolder } from '../memory/auto-memory';
import { INDEX_NAME } from '../names';
import { readConversation, type TranscriptFile, listTranscripts } from './transcripts';

/** Each note once, with the time of its last read. The index is no note. */
export function notesReadIn(launch: ClaudeLaunch, reads: readonly FileRead[], folders: readonly string[]): FileRead[] {
  const { paths } = launch.disk;
  const notes = new Map<string, FileRead>();
  for (const { path: written, time } of reads) {
    const path = paths.resolve(
      launch.folder,
      written.replace(/^~(?=[\\/])/, () => launch.home),
    );
    const isNote = folders.some((folder) => paths.contains(folder, path)) && paths.name(path) !== INDEX_NAME;
    if (isNote) notes.set(paths.key(path), { path, time });
  }
  return [...notes.values()];
}

async function listFolders({ fileSystem, disk }: Engine, folder: string): Promise<string[]> {
  const entries = (await fileSystem.list(folder)) ?? [];
  return entries.filter(({ kind }) => kind === 'folder').map(({ name }) => disk.paths.child(folder, name));
}

/** A repository's packages and worktrees share its notes, and each has its own folder, named after its path. */
async function findProjectFolders(engine: Engine, launch: ClaudeLaunch): Promise<string[]> {
  const { paths } = launch.disk;
  const roots = [launch.projectRoot, topFolderOf(launch)];
  const starts = roots.map((root) => paths.key(projectFolder(launch, root)));
  const folders = await listFolders(engine, projectsFolder(launch));
  return folders.filter((folder) => starts.some((start) => `${paths.key(folder)}-`.startsWith(`${start}-`)));
}

async function withSubagents(engine: Engine, folder: string): Promise<TranscriptFile[]> {
  const ofSubagents = (await listFolders(engine, folder)).map((it) => engine.disk.paths.child(it, 'subagents'));
  return (await Promise.all([folder, ...ofSubagents].map((it) => listTranscripts(engine, it)))).flat();
}

export interface LastReads {
  /** How many transcripts were looked through. */
  readonly transcripts: number;
  /** False if one of them could not be read to its end, so that a note may have been read after all. */
  readonly isComplete: boolean;
  readonly notes: readonly Required<FileRead>[];
}

/** When each note in `folders` was last read, in any of the repository's conversations or by their subagents. */
export async function lastReads(
  engine: Engine,
  launch: ClaudeLaunch,
  folders: readonly string[],
  pacer: Pacer,
): Promise<LastReads> {
  const projects = await findProjectFolders(engine, launch);
  const files = (await Promise.all(projects.map((folder) => withSubagents(engine, folder)))).flat();
  const notes = new Map<string, Required<FileRead>>();
  let isComplete = true;
  for (const file of files) {
    const conversation = await readConversation(engine, file, pacer);
    isComplete &&= conversation.isWhole;
    for (const { path, time = conversation.modified } of notesReadIn(launch, conversation.reads, folders)) {
      const key = launch.disk.paths.key(path);
      if (time >= (notes.get(key)?.time ?? 0)) notes.set(key, { path, time });
    }
  }
  return { transcripts: files.length, isComplete, notes: [...notes.values()] };
}
