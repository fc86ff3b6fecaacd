// The MCP servers that Claude Code is set up with. We never start or contact one.
import { asRecord, flatMapAsync, uniqueBy, valueAt } from '../../../base/collections';
import { variableIn } from '../../../base/environment';
import type { ClaudeLaunch } from '../launch';
import { itemsOf, readJson } from '../listings/plugins/json-file';
import type { Plugin } from '../listings/plugins/plugin';
import { enabledPlugins } from '../listings/plugins/plugins';
import { projectsIn, stateReader } from './claude-state';
import type { ClaudeConfig } from './configuration';
import { stringsIn, topSetting } from './layers';
import { policyAgainst, type ServerIdentity } from './mcp-policy';

/** Its command line, address and variables may hold keys: never show them. */
export interface McpServer extends ServerIdentity {
  readonly configuredIn: string;
  readonly env: Readonly<Record<string, string>>;
  readonly plugin?: Plugin;
  /** The setting or file that keeps it from running. */
  readonly stoppedBy?: string;
}

const stringsOf = (value: unknown): string[] => [value].flat().filter((item) => typeof item === 'string');

const MCP_STATE = stateReader((state) => ({
  servers: valueAt(state, 'mcpServers'),
  projects: projectsIn(state).map(([path, project]) => ({
    path,
    servers: valueAt(project, 'mcpServers'),
    disabled: stringsOf(valueAt(project, 'disabledMcpServers')),
    rejected: stringsOf(valueAt(project, 'disabledMcpjsonServers')),
  })),
}));

/** A variable as Claude Code hands it to a server or a hook. */
export function inheritedVariable({ layers, environment, home }: ClaudeConfig, name: string): string | undefined {
  const inSettings = topSetting(layers, 'env', name)?.value;
  if (typeof inSettings === 'string') return inSettings;
  return variableIn(environment, name) ?? (name === 'HOME' ? home : undefined);
}

function serversIn(config: ClaudeConfig, table: unknown, configuredIn: string, plugin?: Plugin): McpServer[] {
  const valueOf = (name: string): string | undefined =>
    name === 'CLAUDE_PLUGIN_ROOT' ? plugin?.folder : inheritedVariable(config, name);
  // A variable that is not set, and has no default, stays as it is written.
  const expand = (text: string): string =>
    text.replace(
      /\$\{(\w+)(?::-([^}]{0,4096}))?\}/g,
      (written, name: string, fallback?: string) => valueOf(name) ?? fallback ?? written,
    );
  return Object.entries(asRecord(table)).map(([name, server]) => {
    const words = (key: string): string[] => stringsOf(valueAt(server, key)).map(expand);
    const env = Object.entries(asRecord(valueAt(server, 'env'))).flatMap(([key, value]) =>
      typeof value === 'string' ? [[key, expand(value)] as const] : [],
    );
    return {
      name: plugin ? `plugin:${plugin.name}:${name}` : name,
      configuredIn,
      command: [...words('command'), ...words('args')],
      url: words('url')[0],
      env: Object.fromEntries(env),
      plugin,
    };
  });
}

async function serversInFile(config: ClaudeConfig, path: string): Promise<McpServer[] | undefined> {
  const json = await readJson(config.disk, path);
  return json && serversIn(config, json.at('mcpServers').value, path);
}

function serversOfPlugin(config: ClaudeConfig, plugin: Plugin): Promise<McpServer[]> {
  const { disk } = config;
  const declared = itemsOf(plugin.manifest?.at('mcpServers')).map((it) => it.text ?? it);
  return flatMapAsync(['.mcp.json', ...declared], async (it) => {
    const json = typeof it === 'string' ? await readJson(disk, disk.paths.resolve(plugin.folder, it)) : it;
    return json ? serversIn(config, json.at('mcpServers').value ?? json.value, json.path, plugin) : [];
  });
}

const stopped = (server: McpServer, stoppedBy: string | undefined): McpServer => ({
  ...server,
  stoppedBy: server.stoppedBy ?? stoppedBy,
});

const stoppedIfNamed = (server: McpServer, names: readonly string[], setting: string): McpServer =>
  stopped(server, names.includes(server.name) ? setting : undefined);

/** Of those that share a name, the one that Claude Code takes: local, then project, then user. */
export async function findMcpServers(launch: ClaudeLaunch): Promise<McpServer[]> {
  const { disk, folder, projectRoot, managedDir, statePath, layers } = launch;
  const { paths } = disk;
  const state = (await disk.read(statePath, MCP_STATE)).value;
  const projects = (state?.projects ?? []).filter(({ path }) =>
    [folder, projectRoot].some((it) => paths.same(paths.withSlashes(it), paths.withSlashes(path))),
  );
  const disabled = projects.flatMap((project) => project.disabled);
  const rejected = [
    ...projects.flatMap((project) => project.rejected),
    ...layers.flatMap((layer) => stringsIn(layer, 'disabledMcpjsonServers').map(({ text }) => text)),
  ];

  const nearestFirst = paths.lineage(folder).reverse();
  const shared = await Promise.all(nearestFirst.map((it) => serversInFile(launch, paths.child(it, '.mcp.json'))));
  const ofPlugins = await flatMapAsync(await enabledPlugins(launch), (plugin) => serversOfPlugin(launch, plugin));
  const managed = await serversInFile(launch, paths.child(managedDir, 'managed-mcp.json'));
  const unmanaged = [
    ...projects.flatMap(({ servers }) => serversIn(launch, servers, statePath)),
    ...shared.flatMap((servers = []) => servers.map((it) => stoppedIfNamed(it, rejected, 'disabledMcpjsonServers'))),
    ...serversIn(launch, state?.servers, statePath),
    ...ofPlugins,
  ].map((server) => stopped(server, managed && 'managed-mcp.json'));

  // A rejected server leaves its name to the next.
  const all = [...(managed ?? []), ...unmanaged].sort((a, b) => Number(!!a.stoppedBy) - Number(!!b.stoppedBy));
  return uniqueBy(all, ({ name }) => name)
    .map((server) => stopped(server, policyAgainst(launch, server)))
    .map((server) => stoppedIfNamed(server, disabled, 'disabledMcpServers'));
}
