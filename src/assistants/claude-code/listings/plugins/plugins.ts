import { memoize } from '../../../../base/cache';
import { asRecord, flatMapAsync, valueAt } from '../../../../base/collections';
import { LIMITS } from '../../../../base/limits';
import type { ScopedPath } from '../../../../model/stack';
import type { ClaudeLaunch } from '../../launch';
import { bareMode } from '../../memory/auto-memory';
import type { ClaudeConfig } from '../../settings/configuration';
import { type Choices, readChoices, splitId } from './choices';
import { findFoldersWithManifest, findInlinePlugins, findSkillsFolderPlugins } from './folder-plugins';
import { findInstalls, liveInstall, loadInstalls } from './installs';
import { itemsOf } from './json-file';
import { findMarketplacePlugin } from './marketplace-plugins';
import { isInMarketplace } from './marketplaces';
import { PAST_LIMIT, type Plugin, readPlugin } from './plugin';
import { pluginsFolder } from './plugins-folder';

function withDependenciesChecked(plugin: Plugin, all: readonly Plugin[]): Plugin {
  if (plugin.cause) return plugin;
  for (const dependency of itemsOf(plugin.manifest?.at('dependencies'))) {
    const written = valueAt(dependency.value, 'name') ?? dependency.value;
    const name = typeof written === 'string' ? written.replace(/@.*/, '') : undefined;
    if (name && !all.some(({ id, cause }) => !cause && splitId(id).name === name))
      return { ...plugin, cause: { kind: 'dependency-missing', name, place: dependency.place() } };
  }
  return plugin;
}

/** One row for all the plugins of a table that is past our limit. */
function standInFor({ path, scope }: ScopedPath): Plugin {
  const id = 'enabledPlugins';
  return { id, name: id, folder: path, boundary: path, scope, place: { path, line: 1 }, cause: PAST_LIMIT };
}

function unlessReplaced(plugin: Plugin, rivals: readonly Plugin[]): Plugin {
  const winner = rivals.find(({ name }) => name === plugin.name);
  if (plugin.cause || !winner || winner === plugin) return plugin;
  return { ...plugin, cause: { kind: 'plugin-replaced', by: winner.id, folder: winner.folder } };
}

/**
 * A name goes to a plugin of the organisation's settings, then to the variable's, then to an installed one. That keeps
 * out a plugin of a skills folder even while it is switched off.
 */
function withNamesSettled(installed: Plugin[], inline: Plugin[], inSkillsFolders: Plugin[]): Plugin[] {
  const managed = installed.filter(({ scope, cause }) => scope === 'managed' && !cause);
  const soundInline = inline.filter(({ cause }) => !cause);
  const present = installed.filter(({ cause }) => !cause || cause.kind === 'switched-off');
  return [
    ...inline.map((plugin) => unlessReplaced(plugin, [...managed, ...soundInline])),
    ...installed.map((plugin) => (managed.includes(plugin) ? plugin : unlessReplaced(plugin, soundInline))),
    ...inSkillsFolders.map((plugin) => unlessReplaced(plugin, [...soundInline, ...present])),
  ];
}

async function findNotEnabled(config: ClaudeConfig, id: string): Promise<Plugin[]> {
  const install = liveInstall(await findInstalls(config, id));
  if (!install) return [];
  const files = await readPlugin(config.disk, install.folder);
  const place = install.place();
  return [{ ...files, id, scope: 'user', place, cause: { kind: 'not-enabled', place } }];
}

async function findClone(config: ClaudeConfig, folder: string, known: readonly Plugin[]): Promise<Plugin[]> {
  const { disk } = config;
  const realPath = await disk.realPathOf(folder);
  const inUse = await Promise.all(known.map((plugin) => disk.realPathOf(plugin.folder)));
  if (inUse.some((it) => disk.paths.contains(realPath, it)) || (await isInMarketplace(config, folder))) return [];
  const files = await readPlugin(disk, folder);
  const place = { path: files.manifest?.path ?? folder, line: 1 };
  return [{ ...files, id: files.name, scope: 'user', place, cause: { kind: 'cloned-plugin' } }];
}

/** Claude Code never considers a plugin that no settings name, or a clone in its folder. `known` are all others. */
async function findUnusedPlugins(launch: ClaudeLaunch, choices: Choices, known: Plugin[]): Promise<Plugin[]> {
  const { disk } = launch;
  const top = pluginsFolder(launch);
  if (!(await disk.exists(top))) return [];
  const installed = (await loadInstalls(launch)).register?.at('plugins').value;
  const unnamed = Object.keys(asRecord(installed)).filter((id) => !choices.has(id));
  const notEnabled = await flatMapAsync(unnamed.slice(0, LIMITS.plugins), (id) => findNotEnabled(launch, id));
  const others = [...known, ...notEnabled];
  const folders = await findFoldersWithManifest(disk, top);
  return [...notEnabled, ...(await flatMapAsync(folders, (folder) => findClone(launch, folder, others)))];
}

/** Every plugin that the settings name or this machine holds, whether or not it loads. */
export const loadPlugins = memoize(async (launch: ClaudeLaunch): Promise<Plugin[]> => {
  const choices = await readChoices(launch);
  if ('path' in choices) return [standInFor(choices)];
  const installed = await flatMapAsync(choices, ([id, choice]) => findMarketplacePlugin(launch, id, choice));
  const inline = await findInlinePlugins(launch, choices);
  const all = withNamesSettled(installed, inline, await findSkillsFolderPlugins(launch, choices));
  const checked = all.map((plugin) => withDependenciesChecked(plugin, all));
  return [...checked, ...(await findUnusedPlugins(launch, choices, all))];
});

export const enabledPlugins = async (launch: ClaudeLaunch): Promise<Plugin[]> =>
  bareMode(launch) ? [] : (await loadPlugins(launch)).filter(({ cause }) => !cause);
