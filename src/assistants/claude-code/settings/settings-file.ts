import { isRecord } from '../../../base/collections';
import { LIMITS } from '../../../base/limits';
import type { Span } from '../../../base/text';
import { JsonPlaces, parseJson } from '../../../formats/json';
import type { FileText } from '../../../workspace/file-system';
import type { JsonKind, Shape, WrongValue } from './settings-shape';
import { affectedKeys, applyConsequence, describeFlaw, findWrongValues, keyPathText } from './wrong-values';

export interface SettingsProblem {
  readonly kind: 'syntax' | 'value';
  readonly message: string;
  readonly span: Span;
  readonly line: number;
  /** The kind of value that belongs here. */
  readonly expected?: JsonKind;
  readonly found?: unknown;
}

/** A wrong value that costs only a part of the file. */
export interface IgnoredValue extends SettingsProblem {
  /** The key or entry around it, if that is lost too. */
  readonly lost?: string;
  /** What Claude Code uses in its place. */
  readonly replacement?: unknown;
}

export interface SettingsFile {
  readonly source: string;
  /** What Claude Code takes from it. A list has a hole where an item was dropped. */
  readonly values: Readonly<Record<string, unknown>>;
  /** With any of these, Claude Code ignores the whole file. */
  readonly problems: readonly SettingsProblem[];
  readonly ignored: readonly IgnoredValue[];
  readonly places: JsonPlaces;
}

/** Unlike memory files, Claude Code does read settings that PowerShell wrote as UTF-16. */
function sourceOf({ source, bytes }: FileText): string {
  const isUtf16 = bytes?.[0] === 0xff && bytes[1] === 0xfe;
  return isUtf16 ? new TextDecoder('utf-16le', { ignoreBOM: true }).decode(bytes) : source;
}

function syntaxProblem(parsed: unknown, places: JsonPlaces): SettingsProblem {
  const message =
    parsed === undefined ? 'it is not strict JSON (no comments, no trailing commas)' : 'it is not a JSON object';
  return { kind: 'syntax', message, ...places.firstError() };
}

function valueProblem(wrong: WrongValue, places: JsonPlaces): SettingsProblem {
  const { flaw, keys } = wrong;
  const mismatch = flaw.kind === 'wrong-value' ? { expected: flaw.shape.meant?.[0], found: flaw.found } : {};
  return { kind: 'value', message: describeFlaw(wrong), ...mismatch, ...places.of([...keys]) };
}

function ignoredValue(wrong: WrongValue, places: JsonPlaces): IgnoredValue {
  const replacement = typeof wrong.consequence === 'object' ? wrong.consequence.use : undefined;
  const affected = affectedKeys(wrong);
  const lost = affected.length < wrong.keys.length ? keyPathText(affected) : undefined;
  return { ...valueProblem(wrong, places), lost, replacement };
}

/** People write null to leave a key unset, and that is what they get. */
const isUnset = ({ flaw, consequence }: WrongValue): boolean =>
  flaw.kind === 'wrong-value' && flaw.found === null && consequence === 0;

export async function loadShapes(isManaged = false): Promise<readonly Shape[]> {
  const loading = isManaged ? import('./managed-shapes.generated.json') : import('./shapes.generated.json');
  return (await loading).default as readonly Shape[];
}

async function parse(file: FileText, isManaged: boolean): Promise<SettingsFile> {
  const source = sourceOf(file);
  const places = new JsonPlaces(source);
  const values = source.trim() ? parseJson(source) : {};
  if (!isRecord(values)) return { source, places, values: {}, problems: [syntaxProblem(values, places)], ignored: [] };

  const problems: SettingsProblem[] = [];
  const ignored: IgnoredValue[] = [];
  for (const wrong of findWrongValues(values, await loadShapes(isManaged), isManaged)) {
    if (wrong.consequence === 'voids') problems.push(valueProblem(wrong, places));
    else if (!isUnset(wrong) && ignored.length < LIMITS.findingsPerCode) ignored.push(ignoredValue(wrong, places));
    if (problems.length === LIMITS.findingsPerCode) break;
    applyConsequence(values, wrong);
  }
  return { source, places, values: problems.length ? {} : values, problems, ignored };
}

export const parseSettings = (file: FileText): Promise<SettingsFile> => parse(file, false);

/** A wrong value never makes Claude Code ignore a managed file, and a restriction with a wrong value counts as on. */
export const parseManagedSettings = (file: FileText): Promise<SettingsFile> => parse(file, true);
