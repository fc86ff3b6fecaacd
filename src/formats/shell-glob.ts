import micromatch from 'micromatch';
import { LIMITS } from '../base/limits';
import { withinTimeLimit } from '../base/time-limit';
import { couldStall, countWildcards, holdsInOrder, literalsOf } from '../workspace/patterns/backtracking';

export type GlobTest = (path: string) => boolean | 'undetermined';

const QUICK_TO_COMPILE = 300;

function compile(pattern: string): (path: string) => boolean {
  try {
    return micromatch.matcher(pattern, { dot: true, windows: false });
  } catch {
    return () => false;
  }
}

/** A `claudeMdExcludes` pattern: a case-sensitive shell glob with dot files. */
export function shellGlob(pattern: string): GlobTest {
  const intricate = pattern.length > QUICK_TO_COMPILE || /[(+]|\}.*\{/.test(pattern);
  const [wildcards, literals] = [countWildcards(pattern), literalsOf(pattern)];
  let test =
    pattern.length > LIMITS.patternLength
      ? undefined
      : intricate
        ? withinTimeLimit(() => compile(pattern))
        : compile(pattern);
  return (path) => {
    if (!holdsInOrder(path.toLowerCase(), literals)) return false;
    if (test && !intricate && !couldStall(path, wildcards)) return test(path);
    const outcome = test && withinTimeLimit(() => test?.(path));
    if (outcome === undefined) test = undefined;
    return outcome ?? 'undetermined';
  };
}
