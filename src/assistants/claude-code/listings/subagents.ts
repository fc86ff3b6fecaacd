import { FIELDS, markdownFilesIn } from '../../../formats/markdown-files';
import type { Loaded, Skipped } from '../entries';
import type { ClaudeLaunch } from '../launch';
import { indexEntry, indexSource } from '../memory/index-entry';
import { AGENT_MEMORY_FOLDERS, BUILT_IN_AGENTS } from '../names';
import type { Selection } from '../on-read';

export type AgentMemoryScope = keyof typeof AGENT_MEMORY_FOLDERS;

export interface Subagent {
  readonly name: string;
  /** Absent for the built-in ones. */
  readonly path?: string;
  /** Which of the launch files it starts with. */
  readonly gets: 'all' | 'managed' | 'none';
  readonly memoryScope?: AgentMemoryScope;
}

export function agentMemoryRoot({ disk, configDir, folder }: ClaudeLaunch, scope: AgentMemoryScope): string {
  return disk.paths.resolve(
    scope === 'user' ? configDir : disk.paths.child(folder, '.claude'),
    AGENT_MEMORY_FOLDERS[scope],
  );
}

/** Lowest priority first. */
function definitionFolders({ disk: { paths }, folder, home, git, configDir, managedDir }: ClaudeLaunch): string[] {
  const owners = paths
    .lineage(folder)
    .filter((it) => !paths.contains(it, home) && (!git || paths.contains(git.checkout, it)));
  return [
    paths.child(configDir, 'agents'),
    ...[...owners, managedDir].map((owner) => paths.resolve(owner, '.claude/agents')),
  ];
}

export async function findSubagents(launch: ClaudeLaunch): Promise<Subagent[]> {
  const agents = new Map<string, Subagent>(
    Object.entries(BUILT_IN_AGENTS).map(([name, gets]) => [name, { name, gets }]),
  );
  for (const folder of definitionFolders(launch)) {
    for (const { path } of await markdownFilesIn(launch.disk, folder, true)) {
      const { name, description, memory, omitClaudeMd } = (await launch.disk.read(path, FIELDS)).value?.fields ?? {};
      if (typeof name !== 'string' || !description) continue;
      const memoryScope = memory === 'user' || memory === 'project' || memory === 'local' ? memory : undefined;
      agents.set(name, {
        name,
        path,
        gets: omitClaudeMd === true || omitClaudeMd === 'true' ? 'managed' : 'all',
        memoryScope,
      });
    }
  }
  return [...agents.values()];
}

/** What a subagent starts with: its own index, then the launch files that it does not skip. */
export async function startOfSubagent(launch: ClaudeLaunch, { name, gets, memoryScope }: Subagent): Promise<Selection> {
  const { disk, autoMemory } = launch;
  const keeps = ({ source }: Loaded): boolean => gets === 'all' || (gets === 'managed' && source.scope === 'managed');
  const loaded = launch.loaded.filter(keeps);
  const skipped = launch.loaded
    .filter((it) => !keeps(it))
    .map(({ source, document }): Skipped => ({ source, document, cause: { kind: 'agent-skips', agent: name } }));
  const folder = memoryScope && disk.paths.child(agentMemoryRoot(launch, memoryScope), name.replace(/[^\w-]/g, '-'));
  const index = folder && (await indexEntry(disk, indexSource(disk, folder, 'agent-memory')));
  if (index && 'cause' in index) skipped.push(index);
  else if (index && autoMemory.enabled) loaded.unshift(index);
  else if (index && autoMemory.decidedBy)
    skipped.push({ source: index.source, cause: { kind: 'switched-off', by: autoMemory.decidedBy } });
  return { loaded, skipped: [...skipped, ...launch.skipped] };
}
