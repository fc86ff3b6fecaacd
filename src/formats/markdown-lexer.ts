import { getDefaults, Lexer, type Token, type Tokens, type TokensList } from 'marked';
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

/** marked calls these two methods for each level of quotes, lists, links and emphasis. */
class CountingLexer extends Lexer {
  constructor(
    private readonly allowance: MarkdownAllowance,
    gfm: boolean,
  ) {
    super({ ...getDefaults(), gfm, silent: true });
  }

  override blockTokens(text: string, tokens?: Token[], lastParagraphClipped?: boolean): TokensList {
    return this.counted(text, () => super.blockTokens(text, tokens as TokensList, lastParagraphClipped) as TokensList);
  }

  override inlineTokens(text: string, tokens?: Token[]): Token[] {
    return this.counted(text, () => super.inlineTokens(text, tokens));
  }

  private counted<Tokens>(text: string, lex: () => Tokens): Tokens {
    this.allowance.work.spend(text.length + WORK_PER_PIECE);
    return this.allowance.nesting.descend(lex);
  }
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
  const lexer = new CountingLexer(allowance, gfm);
  const blocks = lexer.blockTokens(text, lexer.tokens);
  for (const { src, tokens } of lexer.inlineQueue) if (readsInline(src)) lexer.inlineTokens(src, tokens);
  return blocks;
}

export function childrenOf(token: Token): readonly Token[] {
  if (token.type === 'list') return (token as Tokens.List).items;
  return 'tokens' in token ? (token.tokens ?? []) : [];
}
