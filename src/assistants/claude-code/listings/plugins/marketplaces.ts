// Where the files of a plugin named `name@marketplace` lie.
import { valueAt } from '../../../../base/collections';
import type { Disk } from '../../../../workspace/disk';
import { findGitRoots } from '../../../../workspace/git/roots';
import type { ClaudeConfig } from '../../settings/configuration';
import { type Setting, topSetting } from '../../settings/layers';
import { managedSetting } from '../policy';
import { itemsOf, type JsonValue, readJson } from './json-file';

export interface Installation {
  readonly folder: string;
  /** The folder that its links must stay in. */
  readonly boundary: string;
  /** What its marketplace says of it. */
  readonly entry?: JsonValue;
}

export interface Marketplace {
  readonly source: unknown;
  readonly folder: string;
}

export function pluginsFolder(configuration: ClaudeConfig): string {
  const { disk, folder, configDir } = configuration;
  const chosen = configuration.variable('CLAUDE_CODE_PLUGIN_CACHE_DIR')?.value;
  return chosen ? disk.paths.resolve(folder, chosen) : disk.paths.child(configDir, 'plugins');
}

const readRegister = (configuration: ClaudeConfig, name: string): Promise<JsonValue | undefined> =>
  readJson(configuration.disk, configuration.disk.paths.child(pluginsFolder(configuration), name));

const isFolderSource = (source: unknown): boolean => valueAt(source, 'source') === 'directory';

const isOnThisDisk = (source: unknown): boolean => isFolderSource(source) || valueAt(source, 'source') === 'file';

export async function findMarketplace(configuration: ClaudeConfig, name: string): Promise<Marketplace | undefined> {
  const { paths } = configuration.disk;
  const known = (await readRegister(configuration, 'known_marketplaces.json'))?.at(name).value;
  const declared = topSetting(configuration.layers, 'extraKnownMarketplaces', name, 'source')?.value;
  const source = valueAt(known, 'source') ?? declared;
  const folder = valueAt(known, 'installLocation') ?? (isFolderSource(source) && valueAt(source, 'path'));
  return typeof folder === 'string' && paths.isAbsolute(folder) ? { source, folder: paths.resolve(folder) } : undefined;
}

function hostOf(source: unknown): string | undefined {
  if (valueAt(source, 'source') === 'github') return 'github.com';
  return /^(?:\w+:\/\/)?(?:[^@/]+@)?([^/:]+)/.exec(String(valueAt(source, 'url')))?.[1];
}

function matchesExpression(expression: unknown, text: unknown): boolean {
  try {
    return typeof text === 'string' && new RegExp(String(expression)).test(text);
  } catch {
    return false;
  }
}

function names(rule: unknown, source: unknown): boolean {
  const kind = valueAt(rule, 'source');
  if (kind === 'hostPattern') return matchesExpression(valueAt(rule, kind), hostOf(source));
  if (kind === 'pathPattern') return matchesExpression(valueAt(rule, kind), valueAt(source, 'path'));
  const wholeOwner = String(valueAt(source, 'repo')).replace(/\/.*/, '/*');
  if (valueAt(rule, 'repo') === wholeOwner) return true;
  return ['source', 'repo', 'url', 'path'].every((key) => valueAt(rule, key) === valueAt(source, key));
}

/** The managed setting that forbids plugins from `source`, if one does. */
export function marketplaceBan(configuration: ClaudeConfig, source: unknown): Setting | undefined {
  const isNamedIn = (list: unknown[]): boolean => list.some((rule) => names(rule, source));
  const blocked = managedSetting(configuration, 'blockedMarketplaces');
  if (Array.isArray(blocked?.value) && isNamedIn(blocked.value)) return blocked;
  const allowed = managedSetting(configuration, 'strictKnownMarketplaces');
  return Array.isArray(allowed?.value) && !isNamedIn(allowed.value) ? allowed : undefined;
}

/** An installation for a project counts anywhere in that project's repository. */
async function appliesHere({ disk, folder, projectRoot }: ClaudeConfig, record: unknown): Promise<boolean> {
  const project = valueAt(record, 'projectPath');
  if (typeof project !== 'string') return true;
  const path = disk.paths.resolve(folder, project);
  return disk.paths.same((await findGitRoots(disk, path))?.main ?? path, projectRoot);
}

async function installedCopy(configuration: ClaudeConfig, id: string): Promise<string | undefined> {
  const records = (await readRegister(configuration, 'installed_plugins.json'))?.at('plugins', id);
  for (const { value: record } of itemsOf(records)) {
    const path = valueAt(record, 'installPath');
    if (typeof path === 'string' && (await appliesHere(configuration, record))) return path;
  }
  return undefined;
}

/** Reads `marketplace.json`. A marketplace that was downloaded from a URL is just that file, with no folder. */
async function readCatalog(disk: Disk, { folder }: Marketplace): Promise<JsonValue | undefined> {
  const isOneFile = (await disk.locate(folder)).kind === 'file';
  return readJson(disk, isOneFile ? folder : disk.paths.resolve(folder, '.claude-plugin/marketplace.json'));
}

/** A source that is a bare name counts from the catalog's `pluginRoot`. */
function placeInMarketplace(catalog: JsonValue, source: string): string {
  const root = catalog.at('metadata', 'pluginRoot').value;
  return typeof root === 'string' && !source.startsWith('.') ? `${root}/${source}` : source;
}

/** A marketplace on this disk is used in place. A plugin of any other runs from its installed copy. */
export async function findInstallation(
  configuration: ClaudeConfig,
  marketplace: Marketplace,
  id: string,
  name: string,
): Promise<Installation | undefined> {
  const { disk } = configuration;
  const catalog = await readCatalog(disk, marketplace);
  const entries = catalog?.at('plugins').value;
  const index = Array.isArray(entries) ? entries.findIndex((it) => valueAt(it, 'name') === name) : -1;
  if (!catalog || index < 0) return undefined;
  const entry = catalog.at('plugins', index);
  const source = entry.at('source').value;
  const isUsedInPlace = isOnThisDisk(marketplace.source) && typeof source === 'string';
  const written = isUsedInPlace ? placeInMarketplace(catalog, source) : await installedCopy(configuration, id);
  const folder = written && disk.paths.resolve(marketplace.folder, written);
  if (!folder || !(await disk.list(folder))) return undefined;
  return { folder, entry, boundary: isUsedInPlace ? marketplace.folder : folder };
}
