// The project's files that patterns match.
import type { Launch } from '../assistants/assistant';
import type { Instruction, PatternDialect } from '../assistants/inventory';
import type { Pacer } from '../base/pacer';
import type { Paths } from '../base/paths';
import type { WrittenPattern } from '../formats/memory-document';
import { foldersThatMayHold } from '../workspace/folder-index';
import { type Matcher, matchesFile } from '../workspace/patterns/matcher';
import { prefixIn } from '../workspace/project-folders';
import type { Project, ProjectFolder } from '../workspace/scan';

/** A scanned project, and how one assistant matches its files. */
export interface ProjectSearch {
  readonly paths: Paths;
  readonly project: Project;
  readonly pacer: Pacer;
  readonly dialect: PatternDialect;
  readonly isDenied: (path: string) => boolean;
}

const NO_PATTERNS: PatternDialect = {
  name: 'none',
  matcher: () => ({ literals: [], inFolder: () => () => false }),
  flawOf: () => undefined,
  literal: (path) => path,
  anchored: (pattern) => pattern,
};

export const searchOf = (launch: Launch, project: Project, pacer: Pacer): ProjectSearch => ({
  paths: launch.disk.paths,
  project,
  pacer,
  dialect: launch.patterns ?? NO_PATTERNS,
  isDenied: (path) => launch.isDenied?.(path) ?? false,
});

export const EVERY_FILE: Matcher = { literals: [[]], inFolder: () => () => true };

export const matcherOf = ({ dialect }: ProjectSearch, base: string, lines: readonly string[]): Matcher =>
  dialect.matcher(lines, base);

export const linesOfAll = (patterns: readonly WrittenPattern[]): string[] => patterns.flatMap(({ lines }) => lines);

/** The lines for the files that one pattern names, whether it takes them or takes them back. */
export const linesOfOne = ({ lines }: WrittenPattern): string[] => lines.map((line) => line.replace(/^!/, ''));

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

function foldersToTry({ paths, project }: ProjectSearch, base: string, matcher: Matcher): readonly ProjectFolder[] {
  const basePath = `${paths.withSlashes(base).toLowerCase()}/`;
  const needs = matcher.literals.map((literals) => [basePath, ...literals]);
  return foldersThatMayHold(project, needs);
}

/** The scanned files that `matcher` matches and `keep` accepts, up to `most`. */
export async function matchingFiles(
  search: ProjectSearch,
  base: string,
  matcher: Matcher,
  { most = Infinity, keep = () => true }: Wanted = {},
): Promise<Matches> {
  const files: string[] = [];
  for (const folder of foldersToTry(search, base, matcher)) {
    const prefix = prefixIn(search.paths, base, folder);
    if (prefix === undefined) continue;
    await search.pacer.pause();
    const matches = matcher.inFolder(prefix);
    for (const name of folder.files) {
      const file = prefix + name;
      const match = matches(file);
      if (match === 'undetermined') return { files, certain: false };
      if (match && keep(file)) files.push(file);
      if (files.length >= most) return { files, certain: true };
    }
  }
  return { files, certain: search.project.complete };
}

/** The same for one pattern, as it is written. */
export const matchingPattern = (search: ProjectSearch, base: string, pattern: string): Promise<Matches> =>
  matchingFiles(search, base, matcherOf(search, base, search.dialect.expand?.(pattern) ?? [pattern]));

/** The matching files that load anything, which a file that the assistant may not read never does. */
export async function readableMatches(
  search: ProjectSearch,
  base: string,
  matcher: Matcher,
  keep?: Wanted['keep'],
): Promise<Matches> {
  const { paths, isDenied } = search;
  const { files, certain } = await matchingFiles(search, base, matcher, { keep });
  return { files: files.filter((file) => !isDenied(paths.resolve(base, file))), certain };
}

/** The files that a pattern brings into its rule or, if it is negative, really takes back. */
export function filesOfPattern(
  search: ProjectSearch,
  base: string,
  patterns: readonly WrittenPattern[],
  pattern: WrittenPattern,
): Promise<Matches> {
  const whole = matcherOf(search, base, linesOfAll(patterns));
  const without = matcherOf(search, base, linesOfAll(patterns.filter((other) => other !== pattern)));
  const keep = pattern.text.startsWith('!')
    ? (file: string): boolean => !matchesFile(whole, file) && matchesFile(without, file)
    : (file: string): boolean => matchesFile(whole, file);
  return readableMatches(search, base, matcherOf(search, base, linesOfOne(pattern)), keep);
}

/** The files for which an instruction loads on read, relative to its folder. */
export function filesOfInstruction(search: ProjectSearch, { source, when, document }: Instruction): Promise<Matches> {
  const isScoped = when === 'pattern' && document;
  const matcher = isScoped ? matcherOf(search, source.folder, linesOfAll(document.patterns)) : EVERY_FILE;
  return readableMatches(search, source.folder, matcher);
}
