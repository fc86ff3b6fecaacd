// Rewrites one pattern so that, after a move, it takes the same files as before.
import { typedPatterns } from '../../formats/pattern-flaws';
import { isAnchored, literalPattern } from '../../formats/scope';

/** A move in the terms of the patterns: paths with forward slashes, from their base. */
export interface PatternMove {
  readonly from: string;
  readonly to: string;
  /** `to`, as the start of a pattern that means this place alone. */
  readonly place: string;
  readonly isFolder: boolean;
  /** All that the pattern could match, by the names from before the move. */
  readonly files: readonly string[];
}

export type Matcher = (file: string) => boolean;

const startsWithPath = (text: string, path: string): boolean =>
  `${text.replace(/^\//, '')}/`.toLowerCase().startsWith(`${path.replace(/^\//, '')}/`.toLowerCase());

const isTiedToBase = (pattern: string): boolean => isAnchored(pattern.replace(/\/\*\*$/, ''));

/** For `src/api/**`. */
function withNewStart(pattern: string, { from, to }: PatternMove): string[] {
  const old = [literalPattern(from), from].find((it) => startsWithPath(pattern, it));
  if (!old) return [];
  const rest = pattern.replace(/^\//, '').slice(old.replace(/^\//, '').length);
  const replaced = (old === from && !rest && to.startsWith('/') ? to : literalPattern(to)) + rest;
  const needsSlash = pattern.startsWith('/') || (isTiedToBase(pattern) && !isTiedToBase(replaced));
  return [needsSlash ? replaced.replace(/^\/?/, '/') : replaced];
}

/** For `src/{api,web}/**`, and for a name that stands after a wildcard. */
function withNewName(pattern: string, { from, to }: PatternMove): string[] {
  const old = from.split('/');
  const now = to.split('/');
  const shared = old.findIndex((name, index) => name !== now[index]);
  if (shared < 0 || shared >= now.length) return [];
  const oldName = old
    .slice(shared)
    .join('/')
    .replace(/[^\w/]/g, '\\$&');
  const word = new RegExp(`(?<=^|[/{,])${oldName}(?=$|[/},])`, 'g');
  const replaced = pattern.replace(word, () => literalPattern(now.slice(shared).join('/')));
  return replaced === pattern ? [] : [replaced];
}

/** Patterns for the new place alone, with ever less of the old pattern's end. */
function forNewPlace(pattern: string, { from, place, isFolder }: PatternMove): string[] {
  // A file that goes to another folder is meant to get that folder's rules, unless a pattern names the file.
  if (!isFolder) return pattern.endsWith(from.slice(from.lastIndexOf('/') + 1)) ? [place] : [];
  const names = pattern.replace(/^\//, '').split('/');
  return names.map((_, index) => `${place}/${names.slice(index + 1).join('/') || '**'}`);
}

/** The patterns to write in the place of `pattern`, which has no `!`. It stays as it is if it is right, or cannot be made so. */
export async function followedPattern(
  pattern: string,
  move: PatternMove,
  matcherOf: (pattern: string) => Matcher | Promise<Matcher>,
): Promise<string[]> {
  const { from, to, files } = move;
  const isMoved = (file: string): boolean => file === from || file.startsWith(`${from}/`);
  const renamed = (file: string): string => (isMoved(file) ? to + file.slice(from.length) : file);
  const matched = await matcherOf(pattern);
  const losesFiles = files.some((file) => isMoved(file) && matched(file) && !matched(renamed(file)));
  const lines = typedPatterns(pattern).flatMap((it) => it.lines);
  if (!losesFiles && !lines.some((line) => startsWithPath(line, literalPattern(from)))) return [pattern];

  const replacements = [...withNewStart(pattern, move), ...withNewName(pattern, move)].map((it) => [it]);
  const additions = losesFiles ? forNewPlace(pattern, move).map((it) => [pattern, it]) : [];
  for (const candidate of [...replacements, ...additions]) {
    const matchers = await Promise.all(candidate.map(async (it) => matcherOf(it)));
    if (files.every((file) => matchers.some((matches) => matches(renamed(file))) === matched(file))) return candidate;
  }
  return [pattern];
}
