/** Thrown where input passes a counted limit, to leave a parser at once. */
export class PastLimit extends Error {}

/** A count of work that may still be done. Spend it before the work. */
export class Allowance {
  constructor(private left: number) {}

  spend(amount: number): void {
    this.left -= amount;
    if (this.left < 0) throw new PastLimit();
  }

  refund(amount: number): void {
    this.left += amount;
  }

  /** For a limit on nesting: `work` runs with one level fewer left. */
  descend<Result>(work: () => Result): Result {
    this.spend(1);
    const result = work();
    this.refund(1);
    return result;
  }
}

/** The result of `work`, or undefined if its input is past a limit. */
export function withinLimits<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof PastLimit) return undefined;
    throw error;
  }
}

/** Whether `pattern` matches more than `most` times. It needs the `g` flag, and must not match an empty string. */
export const hasMoreMatches = (text: string, pattern: RegExp, most: number): boolean =>
  text.length > most && countMatches(text, pattern, most) > most;

/** How often the global `pattern` is found in `text`. Counting stops just past `most`. */
export function countMatches(text: string, pattern: RegExp, most = Infinity): number {
  let count = 0;
  pattern.lastIndex = 0;
  while (count <= most && pattern.test(text)) count += 1;
  return count;
}
