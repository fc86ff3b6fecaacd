import { getOrMake, isRecord, valueAt } from '../../../../base/collections';
import type { Place, Scope } from '../../../../model/stack';
import { bareMode } from '../../memory/auto-memory';
import type { Configuration } from '../../settings/configuration';
import { type Setting, topSetting } from '../../settings/layers';
import type { PluginCause } from '../causes';
import { itemsOf, readJson } from './json-file';
import { type Described, MANIFEST_PATH, manifestProblem } from './manifest';
import { findInstallation, findMarketplace, type Installation, marketplaceBan, pluginsFolder } from './marketplaces';

export interface Plugin extends Described {
  /** `name@marketplace` */
  readonly id: string;
  /** What its skills and subagents are prefixed with. */
  readonly name: string;
  readonly folder: string;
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

const nameIn = (id: string): string => id.replace(/@[^@]*$/, '');

function disabledBy(setting: Setting | undefined): PluginCause | undefined {
  if (!setting || setting.value === true) return undefined;
  return { kind: 'switched-off', by: { name: 'enabledPlugins', place: setting.place } };
}

function banOn(configuration: Configuration, source: unknown): PluginCause | undefined {
  const ban = marketplaceBan(configuration, source);
  return ban && { kind: 'marketplace-banned', place: ban.place };
}

async function describe(
  { disk }: Configuration,
  { folder, entry }: Installation,
  fallbackName: string,
): Promise<Pick<Plugin, 'name' | 'folder' | 'manifest' | 'entry' | 'cause'>> {
  const manifest = await readJson(disk, disk.paths.resolve(folder, MANIFEST_PATH));
  const name = manifest?.at('name').value;
  const problem = manifestProblem({ manifest, entry });
  const cause = problem && ({ kind: 'invalid-manifest', ...problem } as const);
  return { name: typeof name === 'string' ? name : fallbackName, folder, manifest, entry, cause };
}

async function marketplacePlugin(configuration: Configuration, id: string): Promise<Plugin[]> {
  const name = nameIn(id);
  const marketplaceName = id.slice(name.length + 1);
  const setting = topSetting(configuration.layers, 'enabledPlugins', id);
  if (!setting || ['builtin', SKILLS_FOLDER].includes(marketplaceName)) return [];
  const chosen = { id, scope: setting.layer.scope, place: setting.place };
  const marketplace = await findMarketplace(configuration, marketplaceName);
  const installation = marketplace && (await findInstallation(configuration, marketplace, id, name));
  if (!installation) {
    const folder = configuration.disk.paths.resolve(pluginsFolder(configuration), `cache/${marketplaceName}/${name}`);
    return setting.value === true ? [{ ...chosen, name, folder, cause: { kind: 'not-installed' } }] : [];
  }
  const plugin = await describe(configuration, installation, name);
  const cause = disabledBy(setting) ?? banOn(configuration, marketplace.source) ?? plugin.cause;
  return [{ ...chosen, ...plugin, cause }];
}

function isTrusted({ disk: { paths }, state, folder }: Configuration): boolean {
  const trusted = state?.trustedProjects ?? [];
  return trusted.some((project) => paths.contains(paths.resolve(folder, project), folder));
}

async function folderPlugin(configuration: Configuration, folder: string, scope: Scope): Promise<Plugin[]> {
  const plugin = await describe(configuration, { folder }, configuration.disk.paths.name(folder));
  if (!plugin.manifest) return [];
  const id = `${plugin.name}@${SKILLS_FOLDER}`;
  const setting = topSetting(configuration.layers, 'enabledPlugins', id);
  const byDefault = plugin.manifest.at('defaultEnabled');
  let cause = disabledBy(setting) ?? banOn(configuration, { source: SKILLS_FOLDER }) ?? plugin.cause;
  if (!setting && byDefault.value === false)
    cause ??= { kind: 'switched-off', by: { name: 'defaultEnabled', place: byDefault.place() } };
  if (scope === 'project' && !isTrusted(configuration)) cause ??= { kind: 'not-trusted' };
  const place = setting?.place ?? { path: plugin.manifest.path, line: 1 };
  return [{ ...plugin, id, scope, place, isInSkillsFolder: true, cause }];
}

/** A folder with a manifest, among the user's skills or the launch folder's, is a plugin too. */
async function folderPlugins(configuration: Configuration): Promise<Plugin[]> {
  const { disk, configDir, folder } = configuration;
  const own = disk.paths.child(configDir, 'skills');
  const plugins: Plugin[] = [];
  for (const skills of new Set([own, disk.paths.resolve(folder, '.claude/skills')])) {
    const scope = skills === own ? 'user' : 'project';
    const entries = (await disk.list(skills)) ?? [];
    const found = entries.map(({ name }) => folderPlugin(configuration, disk.paths.child(skills, name), scope));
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

async function findPlugins(configuration: Configuration): Promise<Plugin[]> {
  const ids = configuration.layers.flatMap(({ values: { enabledPlugins } }) =>
    isRecord(enabledPlugins) ? Object.keys(enabledPlugins) : [],
  );
  const named = await Promise.all([...new Set(ids)].map((id) => marketplacePlugin(configuration, id)));
  const all = [...named.flat(), ...(await folderPlugins(configuration))];
  return all.map((plugin) => withDependenciesChecked(plugin, all));
}

const found = new WeakMap<Configuration, Promise<Plugin[]>>();

/** Every plugin that the settings name or a skills folder holds, whether or not it loads. */
export const pluginsOf = (configuration: Configuration): Promise<readonly Plugin[]> =>
  getOrMake(found, configuration, () => findPlugins(configuration));

export const enabledPlugins = async (configuration: Configuration): Promise<Plugin[]> =>
  bareMode(configuration) ? [] : (await pluginsOf(configuration)).filter(({ cause }) => !cause);
