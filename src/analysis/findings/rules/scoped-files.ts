import { scopedSkills } from '../../../assistants/claude-code/listings/inventory';
import { GitignoreList } from '../../../workspace/patterns/gitignore-list';
import { matchingFiles, type Search } from '../../matching-files';
import { loadingFiles, type Parsed, type Subject } from '../finding';

/** The rules and skills that have `paths:`. */
export async function scopedFiles(subject: Subject): Promise<Parsed[]> {
  const rules = loadingFiles(subject).filter(({ when }) => when === 'pattern');
  return [...rules, ...(await scopedSkills(subject.launch))];
}

/** The scan, if it saw every file that these patterns are meant for. The user's rules serve other projects too. */
export function fullScanFor({ launch, search }: Subject, { source }: Parsed): Search | undefined {
  return source.scope === 'project' && launch.disk.paths.contains(launch.folder, source.folder) ? search : undefined;
}

export const listOfLines = (lines: readonly string[]): GitignoreList<undefined> =>
  new GitignoreList(lines.map((text) => ({ text, owner: undefined })));

/** The first file below `base` that these gitignore lines match. */
export async function firstMatch(search: Search, base: string, lines: readonly string[]): Promise<string | undefined> {
  return (await matchingFiles(search, base, listOfLines(lines), { most: 1 })).files[0];
}

/** A path that a gitignore line matches, with `filler` for each wildcard. */
export const exampleOf = (line: string, filler = 'x'): string =>
  line
    .replace(/^!?\/?/, '')
    .replaceAll('**/', '')
    .replace(/\*+|\?/g, filler)
    .replace(/\/$/, '');
