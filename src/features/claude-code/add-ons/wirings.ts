// How an add-on is wired into Claude Code: as a plugin, as an MCP server, or by hooks.
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import type { PluginCause } from '../../../assistants/claude-code/listings/causes';
import { type ActiveHook, activeHooks } from '../../../assistants/claude-code/listings/hooks';
import { pluginRow } from '../../../assistants/claude-code/listings/listings';
import type { Plugin } from '../../../assistants/claude-code/listings/plugins/plugin';
import { loadPlugins } from '../../../assistants/claude-code/listings/plugins/plugins';
import { explainCause } from '../../../assistants/claude-code/listings/words';
import { findMcpServers, type McpServer } from '../../../assistants/claude-code/settings/mcp-servers';
import { uniqueBy } from '../../../base/collections';
import type { Wiring } from '../../../model/add-on';
import { PathNames } from '../../../workspace/path-names';
import type { AddOnKind } from './add-on';

export interface Connections {
  readonly plugins: readonly Plugin[];
  readonly servers: readonly McpServer[];
  readonly hooks: readonly ActiveHook[];
}

export async function connectionsOf(launch: ClaudeLaunch): Promise<Connections> {
  return {
    plugins: await loadPlugins(launch),
    servers: await findMcpServers(launch),
    hooks: await activeHooks(launch),
  };
}

function asOneLine(...parts: unknown[]): string {
  const words = parts.flat().filter((word) => typeof word === 'string');
  return words.join(' ');
}

const commandOf = ({ handler }: ActiveHook): string => asOneLine(handler.command, handler.args, handler.url);

/** The parts of its plugin are its own, whatever they are called. */
export function connectionsTo(kind: AddOnKind, all: Connections): Connections {
  const plugins = all.plugins.filter(({ id }) => kind.pluginNames?.includes(id.replace(/@[^@]*$/, '')));
  const isOfPlugin = ({ plugin }: McpServer | ActiveHook): boolean => plugins.some(({ id }) => id === plugin?.id);
  return {
    plugins,
    servers: all.servers.filter((it) => isOfPlugin(it) || kind.serverSign.test(asOneLine(it.name, it.command, it.url))),
    hooks: all.hooks.filter((it) => isOfPlugin(it) || kind.hookSign?.test(commandOf(it))),
  };
}

/** Claude Code installs an enabled plugin when it can, so with these it is not switched off. */
const NOT_INSTALLED: readonly PluginCause['kind'][] = [
  'not-installed',
  'unknown-marketplace',
  'catalog-missing',
  'installed-elsewhere',
  'plugin-files-missing',
];

const PLUGIN_CAUSES: Readonly<Partial<Record<PluginCause['kind'], string>>> = {
  'switched-off': 'disabled',
  'not-trusted': 'folder not trusted',
  'marketplace-banned': 'marketplace banned',
  'dependency-missing': 'lacks a dependency',
  undetermined: 'past a limit',
};

function pluginWiring(names: PathNames, plugin: Plugin): Wiring {
  const { id, place, cause } = plugin;
  const wiring = { via: 'plugin', name: id, place } as const;
  const file = names.path(place.path);
  if (!cause) return { ...wiring, sentence: `The plugin ${id} is enabled in ${file}.` };
  if (NOT_INSTALLED.includes(cause.kind)) {
    return { ...wiring, sentence: `The plugin ${id} is enabled in ${file}, and is not installed here.` };
  }
  const off = PLUGIN_CAUSES[cause.kind] ?? explainCause(pluginRow(plugin, cause), names).short;
  const outcome = cause.kind === 'undetermined' ? 'was not looked into' : 'does not load';
  return { ...wiring, off, sentence: `The plugin ${id}, named in ${file}, ${outcome}: ${off}.` };
}

function serverWiring(launch: ClaudeLaunch, names: PathNames, { name, configuredIn, stoppedBy }: McpServer): Wiring {
  const outcome = stoppedBy ? `, and ${stoppedBy} keeps it from running` : '';
  return {
    via: 'MCP server',
    name,
    sentence: `The MCP server ${name} is set up in ${names.path(configuredIn)}${outcome}.`,
    off: stoppedBy && 'disabled',
    place: configuredIn === launch.statePath ? undefined : { path: configuredIn, line: 1 },
  };
}

export function wiringsOf(launch: ClaudeLaunch, { plugins, servers, hooks }: Connections): Wiring[] {
  const names = new PathNames(launch);
  return [
    ...plugins.map((plugin) => pluginWiring(names, plugin)),
    ...servers.map((server) => serverWiring(launch, names, server)),
    ...uniqueBy(hooks, ({ event }) => event).map(({ event, place }): Wiring => {
      return { via: 'hook', name: event, place, sentence: `A hook in ${names.path(place.path)} runs at ${event}.` };
    }),
  ];
}
