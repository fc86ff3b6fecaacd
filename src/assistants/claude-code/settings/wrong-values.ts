import { findMisfits, type KeyPath, type Shapes, wantedBy, wantedString, type WrongValue } from './settings-shape';
import { findStrayGuards, NAME_TABLES } from './stray-guards';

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
