// The auto memory of the person's other projects, and whose it is.
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { chosenFolder, projectName, projectsFolder } from '../../../assistants/claude-code/memory/auto-memory';
import { projectsIn, stateReader } from '../../../assistants/claude-code/settings/claude-state';
import { loadLayers, topSetting } from '../../../assistants/claude-code/settings/layers';
import { listTranscripts, type TranscriptFile } from '../../../assistants/claude-code/transcripts/transcript-files';
import { readUse } from '../../../assistants/claude-code/transcripts/use-reading';
import type { Engine } from '../../../assistants/engine';
import { flatMapAsync, uniqueBy } from '../../../base/collections';
import type { Pacer } from '../../../base/pacer';
import { findMarkdownFiles } from '../../../formats/markdown-files';
import { PathNames } from '../../../workspace/path-names';

export interface OtherMemory {
  readonly folder: string;
  /** The project's path as Claude Code mangles it. */
  readonly name: string;
  readonly files: number;
  readonly modified: number;
}

export interface OtherProject extends OtherMemory {
  /** The project's path where that is known, or else `name`. */
  readonly shownName: string;
  /** Its path is known, and nothing is there. */
  readonly isGone: boolean;
  /** It may be this project under an earlier path. */
  readonly mayBeThisOne: boolean;
}

const KNOWN_ROOTS = stateReader((state) => ({ roots: projectsIn(state).map(([path]) => path) }));
const TRANSCRIPTS_ASKED = 5;
/** One of a transcript's first records names its launch folder. */
const START_BYTES = 256 * 1024;

/** Nothing for the launch's own folder, or one without notes. */
async function describeMemory(launch: ClaudeLaunch, folder: string, name: string): Promise<OtherMemory[]> {
  const { disk, autoMemory } = launch;
  const files = disk.paths.same(folder, autoMemory.folder) ? [] : await findMarkdownFiles(disk, folder);
  const times = await Promise.all(files.map(async ({ path }) => (await disk.locate(path)).modified));
  return files.length ? [{ folder, name, files: files.length, modified: Math.max(...times) }] : [];
}

const hasSameName = ({ disk, projectRoot }: ClaudeLaunch, { name }: OtherMemory): boolean =>
  name.endsWith(`-${projectName(disk.paths.name(projectRoot))}`);

/** The memory folders of other paths: those that end in this project's name first, then the newest. */
export async function findOtherMemories(launch: ClaudeLaunch): Promise<OtherMemory[]> {
  const { disk } = launch;
  const found = await flatMapAsync((await disk.list(projectsFolder(launch))) ?? [], ({ name }) =>
    describeMemory(launch, disk.paths.resolve(projectsFolder(launch), name, 'memory'), name),
  );
  const rank = (memory: OtherMemory): number => Number(hasSameName(launch, memory));
  return found.sort((a, b) => rank(b) - rank(a) || b.modified - a.modified);
}

/** The folder that a project's own settings move its memory to. */
async function findMovedMemory(launch: ClaudeLaunch, root: string): Promise<OtherMemory[]> {
  const there = { ...launch, folder: root, projectRoot: root };
  const setting = topSetting(await loadLayers(launch.disk, there), 'autoMemoryDirectory');
  const isOwn = setting?.layer.scope === 'local' || setting?.layer.scope === 'project';
  const folder = isOwn && chosenFolder(there, String(setting.value));
  return folder ? describeMemory(launch, folder, projectName(root)) : [];
}

async function readStartFolder({ fileSystem }: Engine, file: TranscriptFile, pacer: Pacer): Promise<string[]> {
  const { start } = await readUse(fileSystem, { ...file, size: Math.min(file.size, START_BYTES) }, pacer);
  return start ? [start.folder] : [];
}

/** `-a-b-c` may be /a/b/c or /a/b-c, so only a path that Claude Code wrote down counts. */
async function findRoot(
  engine: Engine,
  launch: ClaudeLaunch,
  name: string,
  known: readonly string[],
  pacer: Pacer,
): Promise<{ path: string; isGone: boolean } | undefined> {
  const { disk } = launch;
  const fits = (path: string): boolean => disk.paths.isAbsolute(path) && disk.paths.same(projectName(path), name);
  for (const path of known.filter(fits)) if (await disk.exists(path)) return { path, isGone: false };
  const transcripts = await listTranscripts(engine, disk.paths.child(projectsFolder(launch), name));
  const asked = transcripts.slice(0, TRANSCRIPTS_ASKED);
  const started = await flatMapAsync(asked, (file) => readStartFolder(engine, file, pacer));
  for (const path of started.filter(fits)) if (await disk.exists(path)) return { path, isGone: false };
  const path = [...known, ...started].find(fits);
  return path ? { path, isGone: true } : undefined;
}

export async function findOtherProjects(engine: Engine, launch: ClaudeLaunch, pacer: Pacer): Promise<OtherProject[]> {
  const { disk } = launch;
  const written = (await disk.read(launch.statePath, KNOWN_ROOTS)).value?.roots ?? [];
  const known = written.filter((path) => disk.paths.isAbsolute(path)).map((path) => disk.paths.resolve(path));
  const memories = await findOtherMemories(launch);
  for (const root of known) memories.push(...(await findMovedMemory(launch, root)));

  // Links may give one folder several names, and its notes would then pass for copies of themselves.
  const keyOf = async (folder: string): Promise<string> => disk.paths.key((await disk.locate(folder)).realPath);
  const own = await keyOf(launch.autoMemory.folder);
  const keyed = await Promise.all(memories.map(async (memory) => ({ memory, key: await keyOf(memory.folder) })));
  const projects: OtherProject[] = [];
  for (const { memory } of uniqueBy(keyed, ({ key }) => key).filter(({ key }) => key !== own)) {
    await pacer.pause();
    const root = await findRoot(engine, launch, memory.name, known, pacer);
    projects.push({
      ...memory,
      shownName: root ? new PathNames(launch).absolute(root.path) : memory.name,
      isGone: !!root?.isGone,
      mayBeThisOne: !root || root.isGone || hasSameName(launch, memory),
    });
  }
  return projects;
}
