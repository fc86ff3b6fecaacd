import { getOrMake } from '../../base/collections';
import { listOf } from '../../formats/scope';
import type { Viewpoint } from '../../model/stack';
import { underRealFolder } from '../../workspace/site';
import { UnknownViewpoint } from '../assistant';
import type { Cause, ResolvedStack, Skipped } from './entries';
import type { ClaudeLaunch } from './launch';
import { findSubagents, startOfSubagent } from './listings/subagents';
import { type Selection, selectOnRead } from './on-read';
import { candidatesIn, instructionFolderOf, type ReadCandidates } from './read-candidates';

const NOTHING: Selection = { loaded: [], skipped: [] };

async function candidatesFor(
  launch: ClaudeLaunch,
  given: string,
): Promise<{ plan: ReadCandidates; outside: boolean; denial?: Cause }> {
  const { paths } = launch.disk;
  const file = underRealFolder(launch, given);
  if (!paths.contains(launch.folder, file)) return { plan: { files: [], agents: [] }, outside: true };
  const { files, agents } = await candidatesIn(launch, await instructionFolderOf(launch, paths.parent(file)));
  const realPath = await launch.disk.realPathOf(file);
  const outside = !paths.contains(launch.folder, realPath);
  // Nested AGENTS.md files go by the path as it is written; all others by where it leads.
  return {
    plan: { files: outside ? [] : files, agents: file === given ? agents : [] },
    outside,
    denial: launch.denied([file, realPath]),
  };
}

async function startOf(launch: ClaudeLaunch, viewpoint: Viewpoint): Promise<Selection> {
  if (viewpoint.kind !== 'agent') return launch;
  const agents = await findSubagents(launch);
  const agent = agents.find(({ name }) => name === viewpoint.name);
  if (!agent) {
    const known = agents.map(({ name }) => name).join(', ');
    throw new UnknownViewpoint(`There is no subagent named "${viewpoint.name}". There are: ${known}.`);
  }
  return startOfSubagent(launch, agent);
}

export const loadedKeys = ({ disk }: ClaudeLaunch, { loaded }: Selection): Set<string> =>
  new Set(loaded.map(({ source }) => disk.paths.key(source.path)));

export async function resolveStack(
  launch: ClaudeLaunch,
  given: string | undefined,
  viewpoint: Viewpoint,
): Promise<ResolvedStack> {
  const { paths } = launch.disk;
  const start = await startOf(launch, viewpoint);
  const alreadyLoaded = loadedKeys(launch, start);
  let [onRead, fileIsOutside] = [NOTHING, false];
  if (given) {
    const { plan, outside, denial } = await candidatesFor(launch, given);
    const file = underRealFolder(launch, given);
    const relatives = new Map<string, string>();
    fileIsOutside = outside;
    onRead = selectOnRead(paths, plan, {
      file,
      alreadyLoaded,
      denial,
      verdictOf: ({ source: { folder }, document }) =>
        listOf(document.patterns).decide(getOrMake(relatives, folder, () => paths.relative(folder, file))),
    });
  }
  if (viewpoint.kind === 'compacted') {
    onRead = {
      loaded: [],
      skipped: [
        ...onRead.loaded.map(({ source, document }): Skipped => ({ source, document, cause: { kind: 'compacted' } })),
        ...onRead.skipped,
      ],
    };
  }

  const loaded = [...start.loaded, ...onRead.loaded];
  const listed = new Set([...alreadyLoaded, ...loadedKeys(launch, onRead)]);
  const notLoaded: Skipped[] = [];
  const undetermined = new Map<string, Skipped>();
  const add = (skipped: Skipped): void => {
    const key = paths.key(skipped.source.path);
    if (skipped.cause.kind === 'undetermined') undetermined.set(key, skipped);
    else if (!listed.has(key) && !undetermined.has(key)) notLoaded.push(skipped);
    listed.add(key);
  };
  // A scoped rule's own verdict on the file says more than "waits for a read", so those come last.
  for (const skipped of start.skipped) if (skipped.cause.kind !== 'awaits-read') add(skipped);
  onRead.skipped.forEach(add);
  for (const skipped of start.skipped) {
    if (skipped.cause.kind !== 'awaits-read' || listed.has(paths.key(skipped.source.path))) continue;
    if (launch.switchedOff) add({ ...skipped, cause: { kind: 'switched-off', by: launch.switchedOff } });
    else add(given ? { ...skipped, cause: { kind: fileIsOutside ? 'file-outside' : 'outside-on-read' } } : skipped);
  }
  const autoMemoryDir = launch.autoMemory.enabled ? launch.autoMemory.folder : undefined;
  return {
    launchFolder: launch.folder,
    file: given,
    fileIsOutside,
    viewpoint,
    autoMemoryDir,
    loaded,
    notLoaded,
    undetermined: [...undetermined.values()],
  };
}
