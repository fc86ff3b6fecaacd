// The subagents of a launch, and the memory files that each starts with.
import { fieldOf, textFieldOf } from '../../../formats/verbatim-document';
import type { Place, Scope } from '../../../model/stack';
import type { LoadedFile, Selection, Skipped, Source } from '../entries';
import type { ClaudeLaunch } from '../launch';
import { indexEntry, indexSource } from '../memory/index-entry';
import { AGENT_MEMORY_FOLDERS } from '../names';
import { topSetting } from '../settings/layers';
import { BUILT_IN_SUBAGENTS } from './built-in';
import { byName, type Definition, isDefinition } from './definition';
import { readJson } from './plugins/json-file';
import { enabledPlugins } from './plugins/plugins';
import { subagentFiles } from './subagent-files';

export type AgentMemoryScope = keyof typeof AGENT_MEMORY_FOLDERS;

export interface Subagent {
  readonly name: string;
  /** Absent for the built-in ones. */
  readonly definition?: Definition;
  /** Which of the launch files it starts with. */
  readonly gets: 'all' | 'managed' | 'none';
  readonly memoryScope?: AgentMemoryScope;
  /** Absent if it has them all. */
  readonly tools?: readonly string[];
  readonly disallowedTools?: readonly string[];
  /** Those whose whole text it starts with. */
  readonly skills?: readonly string[];
}

/** The subagent that the `agent` setting names to run the main conversation. */
export interface MainAgent {
  readonly name: string;
  readonly place: Place;
  readonly scope: Scope;
  /** Absent if there is none of that name. */
  readonly subagent?: Subagent;
}

/** A project's subagent memory is the launch folder's own, in a package or a worktree too. */
export function agentMemoryRoot({ disk, configDir, folder }: ClaudeLaunch, scope: AgentMemoryScope): string {
  const owner = scope === 'user' ? configDir : disk.paths.child(folder, '.claude');
  return disk.paths.child(owner, AGENT_MEMORY_FOLDERS[scope]);
}

/** Names parted by commas or spaces, except in brackets. Undefined for none given, or `*`. */
function namesIn(value: unknown): string[] | undefined {
  if (value === undefined) return undefined;
  const texts = [value].flat().filter((item) => typeof item === 'string');
  const names = texts.flatMap((text) => text.match(/(?:\([^)]*\)?|[^\s,(])+/g) ?? []);
  return names.includes('*') ? undefined : names;
}

function subagentOf(definition: Definition): Subagent {
  const { name, document } = definition;
  const memory = fieldOf(document, 'memory');
  return {
    name,
    definition,
    gets: textFieldOf(document, 'omitClaudeMd') === 'true' ? 'managed' : 'all',
    memoryScope: memory === 'user' || memory === 'project' || memory === 'local' ? memory : undefined,
    tools: namesIn(fieldOf(document, 'tools')),
    disallowedTools: namesIn(fieldOf(document, 'disallowedTools')),
    skills: namesIn(fieldOf(document, 'skills')),
  };
}

export async function findSubagents(launch: ClaudeLaunch): Promise<Subagent[]> {
  const defined = (await subagentFiles(launch)).filter(isDefinition).map(subagentOf).sort(byName);
  const builtIn = BUILT_IN_SUBAGENTS.filter(({ name }) => !defined.some((it) => it.name === name));
  return [...builtIn, ...defined];
}

async function agentSetting(launch: ClaudeLaunch): Promise<MainAgent | undefined> {
  const { disk, layers } = launch;
  const own = topSetting(layers, 'agent');
  if (own) return own.value ? { name: own.value as string, place: own.place, scope: own.layer.scope } : undefined;
  for (const { folder, scope } of (await enabledPlugins(launch)).reverse()) {
    const setting = (await readJson(disk, disk.paths.child(folder, 'settings.json')))?.at('agent');
    if (typeof setting?.value === 'string') return { name: setting.value, place: setting.place(), scope };
  }
  return undefined;
}

export async function findMainAgent(launch: ClaudeLaunch): Promise<MainAgent | undefined> {
  const setting = await agentSetting(launch);
  if (!setting) return undefined;
  const { name } = setting;
  const subagents = await findSubagents(launch);
  const subagent = subagents.find((it) => it.name === name) ?? subagents.find((it) => it.name.endsWith(`:${name}`));
  return { ...setting, subagent };
}

/** In a project the index must not be a link, and its folder must not lead out of the project. */
async function isReachedByLink(
  { disk, folder: launchFolder }: ClaudeLaunch,
  { path, folder }: Source,
): Promise<boolean> {
  const { paths } = disk;
  const realFolder = (await disk.locate(folder)).realPath;
  const index = await disk.locate(path);
  const isLink = !paths.same(index.realPath, paths.child(realFolder, paths.name(path)));
  return index.kind === 'file' && (isLink || !paths.contains(launchFolder, realFolder));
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

async function ownIndex(launch: ClaudeLaunch, subagent: Subagent): Promise<LoadedFile | Skipped | undefined> {
  const { disk, autoMemory } = launch;
  const folder = memoryFolderOf(launch, subagent);
  if (!folder) return undefined;
  const source = indexSource(disk, folder, 'agent-memory');
  if (subagent.memoryScope !== 'user' && (await isReachedByLink(launch, source)))
    return { source, cause: { kind: 'linked-index' } };
  const index = await indexEntry(disk, source);
  const by = autoMemory.isOnForSubagents ? undefined : autoMemory.decidedBy;
  return index && by ? { source, cause: { kind: 'switched-off', by } } : index;
}

async function withOwnIndex(launch: ClaudeLaunch, subagent: Subagent, start: Selection): Promise<Selection> {
  const index = await ownIndex(launch, subagent);
  if (!index) return start;
  const { loaded, skipped } = start;
  return 'cause' in index ? { loaded, skipped: [index, ...skipped] } : { loaded: [index, ...loaded], skipped };
}

/** What a subagent starts with: its own index, then the launch files that it does not skip. */
export function startOfSubagent(launch: ClaudeLaunch, subagent: Subagent): Promise<Selection> {
  const { name, gets } = subagent;
  const keeps = ({ source }: LoadedFile): boolean =>
    gets === 'all' || (gets === 'managed' && source.scope === 'managed');
  const skipped = launch.loaded
    .filter((it) => !keeps(it))
    .map(({ source, document }): Skipped => ({ source, document, cause: { kind: 'agent-skips', agent: name } }));
  return withOwnIndex(launch, subagent, {
    loaded: launch.loaded.filter(keeps),
    skipped: [...skipped, ...launch.skipped],
  });
}

/** A subagent that runs the main conversation brings its index, and skips nothing. */
export async function startOfMain(launch: ClaudeLaunch): Promise<Selection> {
  const subagent = (await findMainAgent(launch))?.subagent;
  return subagent ? withOwnIndex(launch, subagent, launch) : launch;
}
