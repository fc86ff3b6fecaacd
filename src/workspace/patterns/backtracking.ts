const SAFE_STEPS = 2e7;

export const countWildcards = (pattern: string): number => pattern.match(/\*+/g)?.length ?? 0;

/** Whether patterns with this many wildcards could keep a regular expression busy on `path`. */
export const couldStall = (path: string, wildcards: number, patterns = 1): boolean =>
  patterns * path.length ** (wildcards - 1) > SAFE_STEPS;

/** Runs of plain characters that any matching path holds, in this order. None are known for a pattern with groups, sets or escapes. */
export const literalsOf = (pattern: string): string[] =>
  /[\\[({|!]/.test(pattern) ? [] : (pattern.match(/[\w-]+/g) ?? []).map((run) => run.toLowerCase());

/** A quick test before the real one: most patterns fail it, and are then never compiled or run. */
export function holdsInOrder(lowerCasePath: string, literals: readonly string[]): boolean {
  let at = 0;
  for (const literal of literals) {
    at = lowerCasePath.indexOf(literal, at);
    if (at < 0) return false;
    at += literal.length;
  }
  return true;
}
