import micromatch from 'micromatch';
import { countMatches } from '../base/allowance';
import { LIMITS } from '../base/limits';
import { boundedTest, type TextTest } from '../workspace/patterns/automaton';

export type GlobTest = (path: string) => boolean | 'undetermined';

const WILDCARD = /\*+|\(/g;

/** micromatch says what the glob means. Its expression can backtrack without end, so our automaton runs it. */
function compile(pattern: string): TextTest | undefined {
  const wildcards = countMatches(pattern, WILDCARD, LIMITS.wildcardsPerGlob);
  if (pattern.length > LIMITS.patternLength || wildcards > LIMITS.wildcardsPerGlob) return undefined;
  if (!pattern) return () => false;
  return boundedTest(micromatch.makeRe(pattern, { dot: true, windows: false }).source, false);
}

/** A `claudeMdExcludes` pattern: a case-sensitive shell glob with dot files. */
export function shellGlob(pattern: string): GlobTest {
  const test = compile(pattern);
  return (path) => path === pattern || (test?.(path) ?? 'undetermined');
}
