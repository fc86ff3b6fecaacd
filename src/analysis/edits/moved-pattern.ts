// Rewrites one pattern so that, after a move, it takes the same files as before.
import type { PatternDialect } from '../../assistants/inventory';

/** A move in the terms of the patterns: paths with forward slashes, from their base. */
export interface PatternMove {
  readonly from: string;
  readonly to: string;
  /** `to`, as the start of a pattern that means this place alone. */
  readonly place: string;
  readonly isFolder: boolean;
  readonly dialect: PatternDialect;
  /** The files that a pattern matches before the move. */
  readonly matchBefore: (pattern: string) => Promise<readonly string[]>;
  readonly matchAfter: (pattern: string) => Promise<readonly string[]>;
}

const startsWithPath = (text: string, path: string): boolean =>
  `${text.replace(/^\//, '')}/`.toLowerCase().startsWith(`${path.replace(/^\//, '')}/`.toLowerCase());

/** `api/` is tied to the base folder as `api` is. */
const tied = (dialect: PatternDialect, pattern: string): string =>
  pattern.replace(/^.*[^/]/, (withoutEndSlash) => dialect.anchored(withoutEndSlash));

/** For `src/api/**`. */
function withNewStart(pattern: string, { from, to, dialect }: PatternMove): string[] {
  const old = [dialect.literal(from), from].find((it) => startsWithPath(pattern, it));
  if (!old) return [];
  const rest = pattern.replace(/^\//, '').slice(old.replace(/^\//, '').length);
  const replaced = (old === from && !rest && to.startsWith('/') ? to : dialect.literal(to)) + rest;
  if (pattern.startsWith('/')) return [replaced.replace(/^\/?/, '/')];
  return [tied(dialect, pattern) === pattern ? tied(dialect, replaced) : replaced];
}

/** For `src/{api,web}/**`, and for a name that stands after a wildcard. */
function withNewName(pattern: string, { from, to, dialect }: PatternMove): string[] {
  const old = from.split('/');
  const now = to.split('/');
  const shared = old.findIndex((name, index) => name !== now[index]);
  if (shared < 0 || shared >= now.length) return [];
  const oldName = old
    .slice(shared)
    .join('/')
    .replace(/[^\w/]/g, '\\$&');
  const word = new RegExp(`(?<=^|[/{,])${oldName}(?=$|[/},])`, 'g');
  const replaced = pattern.replace(word, () => dialect.literal(now.slice(shared).join('/')));
  return replaced === pattern ? [] : [replaced];
}

/** For an arm of `src/{api,web}/**` that leaves: the pattern without that arm, and one for its new place. */
function withArmApart(pattern: string, move: PatternMove): string[][] {
  return [...pattern.matchAll(/(?<!\\)\{([^{}]*,[^{}]*)\}/g)].flatMap(({ 0: braces, 1: list = '', index }) => {
    const filled = (text: string): string => pattern.slice(0, index) + text + pattern.slice(index + braces.length);
    const arms = list.split(',');
    const gone = arms.flatMap((arm) => withNewStart(filled(arm), move));
    const staying = arms.filter((arm) => !withNewStart(filled(arm), move).length);
    if (!gone.length) return [];
    if (!staying.length) return [gone];
    return [[filled(staying.length > 1 ? `{${staying.join()}}` : staying.join()), ...gone]];
  });
}

/** Patterns to add for the new place, the narrowest first: each drops one more of the old pattern's first names. */
function forNewPlace(pattern: string, { from, place, isFolder }: PatternMove): string[] {
  // A file that goes to another folder is meant to get that folder's rules, unless a pattern names the file.
  if (!isFolder) return pattern.endsWith(from.slice(from.lastIndexOf('/') + 1)) ? [place] : [];
  const names = pattern.replace(/^\//, '').split('/');
  return names.map((_, index) => `${place}/${names.slice(index + 1).join('/') || '**'}`);
}

async function followOneMove(pattern: string, move: PatternMove): Promise<string[]> {
  const { from, to, dialect, matchBefore, matchAfter } = move;
  const renamed = (file: string): string => (`${file}/`.startsWith(`${from}/`) ? to + file.slice(from.length) : file);
  const wanted = (await matchBefore(pattern)).map(renamed);
  const kept = new Set(await matchAfter(pattern));
  const losesFiles = wanted.some((file) => !kept.has(file));
  const lines = dialect.expand?.(pattern) ?? [pattern];
  if (!losesFiles && !lines.some((line) => startsWithPath(line, dialect.literal(from)))) return [pattern];

  const replacements = [...withNewStart(pattern, move), ...withNewName(pattern, move)].map((it) => [it]);
  const additions = losesFiles ? forNewPlace(pattern, move).map((it) => [pattern, it]) : [];
  for (const candidate of [...replacements, ...withArmApart(pattern, move), ...additions]) {
    const matched = new Set((await Promise.all(candidate.map(matchAfter))).flat());
    if (matched.size === wanted.length && wanted.every((file) => matched.has(file))) return candidate;
  }
  return [pattern];
}

/** The patterns to write in the place of `pattern`, which has no `!`. It stays if it is right, or cannot be made so. */
export async function followPattern(pattern: string, moves: readonly PatternMove[]): Promise<string[]> {
  let patterns = [pattern];
  for (const move of moves) patterns = (await Promise.all(patterns.map((it) => followOneMove(it, move)))).flat();
  return patterns;
}
