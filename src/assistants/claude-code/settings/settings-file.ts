import { isRecord } from '../../../base/collections';
import type { Span } from '../../../base/text';
import { JsonPlaces, parseJson } from '../../../formats/json';
import type { FileText } from '../../../workspace/file-system';
import { findWrongValues } from './settings-schema';

export interface SettingsProblem {
  readonly kind: 'syntax' | 'value';
  readonly message: string;
  readonly span: Span;
  readonly line: number;
}

export interface SettingsFile {
  readonly source: string;
  /** Without the keys whose value is wrong. */
  readonly values: Readonly<Record<string, unknown>>;
  readonly problems: readonly SettingsProblem[];
  readonly places: JsonPlaces;
}

export function parseSettings({ source: utf8, bytes }: FileText): SettingsFile {
  // Unlike memory files, Claude Code does read settings that PowerShell wrote as UTF-16.
  const source =
    bytes?.[0] === 0xff && bytes[1] === 0xfe ? new TextDecoder('utf-16le', { ignoreBOM: true }).decode(bytes) : utf8;
  const places = new JsonPlaces(source);
  const values = source.trim() ? parseJson(source) : {};
  if (!isRecord(values)) {
    const message =
      values === undefined ? 'it is not strict JSON (no comments, no trailing commas)' : 'it is not a JSON object';
    return { source, places, values: {}, problems: [{ kind: 'syntax', message, ...places.firstError() }] };
  }
  const wrong = findWrongValues(values);
  return {
    source,
    places,
    values: Object.fromEntries(Object.entries(values).filter(([key]) => !wrong.some(({ keys }) => keys[0] === key))),
    problems: wrong.map(({ keys, wanted }) => ({
      kind: 'value',
      message: `"${keys.join('.')}" must be ${wanted}`,
      ...places.of([...keys]),
    })),
  };
}
