import { shortened } from '../base/display';
import type { WrittenPattern } from './memory-document';

const PATTERNS_SHOWN = 20;
const PATTERN_LIST_LENGTH = 160;

/** A rule's patterns for a sentence, each in backticks. */
export function patternList(patterns: readonly WrittenPattern[]): string {
  const quoted = patterns.slice(0, PATTERNS_SHOWN).map(({ text }) => `\`${text}\``);
  return shortened(quoted.join(', '), PATTERN_LIST_LENGTH);
}
