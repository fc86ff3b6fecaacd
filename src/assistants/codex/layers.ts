// One configuration file, which of several has the last word on a key, and where that stands.
import { countMatches } from '../../base/allowance';
import { isRecord, valueAt } from '../../base/collections';
import { LIMITS } from '../../base/limits';
import type { TomlDocument, TomlStatement } from '../../formats/toml';
import { type Place, placeAt, type Scope, type ScopedPath } from '../../model/stack';
import type { Reader } from '../../workspace/disk';
import { isUtf8 } from '../../workspace/file-system';
import type { Site } from '../../workspace/site';
import { isAbsent, type ReadFault, readFile } from './reading';

export interface Layer extends ScopedPath {
  /** Absent if there is a fault. */
  readonly toml?: TomlDocument;
  readonly fault?: ReadFault | 'not-utf-8';
}

export interface Setting<Value = unknown> {
  readonly keys: readonly string[];
  readonly value: Value;
  readonly layer: Layer;
}

/** Characters that can start a TOML table or value. Counting them bounds the parser's work. */
const MARKS = /[.,=[{]/g;

const TOML: Reader<TomlDocument | 'too-large' | 'not-utf-8'> = {
  maxBytes: LIMITS.settingsBytes,
  async parse(file) {
    if (!isUtf8(file)) return 'not-utf-8';
    if (countMatches(file.source, MARKS, LIMITS.tomlMarks) >= LIMITS.tomlMarks) return 'too-large';
    return (await import('../../formats/toml')).parseToml(file.source);
  },
};

/** Empty if there is no such file. */
export async function readLayer(site: Site, path: string, scope: Scope): Promise<Layer[]> {
  const { value: toml, fault = 'not-utf-8' } = await readFile(site, path, TOML);
  if (typeof toml === 'string') return [{ path, scope, fault: toml }];
  if (toml) return [{ path, scope, toml }];
  return isAbsent(fault) ? [] : [{ path, scope, fault }];
}

/** The value from the last of `layers` that sets it. */
export function topSetting(layers: readonly Layer[], ...keys: string[]): Setting | undefined {
  return layers
    .map((layer) => ({ keys, layer, value: valueAt(layer.toml?.values, ...keys) }))
    .findLast(({ value }) => value !== undefined);
}

export function textSetting(layers: readonly Layer[], ...keys: string[]): Setting<string> | undefined {
  const setting = topSetting(layers, ...keys);
  return typeof setting?.value === 'string' ? { ...setting, value: setting.value } : undefined;
}

const isTextList = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((item) => typeof item === 'string');

export function textList(layers: readonly Layer[], key: string): string[] | undefined {
  const value = topSetting(layers, key)?.value;
  return isTextList(value) ? value : undefined;
}

/** A path in a setting starts from the folder of its file, or without a `layer` from the launch folder. */
export function pathIn({ disk: { paths }, home, folder }: Site, layer: Layer | undefined, written: string): string {
  const expanded = written.replace(/^~(?=$|[\\/])/, () => home);
  return paths.resolve(layer ? paths.parent(layer.path) : folder, expanded);
}

/** The names of the entries of a table, from every layer. */
export function namesUnder(layers: readonly Layer[], ...keys: string[]): string[] {
  const tables = layers.map(({ toml }) => valueAt(toml?.values, ...keys));
  return [...new Set(tables.filter(isRecord).flatMap((table) => Object.keys(table)))];
}

/** The statement that sets it, or that sets the inline table around it. */
export function statementOf({ layer, keys }: Pick<Setting, 'layer' | 'keys'>): TomlStatement | undefined {
  return layer.toml?.statements().find(({ table, key }) => {
    const written = [...table, ...key];
    const isOnTheWay = written.slice(0, keys.length).every((name, index) => name === keys[index]);
    return isOnTheWay && (key.length > 0 || written.length >= keys.length);
  });
}

export const placeOf = (setting: Setting): Place =>
  placeAt(setting.layer.path, setting.layer.toml, statementOf(setting)?.keySpan.start);

/** What keeps Codex from starting. */
export interface StartFailure {
  readonly problem: string;
  /** Absent if no file is to blame. */
  readonly layer?: Layer;
  readonly offset?: number;
}

export function failureAt(setting: Pick<Setting, 'layer' | 'keys'>, problem: string): StartFailure {
  return { problem, layer: setting.layer, offset: statementOf(setting)?.keySpan.start };
}
