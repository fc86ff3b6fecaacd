import type { Instruction } from '../assistants/claude-code/inventory';
import { getOrMake } from '../base/collections';
import type { Pacer } from '../base/pacer';
import type { Paths } from '../base/paths';
import type { WrittenPattern } from '../formats/memory-document';
import { listOf, type PatternList } from '../formats/scope';
import { GitignoreList, isMatch } from '../workspace/patterns/gitignore-list';
import { prefixIn } from '../workspace/project-folders';
import type { Project } from '../workspace/scan';

export interface Search {
  readonly paths: Paths;
  readonly project: Project;
  readonly pacer: Pacer;
}

const ownLists = new WeakMap<WrittenPattern, PatternList>();

/** Matches the files that one pattern names, whether it takes them or takes them back. */
export const listOfOne = (owner: WrittenPattern): PatternList =>
  getOrMake(
    ownLists,
    owner,
    () => new GitignoreList(owner.lines.map((line) => ({ text: line.replace(/^!/, ''), owner }))),
  );

export interface Matches {
  /** Relative to the base folder. */
  readonly files: readonly string[];
  /** False if the scan or the matching stopped at a limit. */
  readonly certain: boolean;
}

/** The scanned files that `list` matches and `keep` accepts, up to `most`. */
export async function matchingFiles(
  { paths, project, pacer }: Search,
  base: string,
  list: GitignoreList<unknown>,
  { most = Infinity, keep }: { most?: number; keep?: (file: string) => boolean } = {},
): Promise<Matches> {
  const files: string[] = [];
  for (const folder of project.folders) {
    const prefix = prefixIn(paths, base, folder);
    if (prefix === undefined) continue;
    await pacer.pause();
    const ofFolder = list.decideFolder(prefix);
    for (const name of folder.files) {
      const verdict = ofFolder ?? list.decideEntry(prefix + name);
      if (verdict === 'undetermined') return { files, certain: false };
      if (isMatch(verdict) && (!keep || keep(prefix + name)) && files.push(prefix + name) >= most)
        return { files, certain: true };
    }
  }
  return { files, certain: project.complete };
}

/** The files that a pattern brings into its rule or, if it is negative, really takes back. */
export function filesOfPattern(
  search: Search,
  base: string,
  patterns: readonly WrittenPattern[],
  pattern: WrittenPattern,
): Promise<Matches> {
  const whole = listOf(patterns);
  const without = listOf(patterns.filter((other) => other !== pattern));
  const keep = pattern.text.startsWith('!')
    ? (file: string): boolean => !isMatch(whole.decide(file)) && isMatch(without.decide(file))
    : (file: string): boolean => isMatch(whole.decide(file));
  return matchingFiles(search, base, listOfOne(pattern), { keep });
}

const EVERY_FILE = [{ text: '*', owner: undefined }];

/** The files for which an instruction loads on read, relative to its folder. */
export function filesOfInstruction(search: Search, { source, when, document }: Instruction): Promise<Matches> {
  return matchingFiles(
    search,
    source.folder,
    when === 'pattern' && document ? listOf(document.patterns) : new GitignoreList(EVERY_FILE),
  );
}
