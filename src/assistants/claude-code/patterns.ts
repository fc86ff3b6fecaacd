import { anchored, writtenFlaw } from '../../formats/pattern-flaws';
import { literalPattern } from '../../formats/scope';
import { GitignoreList } from '../../workspace/patterns/gitignore-list';
import type { PatternDialect } from '../inventory';

export const CLAUDE_PATTERNS: PatternDialect = {
  matcher: (lines) => new GitignoreList(lines.map((text) => ({ text, owner: undefined }))),
  flawOf: writtenFlaw,
  literal: literalPattern,
  anchored,
};
