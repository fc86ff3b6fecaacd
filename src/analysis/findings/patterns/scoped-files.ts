import { loadingFiles, type Parsed } from '../../../assistants/inventory';
import { memoize } from '../../../base/cache';
import type { WrittenPattern } from '../../../formats/memory-document';
import { gitignoreMatcher } from '../../../workspace/patterns/gitignore-list';
import type { Project } from '../../../workspace/scan';
import { replacePattern } from '../../edits/replace-patterns';
import { spellForAll } from '../../edits/spelling';
import { matcherOf, type Matches, matchingFiles, type ProjectSearch } from '../../matching-files';
import { type CheckInput, fix, type Fix } from '../finding';

export type Surroundings = Pick<CheckInput, 'launch' | 'search'>;

/** One rule or skill, and all that its patterns can be tried on. */
export interface PatternCase extends Required<Surroundings> {
  readonly file: Parsed;
  readonly base: string;
}

/** The rules and skills that have `paths:`. */
export async function scopedFiles(input: CheckInput): Promise<Parsed[]> {
  const rules = loadingFiles(input).filter(({ when }) => when === 'pattern');
  return [...rules, ...((await input.scopedDefinitions?.()) ?? [])];
}

/** The scan, if it saw every file that these patterns are meant for. The user's rules serve other projects too. */
export function fullScanFor({ launch, search }: CheckInput, { source }: Parsed): ProjectSearch | undefined {
  return source.scope === 'project' && launch.disk.paths.contains(launch.folder, source.folder) ? search : undefined;
}

const searchedIn = memoize<Project, Map<string, Matches>>(() => new Map());

/** Looks for one file below `base`. Many rules share a pattern, and one that matches nothing is dear to search for. */
export async function searchFor(search: ProjectSearch, base: string, lines: readonly string[]): Promise<Matches> {
  const known = searchedIn(search.project);
  const key = [search.dialect.name, base, ...lines].join('\0');
  const matches = known.get(key) ?? (await matchingFiles(search, base, matcherOf(search, base, lines), { most: 1 }));
  known.set(key, matches);
  return matches;
}

/** The first file below `base` that these lines match. */
export const firstMatch = async (...args: Parameters<typeof searchFor>): Promise<string | undefined> =>
  (await searchFor(...args)).files[0];

/** Whether a folder that this line of a .gitignore names holds any file. */
export async function hasFolder(search: ProjectSearch, base: string, line: string): Promise<boolean> {
  const dialect = { ...search.dialect, name: 'gitignore', matcher: gitignoreMatcher };
  return !!(await firstMatch({ ...search, dialect }, base, [line]));
}

/** Writes `better` in place of `pattern`, as every assistant that reads the file understands it. */
export async function rewritePattern(
  { launch, search }: Surroundings,
  { source, document }: Parsed,
  pattern: WrittenPattern,
  { id, better, verb = 'Change to' }: { readonly id: string; readonly better?: string; readonly verb?: string },
): Promise<Fix[]> {
  if (!better) return [];
  const text = await spellForAll(launch, better, search && { search, base: source.folder });
  return fix(id, `${verb} ${text}`, source.path, document.source, replacePattern(document, pattern, text));
}

/** A path that a gitignore line matches, with `filler` for each wildcard. */
export const exampleOf = (line: string, filler = 'x'): string =>
  line
    .replace(/^!?\/?/, '')
    .replaceAll('**/', '')
    .replace(/\*+|\?/g, filler)
    .replace(/\/$/, '');
