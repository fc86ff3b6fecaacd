import { memoize } from '../../../../base/cache';
import { valueAt } from '../../../../base/collections';
import type { ClaudeLaunch } from '../../launch';
import { bareMode } from '../../memory/auto-memory';
import { choicesIn, isPastLimit, readTables, splitId, type Table } from './choices';
import { findInlinePlugins, findSkillsFolderPlugins } from './folder-plugins';
import { itemsOf } from './json-file';
import { findMarketplacePlugin } from './marketplace-plugins';
import { PAST_LIMIT, type Plugin } from './plugin';
import { findUnusedPlugins } from './unused-plugins';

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
function standInFor({ path, scope }: Table): Plugin {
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

async function findPlugins(launch: ClaudeLaunch): Promise<Plugin[]> {
  const tables = await readTables(launch);
  const overlong = tables.find(isPastLimit);
  if (overlong) return [standInFor(overlong)];
  const choices = choicesIn(tables);
  const installed = await Promise.all([...choices].map(([id, choice]) => findMarketplacePlugin(launch, id, choice)));
  const inline = await findInlinePlugins(launch, choices);
  const all = withNamesSettled(installed.flat(), inline, await findSkillsFolderPlugins(launch, choices));
  const checked = all.map((plugin) => withDependenciesChecked(plugin, all));
  return [...checked, ...(await findUnusedPlugins(launch, choices, all))];
}

/** Every plugin that the settings name or this machine holds, whether or not it loads. */
export const loadPlugins = memoize(findPlugins);

export const enabledPlugins = async (launch: ClaudeLaunch): Promise<Plugin[]> =>
  bareMode(launch) ? [] : (await loadPlugins(launch)).filter(({ cause }) => !cause);
