import leven from 'leven';
import { isRecord } from '../../../base/collections';
import { shortened } from '../../../base/display';
import { JsonPlaces, parseJson } from '../../../formats/json';
import { type Site, topFolderOf } from '../../../workspace/site';
import type { Feature } from '../../feature';
import { gradableKinds } from '../catalog';
import { firstLine, fix, type Fix, type Graded, type Marked, where } from '../finding';
import { asInvalidConfiguration, nearestFile } from './own-files';
import { GRADE, type Grade, policyKeys, type PolicyValues, REMARK_KEY, type ValueType } from './policy-keys';

export const POLICY_FILE = '.memory-stack.json';

const LONGEST_KEY = 60;

/** What a project's `.memory-stack.json` says. Values with a mistake are left out. */
export interface Policy extends Omit<PolicyValues, 'findings'> {
  /** Where the file is, or would be made. */
  readonly path: string;
  /** What its patterns are relative to. */
  readonly folder: string;
  readonly grades: ReadonlyMap<string, Grade>;
  readonly problems: readonly Graded[];
  placeOf(...keys: (string | number)[]): Marked;
}

function nearestName(written: string, known: readonly string[]): string | undefined {
  const distanceTo = (name: string): number => leven(written.toLowerCase(), name.toLowerCase());
  const [nearest] = known.toSorted((a, b) => distanceTo(a) - distanceTo(b));
  return nearest && distanceTo(nearest) <= nearest.length / 2 ? nearest : undefined;
}

/** Checks the entries of one file, and collects what is wrong with them. */
class Validation {
  readonly problems: Graded[] = [];
  readonly places: JsonPlaces;

  constructor(
    private readonly path: string,
    private readonly file: { readonly source: string },
  ) {
    this.places = new JsonPlaces(file.source);
  }

  readonly placeOf = (...keys: (string | number)[]): Marked => where(this.path, this.file, this.places.of(keys).span);

  /** The entries of the object at `owner` that have a known key and a value of its type. */
  validEntries<Value>(
    owner: readonly string[],
    object: Record<string, unknown>,
    types: ReadonlyMap<string, ValueType<Value>>,
  ): [string, Value][] {
    const valid: [string, Value][] = [];
    for (const [key, value] of Object.entries(object)) {
      const type = types.get(key);
      if (type?.accepts(value)) valid.push([key, value]);
      else if (type) this.report(this.placeOf(...owner, key), `"${key}" must be ${type.words}.`);
      else if (!REMARK_KEY.test(key)) this.reportUnknown(owner, key, [...types.keys()]);
    }
    return valid;
  }

  report(place: Marked, message: string, fixes?: () => Fix[]): void {
    this.problems.push(asInvalidConfiguration({ ...place, message, fixes }));
  }

  private reportUnknown(owner: readonly string[], key: string, known: readonly string[]): void {
    const { path, file } = this;
    const value = this.places.of([...owner, key]).span;
    const written = JSON.stringify(key);
    const start = file.source.lastIndexOf(written, value.start - 1);
    const span = start < 0 ? value : { start, end: start + written.length };
    const name = shortened(key, LONGEST_KEY);
    const meant = nearestName(name, known);
    const unknown = `Memory Stack has no ${owner.length ? 'finding' : 'setting'} "${name}".`;
    const alternatives = owner.length ? '' : ` There are: ${known.join(', ')}.`;
    const message = unknown + (meant ? ` Did you mean "${meant}"?` : alternatives);
    const correct = (): Fix[] =>
      fix('correct-key', `Change to "${meant}"`, path, file.source, [{ ...span, text: `"${meant}"` }]);
    this.report(where(path, file, span), message, meant && start >= 0 ? correct : undefined);
  }
}

/** From the nearest `.memory-stack.json`, up to the root of the checkout. */
export async function loadPolicy(site: Site, features: readonly Feature[]): Promise<Policy> {
  const nearest = await nearestFile(site, POLICY_FILE);
  const folder = nearest?.folder ?? topFolderOf(site);
  const path = site.disk.paths.child(folder, POLICY_FILE);
  const file = nearest?.text ?? { source: '{}' };
  const validation = new Validation(path, file);
  const json = parseJson(file.source);
  if (nearest && !nearest.text) validation.report(firstLine(path), 'Memory Stack cannot read this file.');
  if (!isRecord(json)) {
    const place = where(path, file, validation.places.firstError().span);
    validation.report(place, 'Memory Stack ignores this file: it must be a JSON object, without comments.');
  }
  const keyTypes = new Map<string, ValueType<unknown>>(
    Object.entries(policyKeys(features)).map(([key, { type }]) => [key, type]),
  );
  const codeTypes = new Map(gradableKinds(features).map(({ code }) => [code, GRADE]));
  const entries = validation.validEntries([], isRecord(json) ? json : {}, keyTypes);
  const { findings, ...values }: PolicyValues = Object.fromEntries(entries);
  const grades = new Map(validation.validEntries(['findings'], findings ?? {}, codeTypes));
  return { ...values, path, folder, grades, problems: validation.problems, placeOf: validation.placeOf };
}
