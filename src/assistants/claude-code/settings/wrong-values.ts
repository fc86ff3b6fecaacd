import { figure } from '../../../base/display';
import {
  findMisfits,
  type JsonKind,
  type KeyPath,
  type NumberShape,
  type Shape,
  type Shapes,
  type StringShape,
  type WrongValue,
} from './settings-shape';
import { findStrayGuards, NAME_TABLES } from './stray-guards';
import { STRING_FORMATS } from './string-formats';

/** Aliases of keys. An alias is ignored if the main key is there too. */
const MAIN_NAMES = new Map([
  ['allowedMarketplaces', 'strictKnownMarketplaces'],
  ['additionalMarketplaces', 'extraKnownMarketplaces'],
]);

export function* findWrongValues(
  settings: Record<string, unknown>,
  shapes: Shapes,
  isManaged: boolean,
): Generator<WrongValue> {
  if (!isManaged) yield* findStrayGuards(settings, shapes, NAME_TABLES);
  const isRead = (key: string): boolean => !MAIN_NAMES.has(key) || !((MAIN_NAMES.get(key) ?? '') in settings);
  const read = Object.fromEntries(Object.entries(settings).filter(([key]) => isRead(key)));
  yield* findMisfits(read, shapes);
}

/** A plugin's hooks file is held to the rules for the hooks of settings. Its other keys are no settings. */
export const findWrongHooks = (file: Record<string, unknown>, shapes: Shapes): WrongValue[] => [
  ...findStrayGuards(file, shapes),
  ...findMisfits({ hooks: file.hooks ?? {} }, shapes),
];

export const keyPathText = (keys: KeyPath): string =>
  keys.map((key, depth) => (typeof key === 'number' ? `[${key}]` : `${depth ? '.' : ''}${key}`)).join('');

function wantedNumber({ whole, above, min, max }: NumberShape): string {
  const bounds = Object.entries({ above, 'of at least': min, 'of at most': max }).flatMap(([words, bound]) =>
    bound === undefined ? [] : [`${words} ${figure(bound)}`],
  );
  return `${whole ? 'a whole number' : 'a number'} ${bounds.join(' and ')}`.trim();
}

function wantedString({ oneOf, formats = [] }: StringShape, found: unknown): string {
  const unmet = formats.find((name) => typeof found !== 'string' || !STRING_FORMATS[name]?.accepts(found));
  if (!oneOf) return STRING_FORMATS[unmet ?? '']?.wanted ?? 'a string';
  const choices = oneOf.map((choice) => `"${choice}"`).join(', ');
  return oneOf.length > 1 ? `one of ${choices}` : choices;
}

/** Completes "must be …". Of several demands on a string, it names the one that `found` fails. */
function wantedBy({ accepts, meant = [] }: Shape, found: unknown): string {
  const words: Record<JsonKind, string> = {
    null: 'null',
    boolean: 'true or false',
    number: wantedNumber(accepts.number ?? {}),
    string: wantedString(accepts.string ?? {}, found),
    list: accepts.list?.nonEmpty ? 'a list that is not empty' : 'a list',
    object: 'an object',
  };
  return meant.map((kind) => words[kind]).join(', or ');
}

export function describeFlaw({ keys, flaw }: WrongValue): string {
  const name = keys.length ? `"${keyPathText(keys)}"` : 'it';
  if (flaw.kind === 'wrong-name') return `the key ${name} must be ${wantedString(flaw.shape, keys.at(-1))}`;
  if (flaw.kind === 'wrong-value') return `${name} must be ${wantedBy(flaw.shape, flaw.found)}`;
  if (flaw.kind === 'stray-guard') return `the hooks in ${name} must stand in "hooks", in a list under their event`;
  return flaw.kind === 'missing-key' ? `${name} must have "${flaw.key}"` : `${name} cannot have "${flaw.key}"`;
}

/** What a wrong value takes with it, or replaces. */
export const affectedKeys = ({ keys, consequence }: WrongValue): KeyPath =>
  typeof consequence === 'number' ? keys.slice(0, keys.length - consequence) : keys;

/** Changes `settings`. A dropped item leaves a hole in its list, so that the others keep their place in the file. */
export function applyConsequence(settings: object, wrong: WrongValue): void {
  type Container = Record<string | number, unknown> | undefined;
  const keys = affectedKeys(wrong);
  const container = keys.slice(0, -1).reduce((outer, key) => outer?.[key] as Container, settings as Container);
  const key = keys.at(-1) ?? '';
  if (!container) return;
  if (typeof wrong.consequence === 'object') container[key] = structuredClone(wrong.consequence.use);
  else delete container[key];
}
