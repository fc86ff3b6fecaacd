// Where transcripts lie. They grow all the time, so they are looked at past the engine's cache, and never watched by it.
import { byCodeUnit } from '../../../base/text';
import type { Engine } from '../../engine';
import type { ClaudeLaunch } from '../launch';
import { projectFolder } from '../memory/auto-memory';

export interface TranscriptFile {
  readonly path: string;
  readonly id: string;
  readonly size: number;
  readonly modified: number;
}

const EXTENSION = '.jsonl';

export const isOfSubagent = ({ id }: TranscriptFile): boolean => id.startsWith('agent-');

export const transcriptsFolder = (launch: ClaudeLaunch): string => projectFolder(launch, launch.folder);

/** Newest first. With `only`, just that of this id. */
export async function listTranscripts(
  { fileSystem, disk }: Engine,
  folder: string,
  only?: string,
): Promise<TranscriptFile[]> {
  const names = only ? [only + EXTENSION] : ((await fileSystem.list(folder)) ?? []).map(({ name }) => name);
  const files: TranscriptFile[] = [];
  for (const name of names.filter((it) => it.endsWith(EXTENSION) && disk.paths.name(it) === it)) {
    const path = disk.paths.child(folder, name);
    const { kind, size, modified } = await fileSystem.probe(path);
    if (kind === 'file') files.push({ path, id: name.slice(0, -EXTENSION.length), size, modified });
  }
  return files.sort((a, b) => b.modified - a.modified || byCodeUnit(a.id, b.id));
}

/** Of the conversations that were started in the launch folder. */
export const listConversations = async (
  engine: Engine,
  launch: ClaudeLaunch,
  only?: string,
): Promise<TranscriptFile[]> =>
  (await listTranscripts(engine, transcriptsFolder(launch), only)).filter((file) => !isOfSubagent(file));

/** `folder` holds the conversation's own transcript. */
export const listSubagents = (engine: Engine, folder: string, conversation: string): Promise<TranscriptFile[]> =>
  listTranscripts(engine, engine.disk.paths.resolve(folder, conversation, 'subagents'));
