import { scopedSkills } from '../../../assistants/claude-code/listings/inventory';
import { getOrMake } from '../../../base/collections';
import { GitignoreList } from '../../../workspace/patterns/gitignore-list';
import type { Project } from '../../../workspace/scan';
import { type Matches, matchingFiles, type ProjectSearch } from '../../matching-files';
import { loadingFiles, type Parsed, type Subject } from '../finding';

/** The rules and skills that have `paths:`. */
export async function scopedFiles(subject: Subject): Promise<Parsed[]> {
  const rules = loadingFiles(subject).filter(({ when }) => when === 'pattern');
  return [...rules, ...(await scopedSkills(subject.launch))];
}

/** The scan, if it saw every file that these patterns are meant for. The user's rules serve other projects too. */
export function fullScanFor({ launch, search }: Subject, { source }: Parsed): ProjectSearch | undefined {
  return source.scope === 'project' && launch.disk.paths.contains(launch.folder, source.folder) ? search : undefined;
}

export const listOfLines = (lines: readonly string[]): GitignoreList<undefined> =>
  new GitignoreList(lines.map((text) => ({ text, owner: undefined })));

const searched = new WeakMap<Project, Map<string, Matches>>();

/** Looks for one file below `base`. Many rules share a pattern, and one that matches nothing is dear to search for. */
export async function searchFor(search: ProjectSearch, base: string, lines: readonly string[]): Promise<Matches> {
  const known = getOrMake(searched, search.project, () => new Map());
  const key = [base, ...lines].join('\0');
  const matches = known.get(key) ?? (await matchingFiles(search, base, listOfLines(lines), { most: 1 }));
  known.set(key, matches);
  return matches;
}

/** The first file below `base` that these gitignore lines match. */
export async function firstMatch(
  search: ProjectSearch,
  base: string,
  lines: readonly string[],
): Promise<string | undefined> {
  return (await searchFor(search, base, lines)).files[0];
}

/** A path that a gitignore line matches, with `filler` for each wildcard. */
export const exampleOf = (line: string, filler = 'x'): string =>
  line
    .replace(/^!?\/?/, '')
    .replaceAll('**/', '')
    .replace(/\*+|\?/g, filler)
    .replace(/\/$/, '');
