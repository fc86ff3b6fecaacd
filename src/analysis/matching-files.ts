import type { Instruction } from '../assistants/claude-code/inventory';
import type { ClaudeLaunch } from '../assistants/claude-code/launch';
import { getOrMake } from '../base/collections';
import type { Pacer } from '../base/pacer';
import type { Paths } from '../base/paths';
import type { WrittenPattern } from '../formats/memory-document';
import { listOf, type PatternList } from '../formats/scope';
import { foldersThatMayHold } from '../workspace/folder-index';
import { GitignoreList, isMatch } from '../workspace/patterns/gitignore-list';
import { prefixIn } from '../workspace/project-folders';
import type { Project, ProjectFolder } from '../workspace/scan';

export interface Search {
  readonly paths: Paths;
  readonly project: Project;
  readonly pacer: Pacer;
  /** Whether a deny rule keeps Claude from reading the file at this absolute path. */
  readonly isDenied?: (path: string) => boolean;
}

export const searchOf = (launch: ClaudeLaunch, project: Project, pacer: Pacer): Search => ({
  paths: launch.disk.paths,
  project,
  pacer,
  isDenied: (path) => launch.denied([path])?.kind === 'denied',
});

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

interface Wanted {
  readonly most?: number;
  readonly keep?: (file: string) => boolean;
}

function foldersToTry(
  { paths, project }: Search,
  base: string,
  list: GitignoreList<unknown>,
): readonly ProjectFolder[] {
  const basePath = `${paths.withSlashes(base).toLowerCase()}/`;
  const needs = list.rules.filter(({ negative }) => !negative).map(({ literals }) => [basePath, ...literals]);
  return foldersThatMayHold(project, needs);
}

/** The scanned files that `list` matches and `keep` accepts, up to `most`. */
export async function matchingFiles(
  search: Search,
  base: string,
  list: GitignoreList<unknown>,
  { most = Infinity, keep = () => true }: Wanted = {},
): Promise<Matches> {
  const files: string[] = [];
  if (list.isPastLimits) return { files, certain: false };
  for (const folder of foldersToTry(search, base, list)) {
    const prefix = prefixIn(search.paths, base, folder);
    if (prefix === undefined) continue;
    await search.pacer.pause();
    const ofFolder = list.decideFolder(prefix);
    for (const name of folder.files) {
      const file = prefix + name;
      const verdict = ofFolder ?? list.decideEntry(file);
      if (verdict === 'undetermined') return { files, certain: false };
      if (isMatch(verdict) && keep(file)) files.push(file);
      if (files.length >= most) return { files, certain: true };
    }
  }
  return { files, certain: search.project.complete };
}

/** The matching files that load anything, which a file that Claude may not read never does. */
export async function readableMatches(
  search: Search,
  base: string,
  list: GitignoreList<unknown>,
  keep?: Wanted['keep'],
): Promise<Matches> {
  const { paths, isDenied } = search;
  const { files, certain } = await matchingFiles(search, base, list, { keep });
  return { files: files.filter((file) => !isDenied?.(paths.resolve(base, file))), certain };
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
  return readableMatches(search, base, listOfOne(pattern), keep);
}

const EVERY_FILE = [{ text: '*', owner: undefined }];

/** The files for which an instruction loads on read, relative to its folder. */
export function filesOfInstruction(search: Search, { source, when, document }: Instruction): Promise<Matches> {
  return readableMatches(
    search,
    source.folder,
    when === 'pattern' && document ? listOf(document.patterns) : new GitignoreList(EVERY_FILE),
  );
}
