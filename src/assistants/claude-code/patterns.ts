import { anchored, typedPatterns } from '../../formats/pattern-flaws';
import { literalPattern } from '../../formats/scope';
import { gitignoreMatcher } from '../../workspace/patterns/gitignore-list';
import type { PatternDialect } from '../inventory';
import { writtenFlaw } from './pattern-flaws';

export const CLAUDE_PATTERNS: PatternDialect = {
  name: 'gitignore',
  matcher: gitignoreMatcher,
  expand: (pattern) => typedPatterns(pattern).flatMap(({ lines }) => lines),
  flawOf: writtenFlaw,
  literal: literalPattern,
  anchored,
};
