// Which parts a plugin has, by its own manifest and by its marketplace's entry, and the values that void either.
import { asRecord, isRecord, sum } from '../../../../base/collections';
import { findMisfits, type Shape, type WrongValue } from '../../settings/settings-shape';
import { firstVoiding, itemsOf, type JsonValue, notAnObject, type Problem, problemAt, valuesOf } from './json-file';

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
  const declared = declaredParts(plugin, part).flatMap(({ text }) => text ?? []);
  return usesDefaultFolder(plugin, part) ? [DEFAULT_FOLDERS[part], ...declared] : declared;
}

/** The shape knows only a command that is given as text. */
const lacksContent = ({ keys, flaw }: WrongValue): boolean => keys[0] === 'commands' && flaw.kind === 'missing-key';

function commandProblem(command: JsonValue): Problem | undefined {
  const { source, content } = asRecord(command.value);
  if (!source === !content) return problemAt(command, 'a command must have either "source" or "content"');
  if (source === undefined || (typeof source === 'string' && source.startsWith('./'))) return undefined;
  return problemAt(command.at('source'), `a command's "source" must be a path that starts with ./`);
}

function choicesProblem(option: JsonValue): Problem | undefined {
  if (!isRecord(option.value) || option.value.options === undefined) return undefined;
  const { options, type, required, default: byDefault } = option.value;
  const problem = (words: string): Problem => problemAt(option.at('options'), words);
  if (type !== 'string' || !Array.isArray(options) || !options.length || options.some((it) => typeof it !== 'string'))
    return problem('"options" must be a list of strings, for a value of type "string"');
  if (byDefault === undefined ? required === true : options.includes(byDefault)) return undefined;
  return problem('a value with "options" must be required, or have one of them as its "default"');
}

function serverProblem(server: JsonValue): Problem | undefined {
  const languages = server.at('extensionToLanguage');
  return valuesOf(languages).length ? undefined : problemAt(languages, '"extensionToLanguage" must not be empty');
}

/**
 * Of a manifest, or of a catalog's entry, which takes the same keys.
 * `npm run probe-plugins` writes its shape; the rules above are those that no shape can hold.
 */
export async function findManifestProblem(manifest: JsonValue): Promise<Problem | undefined> {
  if (!isRecord(manifest.value)) return notAnObject(manifest);
  const shapes = (await import('./manifest-shapes.generated.json')).default as readonly Shape[];
  const misfits = [...findMisfits(manifest.value, shapes)].filter((wrong) => !lacksContent(wrong));
  const others = [
    ...valuesOf(manifest.at('commands')).map(commandProblem),
    ...valuesOf(manifest.at('userConfig')).map(choicesProblem),
    ...valuesOf(manifest.at('lspServers')).map(serverProblem),
  ];
  return firstVoiding(manifest, misfits) ?? others.find(Boolean);
}
