// A marketplace's `marketplace.json`.
import { isRecord, valueAt } from '../../../../base/collections';
import type { Shape } from '../../settings/settings-shape';
import { findMisfits } from '../../settings/wrong-values';
import type { JsonValue } from './json-file';
import { isForbiddenName } from './marketplace-names';
import { firstVoiding, notAnObject, type Problem, problemAt } from './problem';

export const CATALOG_PATH = '.claude-plugin/marketplace.json';

/** What loses all of a catalog's plugins. A wrong entry does not. */
export async function findCatalogProblem(catalog: JsonValue): Promise<Problem | undefined> {
  if (!isRecord(catalog.value)) return notAnObject(catalog);
  const shapes = (await import('./catalog-shapes.generated.json')).default as readonly Shape[];
  const misfit = firstVoiding(catalog, findMisfits(catalog.value, shapes));
  if (misfit) return misfit;
  if (isForbiddenName(String(catalog.value.name)))
    return problemAt(catalog.at('name'), "its name is reserved, or looks like one of Anthropic's");
  return Array.isArray(catalog.value.plugins) ? undefined : problemAt(catalog, 'it must have a list of "plugins"');
}

export function entryNamed(catalog: JsonValue, name: string): JsonValue | undefined {
  const entries = catalog.at('plugins').value;
  const index = Array.isArray(entries) ? entries.findIndex((it) => valueAt(it, 'name') === name) : -1;
  return index < 0 ? undefined : catalog.at('plugins', index);
}

/** From the marketplace's folder; undefined for a plugin that lies elsewhere. A bare name counts from `pluginRoot`. */
export function placeInMarketplace(catalog: JsonValue, entry: JsonValue): string | undefined {
  const source = entry.at('source').value;
  if (typeof source !== 'string') return undefined;
  const root = catalog.at('metadata', 'pluginRoot').value;
  return typeof root === 'string' && !source.startsWith('.') ? `${root}/${source}` : source;
}
