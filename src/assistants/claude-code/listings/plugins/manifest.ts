// Which parts a plugin has, by its own manifest and by its marketplace's entry.
import { isRecord, sum } from '../../../../base/collections';
import type { Place } from '../../../../model/stack';
import { itemsOf, type JsonValue } from './json-file';

export const MANIFEST_PATH = '.claude-plugin/plugin.json';

const DEFAULT_FOLDERS = {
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

export interface ManifestProblem {
  readonly problem: string;
  readonly place: Place;
}

const PARTS = [...Object.keys(DEFAULT_FOLDERS), 'hooks'];

function pathProblem(part: string, path: unknown): string | undefined {
  if (typeof path !== 'string' || path === '.') return undefined;
  if (!path.startsWith('./')) return `a path in "${part}" does not start with ./`;
  return part === 'agents' && !path.endsWith('.md') ? 'a path in "agents" is not a .md file' : undefined;
}

/** What makes Claude Code pass over the whole plugin. */
export function manifestProblem({ manifest, entry }: Described): ManifestProblem | undefined {
  if (!manifest) return undefined;
  if (!isRecord(manifest.value)) return { problem: 'it is not a JSON object', place: manifest.place() };
  if (typeof manifest.value.name !== 'string') return { problem: 'it has no "name"', place: manifest.place() };
  for (const part of PARTS) {
    for (const path of itemsOf(manifest.at(part))) {
      const problem = pathProblem(part, path.value);
      if (problem) return { problem, place: path.place() };
    }
  }
  const strict = entry?.at('strict');
  const entryHasParts = PARTS.some((part) => entry?.at(part).value);
  return strict?.value === false && entryHasParts
    ? { problem: 'its marketplace describes it too, with "strict": false', place: strict.place() }
    : undefined;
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
