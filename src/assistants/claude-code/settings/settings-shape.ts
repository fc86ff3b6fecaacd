// What Claude Code accepts in a settings file. `npm run probe-settings` writes the shapes; docs/development.md explains.
import { isRecord, valueAt } from '../../../base/collections';
import { figure } from '../../../base/display';
import { STRING_FORMATS } from './string-formats';

/** The way to a value, such as `['hooks', 'Stop', 0]`. */
export type KeyPath = readonly (string | number)[];

export type JsonKind = 'null' | 'boolean' | 'number' | 'string' | 'list' | 'object';

/**
 * What a wrong value causes. `voids`: the whole file is ignored. `use`: that value replaces it. A number: the value
 * that many levels up is dropped, so 0 drops only the wrong one.
 */
export type Consequence = 'voids' | { readonly use: unknown } | number;

/** A shape's place in the generated list. */
export type ShapeId = number;

interface NumberShape {
  readonly whole?: boolean;
  readonly above?: number;
  readonly min?: number;
  readonly max?: number;
}

interface StringShape {
  readonly oneOf?: readonly string[];
  readonly formats?: readonly string[];
}

export interface ObjectShape {
  readonly keys?: Readonly<Record<string, ShapeId>>;
  /** The shape under every key, where the user chooses the keys. */
  readonly rest?: ShapeId;
  /** What those keys have to be like. One that is not voids the file. */
  readonly names?: StringShape;
  /** The required keys, each with what happens if it is missing. */
  readonly required?: Readonly<Record<string, Consequence>>;
  readonly ifUnknownKey?: { readonly known: readonly string[]; readonly outcome: Consequence };
  /** The key whose value picks one of the `variants`, which then holds as well. */
  readonly tag?: string;
  /** The variant that holds without that key. */
  readonly untagged?: string;
  readonly variants?: Readonly<Record<string, ObjectShape>>;
}

export interface Shape {
  readonly accepts: {
    readonly null?: object;
    readonly boolean?: { readonly only?: boolean };
    readonly number?: NumberShape;
    readonly string?: StringShape;
    readonly list?: { readonly of?: ShapeId; readonly nonEmpty?: boolean };
    readonly object?: ObjectShape;
  };
  /** The kind that the key is meant to have, where it tolerates others. */
  readonly meant?: readonly JsonKind[];
  readonly ifWrong?: Consequence;
  readonly ifWrongKind?: Readonly<Partial<Record<JsonKind, Consequence>>>;
}

export type Flaw =
  | { readonly kind: 'wrong-value'; readonly shape: Shape; readonly found: unknown }
  | { readonly kind: 'stray-guard' }
  | { readonly kind: 'wrong-name'; readonly shape: StringShape }
  | { readonly kind: 'missing-key' | 'unknown-key'; readonly key: string };

export interface WrongValue {
  readonly keys: KeyPath;
  readonly flaw: Flaw;
  readonly consequence: Consequence;
}

export type Shapes = readonly Shape[];

function kindOf(value: unknown): JsonKind {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'list' : (typeof value as JsonKind);
}

function numberFits(value: number, shape: NumberShape): boolean {
  const { whole, above = -Infinity, min = -Infinity, max = Infinity } = shape;
  return (!whole || Number.isInteger(value)) && value > above && value >= min && value <= max;
}

function stringFits(value: string, { oneOf, formats = [] }: StringShape): boolean {
  return oneOf ? oneOf.includes(value) : formats.every((name) => STRING_FORMATS[name]?.accepts(value));
}

/** Looks at the value itself, not at what it holds. */
function fits(value: unknown, { accepts }: Shape): boolean {
  const { boolean, number, string, list } = accepts;
  if (typeof value === 'boolean') return !!boolean && boolean.only !== !value;
  if (typeof value === 'number') return !!number && numberFits(value, number);
  if (typeof value === 'string') return !!string && stringFits(value, string);
  if (Array.isArray(value)) return !!list && (!list.nonEmpty || value.length > 0);
  return kindOf(value) in accepts;
}

/** Undefined for a value that is right. */
function consequenceFor(value: unknown, shape: Shape): Consequence | undefined {
  if (!fits(value, shape)) return shape.ifWrongKind?.[kindOf(value)] ?? shape.ifWrong ?? 0;
  // In managed settings, a restriction that is set to the string "false" is off.
  const isQuotedFalse = value === 'false' && shape.meant?.[0] === 'boolean' && shape.accepts.string?.oneOf;
  return isQuotedFalse ? { use: false } : undefined;
}

function* inObject(shapes: Shapes, object: object, shape: ObjectShape, keys: KeyPath): Generator<WrongValue> {
  for (const [key, consequence] of Object.entries(shape.required ?? {})) {
    if (!Object.hasOwn(object, key)) yield { keys, flaw: { kind: 'missing-key', key }, consequence };
  }
  for (const [key, value] of Object.entries(object)) {
    const id = (valueAt(shape.keys, key) as ShapeId | undefined) ?? shape.rest;
    if (shape.names && !stringFits(key, shape.names)) {
      yield { keys: [...keys, key], flaw: { kind: 'wrong-name', shape: shape.names }, consequence: 'voids' };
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

/** The last of the `shapes` is that of the whole file. */
export const findMisfits = (file: unknown, shapes: Shapes): Generator<WrongValue> =>
  inValue(shapes, file, shapes.length - 1, []);

function wantedNumber({ whole, above, min, max }: NumberShape): string {
  const bounds = Object.entries({ above, 'of at least': min, 'of at most': max }).flatMap(([words, bound]) =>
    bound === undefined ? [] : [`${words} ${figure(bound)}`],
  );
  return `${whole ? 'a whole number' : 'a number'} ${bounds.join(' and ')}`.trim();
}

export function wantedString({ oneOf, formats = [] }: StringShape, found: unknown): string {
  const unmet = formats.find((name) => typeof found !== 'string' || !STRING_FORMATS[name]?.accepts(found));
  if (!oneOf) return STRING_FORMATS[unmet ?? '']?.wanted ?? 'a string';
  const choices = oneOf.map((choice) => `"${choice}"`).join(', ');
  return oneOf.length > 1 ? `one of ${choices}` : choices;
}

/** Completes "must be …". Of several demands on a string, it names the one that `found` fails. */
export function wantedBy({ accepts, meant = [] }: Shape, found: unknown): string {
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
