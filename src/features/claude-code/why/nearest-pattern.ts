// How near a rule's patterns come to a file. Every step is a question to the matcher that decides what loads.
import type { WrittenPattern } from '../../../formats/memory-document';
import { isAnchored, isNegative } from '../../../formats/scope';
import { GitignoreList, isMatch } from '../../../workspace/patterns/gitignore-list';

export interface Miss {
  readonly pattern: WrittenPattern;
  /** The start of the path that the pattern does match: folders, each with its slash. */
  readonly matched: string;
  /** How many names of the pattern that takes. */
  readonly namesMatched: number;
  /** The pattern's next name, and what the path has in its place. */
  readonly wanted: string;
  readonly found: string;
}

const ANY_FOLDERS = '**';

/** No rule needs more to show where it misses, and each costs a few matches. */
const MOST_LINES = 200;
const MOST_NAMES = 40;

const lineMatches = (line: string, path: string): boolean =>
  isMatch(new GitignoreList([{ text: line, owner: line }]).decideEntry(path));

/** `a/`, `a/b/` for `a/b/c.ts`. */
const foldersOf = (file: string): string[] => [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index + 1));

/** The deepest folder of the file that these first names of a line match. */
function folderMatchedBy(names: readonly string[], file: string): string | undefined {
  if (!names.length) return '';
  if (names.at(-1) === ANY_FOLDERS) return folderMatchedBy(names.slice(0, -1), file);
  return foldersOf(file).findLast((folder) => lineMatches(`/${names.join('/')}`, folder));
}

function missOf(pattern: WrittenPattern, line: string, file: string): Miss {
  const names = line.split('/').filter(Boolean).slice(0, MOST_NAMES);
  let namesMatched = names.length - 1;
  let matched = folderMatchedBy(names.slice(0, namesMatched), file);
  while (matched === undefined) matched = folderMatchedBy(names.slice(0, --namesMatched), file);
  const wanted = names[namesMatched] ?? line;
  // A pattern such as `*.ts` matches at any depth, so it is compared with the file's name, not with a folder's.
  const isAtAnyDepth = !isAnchored(line) || names[namesMatched - 1] === ANY_FOLDERS;
  if (isAtAnyDepth && namesMatched === names.length - 1 && wanted.includes('.')) matched = foldersOf(file).at(-1) ?? '';
  const found = /^[^/]*\/?/.exec(file.slice(matched.length))?.[0] ?? '';
  return { pattern, matched, namesMatched, wanted, found };
}

function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** A score: folders that match by name count most, then a file name that matches, then a shared start where it stops. */
function nearness(line: string, file: string, { namesMatched, wanted, found }: Miss): number {
  const names = line.split('/').filter(Boolean);
  const byName = names.slice(0, namesMatched).filter((name) => name !== ANY_FOLDERS).length;
  const fitsFile = lineMatches(names.at(-1) ?? '', file);
  const fromWildcard = wanted.startsWith('*') ? found.slice(found.lastIndexOf('.')) : found;
  const likeness = sharedStart(wanted.replace(/^\*+/, ''), fromWildcard);
  return byName * 4 + Number(fitsFile) * 2 + likeness / (likeness + 1);
}

/** `file` is relative to the rule's base folder, and none of `patterns` matches it. */
export function nearestMiss(patterns: readonly WrittenPattern[], file: string): Miss | undefined {
  const lines = patterns
    .filter((pattern) => !isNegative(pattern))
    .flatMap((pattern) => pattern.lines.map((line) => ({ pattern, line })))
    .filter(({ line }) => /[^/]/.test(line))
    .slice(0, MOST_LINES);
  const ranked = lines.map(({ pattern, line }) => {
    const miss = missOf(pattern, line, file);
    return { miss, nearness: nearness(line, file, miss) };
  });
  return ranked.sort((a, b) => b.nearness - a.nearness)[0]?.miss;
}

export function missSentence({ pattern, matched, wanted, found }: Miss): string {
  const stop = `wants \`${wanted}\` where the path has \`${found}\``;
  return matched ? `\`${pattern.text}\` matches as far as \`${matched}\`, then ${stop}` : `\`${pattern.text}\` ${stop}`;
}
