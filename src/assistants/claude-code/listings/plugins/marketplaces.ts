// The marketplaces that Claude Code knows, and those that it refuses.
import { valueAt } from '../../../../base/collections';
import { compileRegExp } from '../../../../base/text';
import { type ClaudeConfig, managedSetting } from '../../settings/configuration';
import { type Setting, topSetting } from '../../settings/layers';
import { STRING_FORMATS } from '../../settings/string-formats';
import type { PluginCause } from '../causes';
import { CATALOG_PATH, findCatalogProblem, takesAnthropicName } from './catalog';
import { type JsonValue, readJson, valuesOf } from './json-file';
import { locateRecorded, readRegister } from './plugins-folder';

export interface Marketplace {
  readonly source: unknown;
  readonly folder: string;
  readonly catalog: JsonValue;
  /** Whether it was added as a folder or a file, and not downloaded. */
  readonly isOnThisDisk: boolean;
}

const KNOWN_MARKETPLACES = 'known_marketplaces.json';

/** The marketplace of this name, or why none of its plugins load. */
export async function openMarketplace(config: ClaudeConfig, name: string): Promise<Marketplace | PluginCause> {
  const { disk, layers } = config;
  const known = (await readRegister(config, KNOWN_MARKETPLACES))?.at(name).value;
  const source = valueAt(known, 'source') ?? topSetting(layers, 'extraKnownMarketplaces', name, 'source')?.value;
  const kind = valueAt(source, 'source');
  const recorded = valueAt(known, 'installLocation') ?? (kind === 'directory' && valueAt(source, 'path'));
  const folder = typeof recorded === 'string' && (await locateRecorded(config, recorded));
  if (!folder) return { kind: 'unknown-marketplace', name };
  if (!STRING_FORMATS.idPart?.accepts(name)) return { kind: 'invalid-marketplace-name', name };
  if (takesAnthropicName(name, source)) return { kind: 'reserved-marketplace', name };
  // One that was downloaded from a URL is just its catalog, with no folder.
  const path = (await disk.locate(folder)).kind === 'file' ? folder : disk.paths.resolve(folder, CATALOG_PATH);
  const catalog = await readJson(disk, path);
  if (!catalog) return { kind: 'catalog-missing', catalog: path };
  const problem = await findCatalogProblem(catalog);
  if (problem) return { kind: 'invalid-catalog', ...problem };
  return { source, folder, catalog, isOnThisDisk: kind === 'directory' || kind === 'file' };
}

export async function isInMarketplace(config: ClaudeConfig, folder: string): Promise<boolean> {
  const known = await readRegister(config, KNOWN_MARKETPLACES);
  const locations = known ? valuesOf(known).flatMap((it) => it.at('installLocation').text ?? []) : [];
  return locations.some((location) => config.disk.paths.contains(location, folder));
}

function hostOf(source: unknown): string | undefined {
  if (valueAt(source, 'source') === 'github') return 'github.com';
  return /^(?:\w+:\/\/)?(?:[^@/]+@)?([^/:]+)/.exec(String(valueAt(source, 'url')))?.[1];
}

const matchesExpression = (expression: unknown, text: unknown): boolean =>
  typeof text === 'string' && !!compileRegExp(String(expression))?.test(text);

function names(rule: unknown, source: unknown): boolean {
  const kind = valueAt(rule, 'source');
  if (kind === 'hostPattern') return matchesExpression(valueAt(rule, kind), hostOf(source));
  if (kind === 'pathPattern') return matchesExpression(valueAt(rule, kind), valueAt(source, 'path'));
  const wholeOwner = String(valueAt(source, 'repo')).replace(/\/.*/, '/*');
  if (valueAt(rule, 'repo') === wholeOwner) return true;
  return ['source', 'repo', 'url', 'path'].every((key) => valueAt(rule, key) === valueAt(source, key));
}

/** The managed setting that forbids plugins from `source`, if one does. */
export function banOn(config: ClaudeConfig, source: unknown): PluginCause | undefined {
  const isNamedIn = (list: unknown[]): boolean => list.some((rule) => names(rule, source));
  const ban = ({ place }: Setting): PluginCause => ({ kind: 'marketplace-banned', place });
  const blocked = managedSetting(config, 'blockedMarketplaces');
  if (Array.isArray(blocked?.value) && isNamedIn(blocked.value)) return ban(blocked);
  const allowed = managedSetting(config, 'strictKnownMarketplaces');
  return Array.isArray(allowed?.value) && !isNamedIn(allowed.value) ? ban(allowed) : undefined;
}
