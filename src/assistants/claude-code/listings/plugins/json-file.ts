import { asRecord } from '../../../../base/collections';
import { LIMITS } from '../../../../base/limits';
import { BOM } from '../../../../base/text';
import { JsonPlaces, parseJson } from '../../../../formats/json';
import type { Place } from '../../../../model/stack';
import type { Disk, Reader } from '../../../../workspace/disk';
import type { WrongValue } from '../../settings/settings-shape';
import { describeFlaw } from '../../settings/wrong-values';

type Key = string | number;

/** A value in one of the JSON files that describe plugins. */
export interface JsonValue {
  /** Undefined if the file is not JSON, or has no such value. */
  readonly value: unknown;
  /** The value, if it is a string. */
  readonly text?: string;
  readonly path: string;
  readonly hasBom: boolean;
  at(...keys: Key[]): JsonValue;
  /** In a file that is not JSON, that of the first error. */
  place(): Place;
}

interface JsonFile {
  readonly value: unknown;
  readonly hasBom: boolean;
  readonly places: JsonPlaces;
}

const JSON_FILE: Reader<JsonFile> = {
  maxBytes: LIMITS.settingsBytes,
  parse: ({ source }) => ({ value: parseJson(source), hasBom: source.startsWith(BOM), places: new JsonPlaces(source) }),
};

const childOf = (value: unknown, key: Key): unknown =>
  typeof value === 'object' && value && Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined;

function valueIn(file: JsonFile, path: string, keys: Key[]): JsonValue {
  const value = keys.reduce(childOf, file.value);
  return {
    value,
    text: typeof value === 'string' ? value : undefined,
    path,
    hasBom: file.hasBom,
    at: (...more) => valueIn(file, path, [...keys, ...more]),
    place: () => ({ path, line: (file.value === undefined ? file.places.firstError() : file.places.of(keys)).line }),
  };
}

/** Undefined if there is no file to read. */
export async function readJson(disk: Disk, path: string): Promise<JsonValue | undefined> {
  const file = (await disk.read(path, JSON_FILE)).value;
  return file && valueIn(file, path, []);
}

/** The items of a list; any other value stands for a list of one. */
export function itemsOf(json: JsonValue | undefined): JsonValue[] {
  if (json?.value === undefined) return [];
  return Array.isArray(json.value) ? json.value.map((_, index) => json.at(index)) : [json];
}

/** The values of an object; none for anything else. */
export const valuesOf = (json: JsonValue): JsonValue[] => Object.keys(asRecord(json.value)).map((key) => json.at(key));

/** What makes Claude Code reject one of the files that describe plugins. */
export interface Problem {
  readonly problem: string;
  readonly place: Place;
}

export const problemAt = (json: JsonValue, problem: string): Problem => ({ problem, place: json.place() });

export const notAnObject = (json: JsonValue): Problem =>
  problemAt(json, json.value === undefined ? 'it is not strict JSON' : 'it is not a JSON object');

/** The first of the wrong values in `json` that voids it. */
export function firstVoiding(json: JsonValue, wrongValues: Iterable<WrongValue>): Problem | undefined {
  for (const wrong of wrongValues) {
    if (wrong.consequence === 'voids') return problemAt(json.at(...wrong.keys), describeFlaw(wrong));
  }
  return undefined;
}
