// The mistakes in a configuration that keep Codex from starting, among the keys that bear on what it is told.
import { isRecord } from '../../base/collections';
import type { CodexConfig } from './configuration';
import { isTextList, type Layer, namesUnder, statementOf, topSetting } from './layers';
import { KEYS, MEMORY_FEATURES, MEMORY_FOLDERS } from './names';
import { isOurLimit } from './reading';

export interface StartFailure {
  readonly problem: string;
  /** Absent if no file is to blame. */
  readonly layer?: Layer;
  readonly offset?: number;
}

interface Shape {
  readonly words: string;
  fits(value: unknown): boolean;
}

const TEXT: Shape = { words: 'text in quotes', fits: (value) => typeof value === 'string' };
const SWITCH: Shape = { words: 'true or false', fits: (value) => typeof value === 'boolean' };
const FEATURE: Shape = { words: SWITCH.words, fits: (value) => SWITCH.fits(value) || isRecord(value) };
const TABLE: Shape = { words: 'a table', fits: isRecord };
const TEXT_LIST: Shape = { words: 'a list of names in quotes', fits: isTextList };
const SIZE: Shape = { words: 'a whole number, 0 or more', fits: (value) => typeof value === 'bigint' && value >= 0 };

const oneOf = (...choices: string[]): Shape => ({
  words: choices.map((choice) => `"${choice}"`).join(' or '),
  fits: (value) => choices.some((choice) => choice === value),
});

/** `*` stands for every key of a table. */
const SHAPES: readonly (readonly [readonly string[], Shape])[] = [
  [[KEYS.budget], SIZE],
  [[KEYS.fallbackNames], TEXT_LIST],
  [[KEYS.rootMarkers], TEXT_LIST],
  [[KEYS.developerInstructions], TEXT],
  [[KEYS.baseInstructions], TEXT],
  [[KEYS.baseInstructionsFile], TEXT],
  [['features'], TABLE],
  ...MEMORY_FEATURES.map((name) => [['features', name], SWITCH] as const),
  [['features', '*'], FEATURE],
  [['memories'], TABLE],
  [['memories', 'use_memories'], SWITCH],
  [['memories', 'generate_memories'], SWITCH],
  [['memories', 'version'], oneOf(...Object.keys(MEMORY_FOLDERS))],
  [['projects'], TABLE],
  [['projects', '*'], TABLE],
  [['projects', '*', 'trust_level'], oneOf('trusted', 'untrusted')],
  [['shell_environment_policy', 'set', '*'], TEXT],
];

function keysMatching(layers: readonly Layer[], pattern: readonly string[]): (readonly string[])[] {
  const star = pattern.indexOf('*');
  if (star < 0) return [pattern];
  return namesUnder(layers, ...pattern.slice(0, star)).map((name) => pattern.with(star, name));
}

export const failureAt = (layer: Layer, keys: readonly string[], problem: string): StartFailure => ({
  problem,
  layer,
  offset: statementOf({ layer, keys })?.keySpan.start,
});

/** Only the value that wins is judged. */
function wrongValue(layers: readonly Layer[]): StartFailure | undefined {
  for (const [pattern, shape] of SHAPES) {
    for (const keys of keysMatching(layers, pattern)) {
      const setting = topSetting(layers, ...keys);
      if (!setting || shape.fits(setting.value)) continue;
      return failureAt(setting.layer, keys, `\`${keys.join('.')}\` must be ${shape.words}`);
    }
  }
  return undefined;
}

function unreadable(layer: Layer): StartFailure[] {
  if (!layer.fault || isOurLimit(layer.fault)) return [];
  return [{ layer, problem: layer.fault === 'not-utf-8' ? 'the file is not UTF-8' : 'the file cannot be read' }];
}

function unparsed(layer: Layer): StartFailure[] {
  const error = layer.toml?.error;
  return error ? [{ layer, offset: error.offset, problem: `the TOML does not parse (${error.message})` }] : [];
}

function defaultProfile(layers: readonly Layer[]): StartFailure | undefined {
  const setting = topSetting(
    layers.filter(({ scope }) => scope !== 'project'),
    'profile',
  );
  const problem = '`profile` is no longer supported; a profile is a file of its own, chosen with --profile';
  return setting && failureAt(setting.layer, setting.keys, problem);
}

export async function findStartFailure(configuration: CodexConfig): Promise<StartFailure | undefined> {
  const { disk, environment, codexHome, layers, requirements, untrustedLayers } = configuration;
  if (environment.variables.CODEX_HOME && (await disk.locate(codexHome)).kind !== 'folder') {
    return { problem: 'CODEX_HOME names no folder' };
  }
  const counted = [...requirements, ...layers];
  const [broken] = [...[...counted, ...untrustedLayers].flatMap(unreadable), ...counted.flatMap(unparsed)];
  return broken ?? wrongValue(layers) ?? defaultProfile(layers);
}
