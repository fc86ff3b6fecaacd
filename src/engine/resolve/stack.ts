import { remember } from '../model/collections';
import type { Cause, Skipped, Stack, Viewpoint } from '../model/stack';
import { listOf } from '../parse/scope';
import type { Launch } from './launch';
import { type Selection, selectOnRead } from './on-read';
import { holderOf, planOfHolder, type ReadPlan } from './read-plan';
import { findSubagents, startOfSubagent } from './subagents';

export class UnknownAgent extends Error {
  constructor(name: string, known: readonly string[]) {
    super(`There is no subagent named "${name}". There are: ${known.join(', ')}.`);
  }
}

const NOTHING: Selection = { loaded: [], skipped: [] };

/** `file` under the launch folder's real path, if it was given under the link that the launch was made through. */
export function underRealFolder({ disk: { paths }, givenFolder, folder }: Launch, file: string): string {
  return !paths.contains(folder, file) && paths.contains(givenFolder, file) ? paths.resolve(folder, paths.relative(givenFolder, file)) : file;
}

async function planOfFile(launch: Launch, given: string): Promise<{ plan: ReadPlan; outside: boolean; denial?: Cause }> {
  const { paths } = launch.disk;
  const file = underRealFolder(launch, given);
  if (!paths.contains(launch.folder, file)) return { plan: { files: [], agents: [] }, outside: true };
  const { files, agents } = await planOfHolder(launch, await holderOf(launch, paths.parent(file)));
  const realPath = await launch.disk.realPathOf(file);
  const outside = !paths.contains(launch.folder, realPath);
  // Nested AGENTS.md files go by the path as it is written; all others by where it leads.
  return { plan: { files: outside ? [] : files, agents: file === given ? agents : [] }, outside, denial: launch.denied([file, realPath]) };
}

async function startOf(launch: Launch, viewpoint: Viewpoint): Promise<Selection> {
  if (viewpoint.kind !== 'agent') return launch;
  const agents = await findSubagents(launch);
  const agent = agents.find(({ name }) => name === viewpoint.name);
  if (!agent) throw new UnknownAgent(viewpoint.name, agents.map(({ name }) => name));
  return startOfSubagent(launch, agent);
}

export const loadedKeys = ({ disk }: Launch, { loaded }: Selection): Set<string> => new Set(loaded.map(({ source }) => disk.paths.key(source.path)));

export async function resolveStack(launch: Launch, given: string | undefined, viewpoint: Viewpoint): Promise<Stack> {
  const { paths } = launch.disk;
  const start = await startOf(launch, viewpoint);
  const alreadyLoaded = loadedKeys(launch, start);
  let [onRead, fileIsOutside] = [NOTHING, false];
  if (given) {
    const { plan, outside, denial } = await planOfFile(launch, given);
    const file = underRealFolder(launch, given);
    const relatives = new Map<string, string>();
    fileIsOutside = outside;
    onRead = selectOnRead(paths, plan, {
      file,
      alreadyLoaded,
      denial,
      verdictOf: ({ source: { folder }, document }) => listOf(document.patterns).decide(remember(relatives, folder, () => paths.relative(folder, file))),
    });
  }
  if (viewpoint.kind === 'compacted') {
    onRead = { loaded: [], skipped: [...onRead.loaded.map(({ source, document }): Skipped => ({ source, document, cause: { kind: 'compacted' } })), ...onRead.skipped] };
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
  return { launchFolder: launch.folder, file: given, fileIsOutside, viewpoint, autoMemoryDir, loaded, notLoaded, undetermined: [...undetermined.values()] };
}
