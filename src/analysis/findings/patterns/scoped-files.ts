import { loadingFiles, type Parsed } from '../../../assistants/inventory';
import { memoize } from '../../../base/cache';
import { gitignoreMatcher } from '../../../workspace/patterns/gitignore-list';
import type { Project } from '../../../workspace/scan';
import { matcherOf, type Matches, matchingFiles, type ProjectSearch } from '../../matching-files';
import type { CheckInput } from '../finding';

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
export async function firstMatch(
  search: ProjectSearch,
  base: string,
  lines: readonly string[],
): Promise<string | undefined> {
  return (await searchFor(search, base, lines)).files[0];
}

/** Whether a folder that this line of a .gitignore names holds any file. */
export async function hasFolder(search: ProjectSearch, base: string, line: string): Promise<boolean> {
  const dialect = { ...search.dialect, name: 'gitignore', matcher: gitignoreMatcher };
  return !!(await firstMatch({ ...search, dialect }, base, [line]));
}

/** A path that a gitignore line matches, with `filler` for each wildcard. */
export const exampleOf = (line: string, filler = 'x'): string =>
  line
    .replace(/^!?\/?/, '')
    .replaceAll('**/', '')
    .replace(/\*+|\?/g, filler)
    .replace(/\/$/, '');
