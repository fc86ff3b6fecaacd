import { getDefaults, Lexer, type Token, type Tokens } from 'marked';
import { Allowance, countMatches } from '../base/allowance';
import { LIMITS } from '../base/limits';

const MARK = /[\n*_`[<\\]/g;
/** The fixed cost of one call of the lexer, counted in characters. */
const WORK_PER_PIECE = 100;

/** The work and nesting that one file may still use. Its parts may be lexed separately. */
export class MarkdownAllowance {
  readonly marks = new Allowance(LIMITS.markdownMarks);
  readonly work = new Allowance(LIMITS.markdownWork);
  readonly nesting = new Allowance(LIMITS.nesting);
}

/** marked calls these two methods for each level of quotes, lists, links and emphasis. No subclass, so it loads on first use. */
function countingLexer({ work, nesting }: MarkdownAllowance, gfm: boolean): Lexer {
  const lexer = new Lexer({ ...getDefaults(), gfm, silent: true });
  const counted =
    <Rest extends unknown[], Result>(lex: (text: string, ...rest: Rest) => Result) =>
    (text: string, ...rest: Rest): Result => {
      work.spend(text.length + WORK_PER_PIECE);
      return nesting.descend(() => lex(text, ...rest));
    };
  lexer.blockTokens = counted(lexer.blockTokens.bind(lexer));
  lexer.inlineTokens = counted(lexer.inlineTokens.bind(lexer));
  return lexer;
}

export interface LexOptions {
  /** Whether a paragraph, heading or list item is worth reading inline. The others get no child tokens. */
  readonly readsInline: (text: string) => boolean;
  /** Claude Code reads CommonMark, without GitHub's extensions. */
  readonly gfm?: boolean;
  readonly allowance?: MarkdownAllowance;
}

/** All Markdown is lexed here. Line endings must be LF. Throws `PastLimit`, so call it inside `withinLimits`. */
export function lexMarkdown(text: string, options: LexOptions): Token[] {
  const { readsInline, gfm = false, allowance = new MarkdownAllowance() } = options;
  allowance.marks.spend(countMatches(text, MARK, LIMITS.markdownMarks));
  const lexer = countingLexer(allowance, gfm);
  const blocks = lexer.blockTokens(text, lexer.tokens);
  for (const { src, tokens } of lexer.inlineQueue) if (readsInline(src)) lexer.inlineTokens(src, tokens);
  return blocks;
}

export function childrenOf(token: Token): readonly Token[] {
  if (token.type === 'list') return (token as Tokens.List).items;
  return 'tokens' in token ? (token.tokens ?? []) : [];
}
