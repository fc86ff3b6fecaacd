import { getDefaults, Lexer, type Token, type Tokens } from 'marked';
import { offsetsOf, type Span, withLineEnding } from '../base/text';

/** A piece of text in which Claude Code looks for imports. */
export interface Prose {
  readonly text: string;
  /** Where each `@` of the text stands in the source. */
  readonly signs: readonly number[];
}

export interface MarkdownBody {
  readonly prose: readonly Prose[];
  readonly removed: readonly Span[];
}

const COMMENT = /<!--[^]*?-->/g;

const countOf = (text: string, part: string): number => offsetsOf(text, part).length;
const isComment = (token: Token): boolean =>
  token.type === 'html' && token.raw.trimStart().startsWith('<!--') && token.raw.includes('-->');

function childrenOf(token: Token): readonly Token[] {
  if (token.type === 'list') return (token as Tokens.List).items;
  return token.type !== 'image' && 'tokens' in token ? (token.tokens ?? []) : [];
}

/** The lexer gives no offsets and rewrites white space, but it keeps every `@` in order, so we count those. */
function collectProse(token: Token, signs: readonly number[], inListItem: boolean, prose: Prose[]): void {
  if (!signs.length) return;
  if (isComment(token)) {
    const hidden = token.raw.replace(COMMENT, (comment) => '\0'.repeat(comment.length));
    const visibleSigns = offsetsOf(token.raw, '@').flatMap((at, index) =>
      hidden[at] === '@' ? signs.slice(index, index + 1) : [],
    );
    prose.push({ text: token.raw.replace(COMMENT, ''), signs: visibleSigns });
  } else if (token.type === 'text' || (inListItem && token.type === 'paragraph')) {
    // Directly inside a list item this is the raw text, code spans and all.
    prose.push({ text: (token as Tokens.Text).text, signs });
  }
  let used = 0;
  for (const child of childrenOf(token)) {
    collectProse(child, signs.slice(used, (used += countOf(child.raw, '@'))), token.type === 'list_item', prose);
  }
}

/** A comment block goes whole, with the blank lines after it, unless text follows it on its last line. */
function removalsAt(source: string, opening: number): Span[] {
  const closing = source.indexOf('-->', opening + 2) + 3;
  const tail = /[^\r\n]*[\r\n]*/y;
  tail.lastIndex = closing;
  const end = closing + (tail.exec(source)?.[0].length ?? 0);
  const block = source.slice(opening, end);
  if (block.replace(COMMENT, '').trim()) {
    return [...block.matchAll(COMMENT)].map((match) => ({
      start: opening + match.index,
      end: opening + match.index + match[0].length,
    }));
  }
  return [{ start: opening - (/ *$/.exec(source.slice(Math.max(0, opening - 3), opening))?.[0].length ?? 0), end }];
}

/** Reads a stretch of the source as CommonMark without GitHub's extensions. Text without an `@` is never read inline. */
export function readMarkdown(source: string, { start, end }: Span): MarkdownBody {
  const body = source.slice(start, end);
  const normalised = withLineEnding(body, '\n');
  const lexer = new Lexer({ ...getDefaults(), gfm: false, silent: true });
  const blocks = lexer.blockTokens(normalised, lexer.tokens);
  for (const { src, tokens } of lexer.inlineQueue) if (src.includes('@')) lexer.inlineTokens(src, tokens);

  const [signs, openings] = [offsetsOf(body, '@').map((at) => at + start), offsetsOf(body, '<!--')];
  const prose: Prose[] = [];
  const removed: Span[] = [];
  let [signsUsed, openingsUsed, cursor] = [0, 0, 0];
  const advance = (text: string): void => {
    signsUsed += countOf(text, '@');
    openingsUsed += countOf(text, '<!--');
  };
  for (const block of blocks) {
    // A repeated link definition leaves no token.
    const gap = normalised.startsWith(block.raw, cursor)
      ? 0
      : Math.max(0, normalised.indexOf(block.raw, cursor) - cursor);
    advance(normalised.slice(cursor, cursor + gap));
    cursor += gap + block.raw.length;
    const opening = openings[openingsUsed];
    if (isComment(block) && opening !== undefined) removed.push(...removalsAt(source, start + opening));
    const firstSign = signsUsed;
    advance(block.raw);
    collectProse(block, signs.slice(firstSign, signsUsed), false, prose);
  }
  return { prose, removed };
}
