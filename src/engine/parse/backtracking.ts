const SAFE_STEPS = 2e7;

export const countWildcards = (pattern: string): number => pattern.match(/\*+/g)?.length ?? 0;

/** Whether patterns with this many wildcards could keep a regular expression busy on `path`. */
export const couldStall = (path: string, wildcards: number, patterns = 1): boolean =>
  patterns * path.length ** (wildcards - 1) > SAFE_STEPS;

/** A quick, certain "no" for a pattern of plain characters and wildcards: its characters are not in `path` in order. */
export function cannotMatch(pattern: string, path: string): boolean {
  if (/[^\w*?./ -]/.test(pattern)) return false;
  const folded = path.toLowerCase();
  let at = 0;
  for (const character of pattern.toLowerCase().replace(/[^\w-]/g, '')) {
    at = folded.indexOf(character, at) + 1;
    if (!at) return true;
  }
  return false;
}
