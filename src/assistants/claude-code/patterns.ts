import { anchored, writtenFlaw } from '../../formats/pattern-flaws';
import { literalPattern } from '../../formats/scope';
import { gitignoreMatcher } from '../../workspace/patterns/gitignore-list';
import type { PatternDialect } from '../inventory';

export const CLAUDE_PATTERNS: PatternDialect = {
  name: 'gitignore',
  matcher: gitignoreMatcher,
  flawOf: writtenFlaw,
  literal: literalPattern,
  anchored,
};
