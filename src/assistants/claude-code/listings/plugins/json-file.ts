import { isRecord } from '../../../../base/collections';
import { LIMITS } from '../../../../base/limits';
import { JsonPlaces, parseJson } from '../../../../formats/json';
import type { Place } from '../../../../model/stack';
import type { Disk, Reader } from '../../../../workspace/disk';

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
  place(): Place;
}

interface JsonFile {
  readonly value: unknown;
  readonly hasBom: boolean;
  /** In a file that is not JSON, the line of the first error. */
  lineOf(keys: Key[]): number;
}

const JSON_FILE: Reader<JsonFile> = {
  maxBytes: LIMITS.settingsBytes,
  parse({ source }) {
    let places: JsonPlaces | undefined;
    const value = parseJson(source);
    const lineOf = (keys: Key[]): number => {
      places ??= new JsonPlaces(source);
      return (value === undefined ? places.firstError() : places.of(keys)).line;
    };
    return { value, lineOf, hasBom: source.startsWith('\uFEFF') };
  },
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
    place: () => ({ path, line: file.lineOf(keys) }),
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
export const valuesOf = (json: JsonValue): JsonValue[] =>
  Object.keys(isRecord(json.value) ? json.value : {}).map((key) => json.at(key));
