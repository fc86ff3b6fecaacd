// A marketplace's `marketplace.json`, and the names that Claude Code keeps for itself and for Anthropic.
// Those change between its releases.
import { isRecord, valueAt } from '../../../../base/collections';
import { findMisfits, type Shape } from '../../settings/settings-shape';
import { firstVoiding, type JsonValue, notAnObject, type Problem, problemAt } from './json-file';

/** The marketplace in the id of a plugin that lies in a skills folder. */
export const SKILLS_FOLDER = 'skills-dir';
/** The marketplace in the id of a plugin that `CLAUDE_CODE_PLUGIN_DIRS` names. */
export const INLINE = 'inline';

/** The ids of plugins that come from no marketplace end in one of these. */
export const NO_MARKETPLACES = ['builtin', 'synced', 'claude-plugin-test', INLINE, SKILLS_FOLDER];

const ANTHROPIC_NAMES = `agent-skills anthropic-agent-skills anthropic-marketplace anthropic-plugin-directory
  anthropic-plugins claude-code-marketplace claude-code-plugins claude-community claude-for-financial-services
  claude-for-legal claude-plugin-directory claude-plugins-community claude-plugins-official claude-tag-plugins
  financial-services-plugins first-party-plugins healthcare knowledge-work-plugins life-sciences`.split(/\s+/);

const LOOKS_OFFICIAL =
  /official[\W_]*(anthropic|claude)|(anthropic|claude)[\W_]*official|^(anthropic|claude)[\W_]*(marketplace|plugins)/;

const ANTHROPIC_URL = /^(https?:\/\/|(ssh:\/\/)?git@)(www\.)?github\.com[/:]anthropics\//i;

/** No catalog can have such a name, whoever publishes it. */
function isForbiddenName(written: string): boolean {
  const name = written.toLowerCase();
  return NO_MARKETPLACES.includes(name) || (LOOKS_OFFICIAL.test(name) && !ANTHROPIC_NAMES.includes(name));
}

function isFromAnthropic(source: unknown): boolean {
  const kind = valueAt(source, 'source');
  if (kind === 'github') return /^anthropics\//i.test(String(valueAt(source, 'repo')));
  return kind === 'git' && ANTHROPIC_URL.test(String(valueAt(source, 'url')));
}

/** Other punctuation or letter case does not make it another name. */
export const takesAnthropicName = (name: string, source: unknown): boolean =>
  ANTHROPIC_NAMES.includes(name.toLowerCase().replace(/[._]/g, '-')) && !isFromAnthropic(source);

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
