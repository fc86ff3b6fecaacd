import { LIMITS } from '../../../../base/limits';
import { JsonPlaces, parseJson } from '../../../../formats/json';
import type { Place } from '../../../../model/stack';
import type { Disk, Reader } from '../../../../workspace/disk';

type Key = string | number;

/** A value in one of the JSON files that describe plugins. */
export interface JsonValue {
  /** Undefined if the file is not JSON, or has no such value. */
  readonly value: unknown;
  readonly path: string;
  at(...keys: Key[]): JsonValue;
  place(): Place;
}

interface JsonFile {
  readonly value: unknown;
  lineOf(keys: Key[]): number;
}

const JSON_FILE: Reader<JsonFile> = {
  maxBytes: LIMITS.settingsBytes,
  parse({ source }) {
    let places: JsonPlaces | undefined;
    return { value: parseJson(source), lineOf: (keys) => (places ??= new JsonPlaces(source)).of(keys).line };
  },
};

const childOf = (value: unknown, key: Key): unknown =>
  typeof value === 'object' && value && Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined;

const valueIn = (file: JsonFile, path: string, keys: Key[]): JsonValue => ({
  value: keys.reduce(childOf, file.value),
  path,
  at: (...more) => valueIn(file, path, [...keys, ...more]),
  place: () => ({ path, line: file.lineOf(keys) }),
});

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
