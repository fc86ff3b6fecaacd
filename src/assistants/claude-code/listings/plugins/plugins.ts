import { memoize } from '../../../../base/cache';
import { valueAt } from '../../../../base/collections';
import { LIMITS } from '../../../../base/limits';
import type { Place, Scope } from '../../../../model/stack';
import type { ClaudeLaunch } from '../../launch';
import { bareMode } from '../../memory/auto-memory';
import type { ClaudeConfig } from '../../settings/configuration';
import type { PluginCause } from '../causes';
import { type Choice, type Choices, choicesIn, isPastLimit, type Table, readTables } from './choices';
import { itemsOf, readJson } from './json-file';
import { countDeclaredParts, type Described, MANIFEST_PATH, manifestProblem } from './manifest';
import { findInstallation, findMarketplace, type Installation, marketplaceBan, pluginsFolder } from './marketplaces';

export interface Plugin extends Described {
  /** `name@marketplace` */
  readonly id: string;
  /** What its skills and subagents are prefixed with. */
  readonly name: string;
  readonly folder: string;
  /** The folder that its links must stay in. */
  readonly boundary: string;
  /** Whose settings switch it on or off. */
  readonly scope: Scope;
  readonly place: Place;
  /** Its own SKILL.md is then a plain skill. */
  readonly isInSkillsFolder?: true;
  /** Why it does not load. */
  readonly cause?: PluginCause;
}

/** The marketplace in the id of a plugin that lies in a skills folder. */
const SKILLS_FOLDER = 'skills-dir';

const PAST_LIMIT = { kind: 'undetermined', limit: 'plugins' } as const;

const nameIn = (id: string): string => id.replace(/@[^@]*$/, '');

function disabledBy(choice: Choice | undefined): PluginCause | undefined {
  if (!choice || choice.isOn) return undefined;
  return { kind: 'switched-off', by: { name: 'enabledPlugins', place: choice.place } };
}

function banOn(configuration: ClaudeConfig, source: unknown): PluginCause | undefined {
  const ban = marketplaceBan(configuration, source);
  return ban && { kind: 'marketplace-banned', place: ban.place };
}

function flawOf(described: Described): PluginCause | undefined {
  if (countDeclaredParts(described) > LIMITS.plugins) return PAST_LIMIT;
  const problem = manifestProblem(described);
  return problem && { kind: 'invalid-manifest', ...problem };
}

async function describe(
  { disk }: ClaudeConfig,
  { folder, boundary, entry }: Installation,
  fallbackName: string,
): Promise<Pick<Plugin, 'name' | 'folder' | 'boundary' | 'manifest' | 'entry' | 'cause'>> {
  const manifest = await readJson(disk, disk.paths.resolve(folder, MANIFEST_PATH));
  const name = manifest?.at('name').value;
  const cause = flawOf({ manifest, entry });
  return { name: typeof name === 'string' ? name : fallbackName, folder, boundary, manifest, entry, cause };
}

async function marketplacePlugin(configuration: ClaudeConfig, id: string, choice: Choice): Promise<Plugin[]> {
  const name = nameIn(id);
  const marketplaceName = id.slice(name.length + 1);
  if (['builtin', SKILLS_FOLDER].includes(marketplaceName)) return [];
  const chosen = { id, scope: choice.scope, place: choice.place };
  const marketplace = await findMarketplace(configuration, marketplaceName);
  const installation = marketplace && (await findInstallation(configuration, marketplace, id, name));
  if (!installation) {
    const folder = configuration.disk.paths.resolve(pluginsFolder(configuration), `cache/${marketplaceName}/${name}`);
    return choice.isOn ? [{ ...chosen, name, folder, boundary: folder, cause: { kind: 'not-installed' } }] : [];
  }
  const plugin = await describe(configuration, installation, name);
  const cause = disabledBy(choice) ?? banOn(configuration, marketplace.source) ?? plugin.cause;
  return [{ ...chosen, ...plugin, cause }];
}

function isTrusted({ disk: { paths }, state, folder }: ClaudeConfig): boolean {
  const trusted = state?.trustedProjects ?? [];
  return trusted.some((project) => paths.contains(paths.resolve(folder, project), folder));
}

async function folderPlugin(
  configuration: ClaudeConfig,
  folder: string,
  scope: Scope,
  choices: Choices,
): Promise<Plugin[]> {
  const plugin = await describe(configuration, { folder, boundary: folder }, configuration.disk.paths.name(folder));
  if (!plugin.manifest) return [];
  const id = `${plugin.name}@${SKILLS_FOLDER}`;
  const choice = choices.get(id);
  const byDefault = plugin.manifest.at('defaultEnabled');
  let cause = disabledBy(choice) ?? banOn(configuration, { source: SKILLS_FOLDER }) ?? plugin.cause;
  if (!choice && byDefault.value === false)
    cause ??= { kind: 'switched-off', by: { name: 'defaultEnabled', place: byDefault.place() } };
  if (scope === 'project' && !isTrusted(configuration)) cause ??= { kind: 'not-trusted' };
  const place = choice?.place ?? { path: plugin.manifest.path, line: 1 };
  return [{ ...plugin, id, scope, place, isInSkillsFolder: true, cause }];
}

/** A folder with a manifest, among the user's skills or the launch folder's, is a plugin too. */
async function folderPlugins(configuration: ClaudeConfig, choices: Choices): Promise<Plugin[]> {
  const { disk, configDir, folder } = configuration;
  const own = disk.paths.child(configDir, 'skills');
  const plugins: Plugin[] = [];
  for (const skills of new Set([own, disk.paths.resolve(folder, '.claude/skills')])) {
    const scope = skills === own ? 'user' : 'project';
    const entries = (await disk.list(skills)) ?? [];
    const found = entries.map(({ name }) =>
      folderPlugin(configuration, disk.paths.child(skills, name), scope, choices),
    );
    plugins.push(...(await Promise.all(found)).flat());
  }
  return plugins;
}

function withDependenciesChecked(plugin: Plugin, all: readonly Plugin[]): Plugin {
  if (plugin.cause) return plugin;
  for (const dependency of itemsOf(plugin.manifest?.at('dependencies'))) {
    const written = valueAt(dependency.value, 'name') ?? dependency.value;
    const name = typeof written === 'string' ? written.replace(/@.*/, '') : undefined;
    if (name && !all.some(({ id, cause }) => !cause && nameIn(id) === name))
      return { ...plugin, cause: { kind: 'dependency-missing', name, place: dependency.place() } };
  }
  return plugin;
}

/** One row for all the plugins of a table that is past our limit. */
function standInFor({ path, scope }: Table): Plugin {
  const id = 'enabledPlugins';
  return { id, name: id, folder: path, boundary: path, scope, place: { path, line: 1 }, cause: PAST_LIMIT };
}

async function findPlugins(launch: ClaudeLaunch): Promise<Plugin[]> {
  const tables = await readTables(launch);
  const overlong = tables.find(isPastLimit);
  if (overlong) return [standInFor(overlong)];
  const choices = choicesIn(tables);
  const named = await Promise.all([...choices].map(([id, choice]) => marketplacePlugin(launch, id, choice)));
  const all = [...named.flat(), ...(await folderPlugins(launch, choices))];
  return all.map((plugin) => withDependenciesChecked(plugin, all));
}

/** Every plugin that the settings name or a skills folder holds, whether or not it loads. */
export const loadPlugins = memoize(findPlugins);

export const enabledPlugins = async (launch: ClaudeLaunch): Promise<Plugin[]> =>
  bareMode(launch) ? [] : (await loadPlugins(launch)).filter(({ cause }) => !cause);
