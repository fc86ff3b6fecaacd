import { getOrMake, isRecord, valueAt } from '../../../../base/collections';
import type { Place, Scope } from '../../../../model/stack';
import type { ClaudeLaunch } from '../../launch';
import { bareMode } from '../../memory/auto-memory';
import type { Configuration } from '../../settings/configuration';
import { topSetting } from '../../settings/layers';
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

const ADDED_SETTINGS = ['.claude/settings.json', '.claude/settings.local.json'];

const nameIn = (id: string): string => id.replace(/@[^@]*$/, '');

/** An entry of `enabledPlugins`. */
interface Choice {
  readonly isOn: boolean;
  readonly scope: Scope;
  readonly place: Place;
}

type Choices = ReadonlyMap<string, Choice>;

const keysOf = (value: unknown): string[] => (isRecord(value) ? Object.keys(value) : []);

/** By id. An added folder's settings count for this one key, below all others. */
async function choicesOf({ disk, layers, addedFolders }: ClaudeLaunch): Promise<Choices> {
  const choices = new Map<string, Choice>();
  const files = addedFolders.flatMap((it) => ADDED_SETTINGS.map((name) => disk.paths.resolve(it, name)));
  for (const file of files) {
    const table = (await readJson(disk, file))?.at('enabledPlugins');
    if (!table) continue;
    for (const id of keysOf(table.value))
      choices.set(id, { isOn: table.at(id).value === true, scope: 'project', place: table.at(id).place() });
  }
  for (const id of new Set(layers.flatMap(({ values }) => keysOf(values.enabledPlugins)))) {
    const setting = topSetting(layers, 'enabledPlugins', id);
    if (setting) choices.set(id, { isOn: setting.value === true, scope: setting.layer.scope, place: setting.place });
  }
  return choices;
}

function disabledBy(choice: Choice | undefined): PluginCause | undefined {
  if (!choice || choice.isOn) return undefined;
  return { kind: 'switched-off', by: { name: 'enabledPlugins', place: choice.place } };
}

function banOn(configuration: Configuration, source: unknown): PluginCause | undefined {
  const ban = marketplaceBan(configuration, source);
  return ban && { kind: 'marketplace-banned', place: ban.place };
}

async function describe(
  { disk }: Configuration,
  { folder, boundary, entry }: Installation,
  fallbackName: string,
): Promise<Pick<Plugin, 'name' | 'folder' | 'boundary' | 'manifest' | 'entry' | 'cause'>> {
  const manifest = await readJson(disk, disk.paths.resolve(folder, MANIFEST_PATH));
  const name = manifest?.at('name').value;
  const problem = manifestProblem({ manifest, entry });
  const cause = problem && ({ kind: 'invalid-manifest', ...problem } as const);
  return { name: typeof name === 'string' ? name : fallbackName, folder, boundary, manifest, entry, cause };
}

async function marketplacePlugin(configuration: Configuration, id: string, choice: Choice): Promise<Plugin[]> {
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

function isTrusted({ disk: { paths }, state, folder }: Configuration): boolean {
  const trusted = state?.trustedProjects ?? [];
  return trusted.some((project) => paths.contains(paths.resolve(folder, project), folder));
}

async function folderPlugin(
  configuration: Configuration,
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
async function folderPlugins(configuration: Configuration, choices: Choices): Promise<Plugin[]> {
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

async function findPlugins(launch: ClaudeLaunch): Promise<Plugin[]> {
  const choices = await choicesOf(launch);
  const named = await Promise.all([...choices].map(([id, choice]) => marketplacePlugin(launch, id, choice)));
  const all = [...named.flat(), ...(await folderPlugins(launch, choices))];
  return all.map((plugin) => withDependenciesChecked(plugin, all));
}

const found = new WeakMap<ClaudeLaunch, Promise<Plugin[]>>();

/** Every plugin that the settings name or a skills folder holds, whether or not it loads. */
export const pluginsOf = (launch: ClaudeLaunch): Promise<readonly Plugin[]> =>
  getOrMake(found, launch, () => findPlugins(launch));

export const enabledPlugins = async (launch: ClaudeLaunch): Promise<Plugin[]> =>
  bareMode(launch) ? [] : (await pluginsOf(launch)).filter(({ cause }) => !cause);
