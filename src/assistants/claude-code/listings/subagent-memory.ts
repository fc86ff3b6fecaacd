// The memory files that a subagent starts with.
import type { LoadedFile, Skipped, Source } from '../entries';
import type { ClaudeLaunch } from '../launch';
import { indexEntry, indexSource } from '../memory/index-entry';
import { AGENT_MEMORY_FOLDERS, INDEX_NAME } from '../names';
import { type Selection, selectionOf, skipFor } from '../selection';
import { type AgentMemoryScope, findMainAgent, type Subagent } from './subagents';

/** A project's subagent memory is the launch folder's own, in a package or a worktree too. */
export function agentMemoryRoot({ disk, configDir, folder }: ClaudeLaunch, scope: AgentMemoryScope): string {
  const owner = scope === 'user' ? configDir : disk.paths.child(folder, '.claude');
  return disk.paths.child(owner, AGENT_MEMORY_FOLDERS[scope]);
}

/** In a project the index must not be a link, and its folder must not lead out of the project. */
async function isReachedByLink(launch: ClaudeLaunch, { path, folder }: Source): Promise<boolean> {
  const { disk } = launch;
  const realFolder = (await disk.locate(folder)).realPath;
  const index = await disk.locate(path);
  const isLink = !disk.paths.same(index.realPath, disk.paths.child(realFolder, INDEX_NAME));
  return index.kind === 'file' && (isLink || !disk.paths.contains(launch.folder, realFolder));
}

/** Undefined for a subagent without `memory`. */
export function memoryFolderOf(launch: ClaudeLaunch, { name, memoryScope }: Subagent): string | undefined {
  return memoryScope && launch.disk.paths.child(agentMemoryRoot(launch, memoryScope), name.replace(/[^\w-]/g, '-'));
}

/** Where the main conversation is told to keep notes. A subagent's body replaces the prompt that names the usual folder. */
export async function notesFolderOfMain(launch: ClaudeLaunch): Promise<string | undefined> {
  const { enabled, folder, isOnForSubagents } = launch.autoMemory;
  const subagent = (await findMainAgent(launch))?.subagent;
  if (subagent?.definition) return isOnForSubagents ? memoryFolderOf(launch, subagent) : undefined;
  return enabled ? folder : undefined;
}

async function ownIndex(launch: ClaudeLaunch, subagent: Subagent): Promise<(LoadedFile | Skipped)[]> {
  const { disk, autoMemory } = launch;
  const folder = memoryFolderOf(launch, subagent);
  if (!folder) return [];
  const source = indexSource(disk, folder, 'agent-memory');
  if (subagent.memoryScope !== 'user' && (await isReachedByLink(launch, source)))
    return [{ source, cause: { kind: 'linked-index' } }];
  const index = await indexEntry(disk, source);
  const by = autoMemory.isOnForSubagents ? undefined : autoMemory.decidedBy;
  if (!index) return [];
  return [by ? { source, cause: { kind: 'switched-off', by } } : index];
}

/** What a subagent starts with: its own index, then the launch files that it does not skip. */
export async function startOfSubagent(launch: ClaudeLaunch, subagent: Subagent): Promise<Selection> {
  const { name, gets } = subagent;
  const keeps = ({ source }: LoadedFile): boolean =>
    gets === 'all' || (gets === 'managed' && source.scope === 'managed');
  const files = launch.loaded.map((it) => (keeps(it) ? it : skipFor({ kind: 'agent-skips', agent: name }, it)));
  return selectionOf([...(await ownIndex(launch, subagent)), ...files, ...launch.skipped]);
}

/** A subagent that runs the main conversation brings its index, and skips nothing. */
export async function startOfMain(launch: ClaudeLaunch): Promise<Selection> {
  const subagent = (await findMainAgent(launch))?.subagent;
  return subagent ? startOfSubagent(launch, { ...subagent, gets: 'all' }) : launch;
}
