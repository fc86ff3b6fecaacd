// Which parts a plugin has, by its own manifest and by its marketplace's entry.
import { sum } from '../../../../base/collections';
import { itemsOf, type JsonValue } from './json-file';
import { type Problem, problemAt } from './problem';

export const MANIFEST_PATH = '.claude-plugin/plugin.json';

export const DEFAULT_FOLDERS = {
  skills: 'skills',
  commands: 'commands',
  agents: 'agents',
  outputStyles: 'output-styles',
} as const;

export type PluginPart = keyof typeof DEFAULT_FOLDERS;

export interface Described {
  readonly manifest?: JsonValue;
  /** What its marketplace says of it. */
  readonly entry?: JsonValue;
}

const PARTS = [...Object.keys(DEFAULT_FOLDERS), 'hooks'];

/** With `"strict": false` the entry is the whole description, so there must be no manifest beside it. */
export function conflictOf({ entry }: Described): Problem | undefined {
  const strict = entry?.at('strict');
  if (strict?.value !== false || !PARTS.some((part) => entry?.at(part).value)) return undefined;
  return problemAt(strict, 'its marketplace describes it too, with "strict": false');
}

/** What the manifest and the entry name as `part`: paths, or the parts themselves. */
export const declaredParts = ({ manifest, entry }: Described, part: PluginPart | 'hooks'): JsonValue[] => [
  ...itemsOf(manifest?.at(part)),
  ...itemsOf(entry?.at(part)),
];

function sizeOf(declared: JsonValue | undefined): number {
  const value = declared?.value;
  return typeof value === 'object' && value ? Object.keys(value).length : 1;
}

export const countDeclaredParts = ({ manifest, entry }: Described): number =>
  sum([...PARTS, 'dependencies'], (part) => sizeOf(manifest?.at(part)) + sizeOf(entry?.at(part)));

function usesDefaultFolder({ manifest, entry }: Described, part: PluginPart): boolean {
  if (part !== 'skills') return manifest?.at(part).value === undefined;
  // Several plugins can share the root of their marketplace, each with some of its skills.
  return !(entry?.at('source').value === './' && entry.at(part).value);
}

/** The files and folders that hold `part`, relative to the plugin's folder. */
export function pathsOfPart(plugin: Described, part: PluginPart): string[] {
  const declared = declaredParts(plugin, part).flatMap(({ value }) => (typeof value === 'string' ? [value] : []));
  return usesDefaultFolder(plugin, part) ? [DEFAULT_FOLDERS[part], ...declared] : declared;
}
