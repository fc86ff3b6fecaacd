// The lists of allowed and denied MCP servers.
import { valueAt } from '../../../base/collections';
import { type ClaudeConfig, managedLayers, managedSetting } from './configuration';
import type { Layer } from './layers';

/** What a list can name a server by. */
export interface ServerIdentity {
  readonly name: string;
  /** The command and its arguments. Empty for a remote server. */
  readonly command: readonly string[];
  readonly url?: string;
}

/** Undefined if no layer has the list. */
function mergedList(layers: readonly Layer[], key: string): unknown[] | undefined {
  const lists = layers.map(({ values }) => values[key]).filter((list): list is unknown[] => Array.isArray(list));
  return lists.length ? lists.flat() : undefined;
}

/** `*` stands for any run of characters. */
function matchesWildcards(pattern: string, text: string): boolean {
  const [first = '', ...middle] = pattern.split('*');
  const last = middle.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let at = first.length;
  for (const part of middle) {
    const found = text.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return text.slice(at).endsWith(last);
}

function namesTarget(entry: unknown, { command, url }: ServerIdentity): boolean {
  const listed = valueAt(entry, url ? 'serverUrl' : 'serverCommand');
  if (url) return typeof listed === 'string' && matchesWildcards(listed, url);
  return Array.isArray(listed) && listed.length === command.length && command.every((word, at) => word === listed[at]);
}

const hasName = (entry: unknown, { name }: ServerIdentity): boolean => valueAt(entry, 'serverName') === name;

/** Once the list has a `serverUrl`, a remote server must match by URL, not by name. Likewise with `serverCommand`. */
function isAllowed(allowed: readonly unknown[], server: ServerIdentity): boolean {
  const listsTargets = allowed.some((entry) => valueAt(entry, server.url ? 'serverUrl' : 'serverCommand'));
  return allowed.some((entry) => (listsTargets ? namesTarget(entry, server) : hasName(entry, server)));
}

/** The setting that keeps `server` from running, if one does. */
export function policyAgainst(config: ClaudeConfig, server: ServerIdentity): string | undefined {
  const { layers } = config;
  const denied = mergedList(layers, 'deniedMcpServers') ?? [];
  if (denied.some((entry) => hasName(entry, server) || namesTarget(entry, server))) return 'deniedMcpServers';
  const isManagedOnly = managedSetting(config, 'allowManagedMcpServersOnly')?.value === true;
  const allowed = mergedList(isManagedOnly ? managedLayers(layers) : layers, 'allowedMcpServers');
  return allowed && !isAllowed(allowed, server) ? 'allowedMcpServers' : undefined;
}
