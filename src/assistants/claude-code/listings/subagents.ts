// The subagents of a launch: which files define one, and what their front matter asks for.
import { memoize } from '../../../base/cache';
import { isRecord } from '../../../base/collections';
import type { MemoryDocument } from '../../../formats/memory-document';
import { fieldOf, textFieldOf } from '../../../formats/verbatim-document';
import type { Place, Scope } from '../../../model/stack';
import type { ClaudeLaunch } from '../launch';
import { AGENT_MEMORY_FOLDERS } from '../names';
import { topSetting } from '../settings/layers';
import { BUILT_IN_SUBAGENTS } from './built-in';
import type { ListingCause } from './causes';
import { type Definition, type Examined, isDefinition } from './definition';
import { byName, firstOfEachFile, withCause } from './examine';
import { readOwnDefinitions } from './folders';
import { readJson } from './plugins/json-file';
import { pluginDefinitions } from './plugins/parts';
import { enabledPlugins } from './plugins/plugins';
import { withWinnersChosen } from './switches';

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

function stringFieldOf(document: MemoryDocument, name: string): string {
  const value = fieldOf(document, name);
  return typeof value === 'string' ? value : '';
}

/** Why the front matter defines no subagent. A plugin's subagents are exempt from these checks. */
function flawOf(document: MemoryDocument): ListingCause | undefined {
  if (document.frontMatter?.status === 'invalid') return { kind: 'invalid-front-matter' };
  const name = stringFieldOf(document, 'name');
  if (!name) return { kind: 'no-name' };
  if (name.includes(':')) return { kind: 'invalid-name', rule: "only a plugin's subagent can have a colon in it" };
  if (name.startsWith('-')) return { kind: 'invalid-name', rule: 'it starts with a hyphen' };
  if (!stringFieldOf(document, 'description')) return { kind: 'no-description' };
  return isRecord(fieldOf(document, 'hooks') ?? {}) ? undefined : { kind: 'invalid-hooks' };
}

export const subagentFiles = memoize(async (launch: ClaudeLaunch): Promise<Examined[]> => {
  const own = await readOwnDefinitions(launch, 'agent');
  const checked = own.map((file) => withCause(file, file.document && flawOf(file.document)));
  return withWinnersChosen(launch, [...firstOfEachFile(checked), ...(await pluginDefinitions(launch, 'agent'))]);
});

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
