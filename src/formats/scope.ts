import { memoize } from '../base/cache';
import { shortened } from '../base/display';
import { GitignoreList, type Line } from '../workspace/patterns/gitignore-list';
import type { WrittenPattern } from './memory-document';

export type PatternList = GitignoreList<WrittenPattern>;

function gitignoreLinesOf(patterns: readonly WrittenPattern[]): Line<WrittenPattern>[] {
  const lines: Line<WrittenPattern>[] = [];
  for (const owner of patterns) for (const text of owner.lines) lines.push({ text, owner });
  return lines;
}

/** The one matcher for a rule's `paths:`. */
export const listOf = memoize(
  (patterns: readonly WrittenPattern[]): PatternList => new GitignoreList(gitignoreLinesOf(patterns)),
);

/** Matches the files that one pattern names, ignoring a leading `!`. */
export const listOfOne = (owner: WrittenPattern): PatternList =>
  new GitignoreList(owner.lines.map((line) => ({ text: line.replace(/^!/, ''), owner })));

export const isNegative = ({ text }: WrittenPattern): boolean => text.startsWith('!');

/** A slash at the start or in the middle ties a gitignore line to its base folder. */
export const isAnchored = (line: string): boolean => /\/(?!$)/.test(line) && !/^!?\*\*\//.test(line);

/** `path` with its wildcards escaped. Commas and braces cannot be escaped, so `?` stands for them. */
export const literalPattern = (path: string): string => path.replace(/[[\]*\\]|^[!#]/g, '\\$&').replace(/[{},]/g, '?');

const PATTERNS_SHOWN = 20;
const PATTERN_LIST_LENGTH = 160;

/** A rule's patterns for a sentence, each in backticks. */
export function patternList(patterns: readonly WrittenPattern[]): string {
  const quoted = patterns.slice(0, PATTERNS_SHOWN).map(({ text }) => `\`${text}\``);
  return shortened(quoted.join(', '), PATTERN_LIST_LENGTH);
}
