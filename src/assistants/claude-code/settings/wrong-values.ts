import { isRecord, valueAt } from '../../../base/collections';
import {
  type Consequence,
  type KeyPath,
  type ObjectShape,
  consequenceFor,
  type Shape,
  type ShapeId,
  stringFits,
  wantedBy,
  wantedString,
} from './settings-shape';
import { findStrayGuards, NAME_TABLES } from './stray-guards';

export type Flaw =
  | { readonly kind: 'wrong-value'; readonly shape: Shape; readonly found: unknown }
  | { readonly kind: 'stray-guard' }
  | { readonly kind: 'wrong-name'; readonly wanted: string }
  | { readonly kind: 'missing-key' | 'unknown-key'; readonly key: string };

export interface WrongValue {
  readonly keys: KeyPath;
  readonly flaw: Flaw;
  readonly consequence: Consequence;
}

type Shapes = readonly Shape[];

/** Aliases of keys. An alias is ignored if the main key is there too. */
const MAIN_NAMES = new Map([
  ['allowedMarketplaces', 'strictKnownMarketplaces'],
  ['additionalMarketplaces', 'extraKnownMarketplaces'],
]);

function* inObject(shapes: Shapes, object: object, shape: ObjectShape, keys: KeyPath): Generator<WrongValue> {
  for (const [key, consequence] of Object.entries(shape.required ?? {})) {
    if (!Object.hasOwn(object, key)) yield { keys, flaw: { kind: 'missing-key', key }, consequence };
  }
  for (const [key, value] of Object.entries(object)) {
    const id = (valueAt(shape.keys, key) as ShapeId | undefined) ?? shape.rest;
    if (shape.names && !stringFits(key, shape.names)) {
      const flaw = { kind: 'wrong-name', wanted: wantedString(shape.names, key) } as const;
      yield { keys: [...keys, key], flaw, consequence: 'voids' };
    }
    if (id !== undefined) yield* inValue(shapes, value, id, [...keys, key]);
    if (shape.ifUnknownKey?.known.includes(key) === false)
      yield { keys, flaw: { kind: 'unknown-key', key }, consequence: shape.ifUnknownKey.outcome };
  }
  const tag = shape.tag && (valueAt(object, shape.tag) ?? shape.untagged);
  const variant = typeof tag === 'string' && valueAt(shape.variants, tag);
  if (variant) yield* inObject(shapes, object, variant, keys);
}

function* inValue(shapes: Shapes, value: unknown, id: ShapeId, keys: KeyPath): Generator<WrongValue> {
  const shape = shapes[id] as Shape;
  const { list, object } = shape.accepts;
  const consequence = consequenceFor(value, shape);
  if (consequence !== undefined) {
    yield { keys, flaw: { kind: 'wrong-value', shape, found: value }, consequence };
  } else if (Array.isArray(value) && list?.of !== undefined) {
    for (const [index, item] of value.entries()) yield* inValue(shapes, item, list.of, [...keys, index]);
  } else if (isRecord(value) && object) {
    yield* inObject(shapes, value, object, keys);
  }
}

function strayGuards(
  settings: Record<string, unknown>,
  shapes: Shapes,
  passedOver: readonly string[] = [],
): WrongValue[] {
  const hooks = shapes[shapes.at(-1)?.accepts.object?.keys?.hooks ?? -1];
  const isEvent = (key: string): boolean => valueAt(hooks?.accepts.object?.keys, key) !== undefined;
  return findStrayGuards(settings, isEvent, passedOver).map((keys) => ({
    keys,
    flaw: { kind: 'stray-guard' },
    consequence: 'voids',
  }));
}

/** The last of the `shapes` is that of the whole file. */
export const findMisfits = (file: unknown, shapes: Shapes): Generator<WrongValue> =>
  inValue(shapes, file, shapes.length - 1, []);

export function* findWrongValues(
  settings: Record<string, unknown>,
  shapes: Shapes,
  isManaged: boolean,
): Generator<WrongValue> {
  if (!isManaged) yield* strayGuards(settings, shapes, NAME_TABLES);
  const isRead = (key: string): boolean => !MAIN_NAMES.has(key) || !((MAIN_NAMES.get(key) ?? '') in settings);
  const read = Object.fromEntries(Object.entries(settings).filter(([key]) => isRead(key)));
  yield* findMisfits(read, shapes);
}

/** A plugin's hooks file is held to the rules for the hooks of settings. Its other keys are no settings. */
export const findWrongHooks = (file: Record<string, unknown>, shapes: Shapes): WrongValue[] => [
  ...strayGuards(file, shapes),
  ...findMisfits({ hooks: file.hooks ?? {} }, shapes),
];

export const keyPathText = (keys: KeyPath): string =>
  keys.map((key, depth) => (typeof key === 'number' ? `[${key}]` : `${depth ? '.' : ''}${key}`)).join('');

export function describeFlaw({ keys, flaw }: WrongValue): string {
  const name = keys.length ? `"${keyPathText(keys)}"` : 'it';
  if (flaw.kind === 'wrong-name') return `the key ${name} must be ${flaw.wanted}`;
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
