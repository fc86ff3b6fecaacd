import type { Token, Tokens } from 'marked';
import { applyEdits, offsetsOf, type Span, withLineEnding } from '../base/text';
import { childrenOf, lexMarkdown, MarkdownAllowance } from './markdown-lexer';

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

const COMMENT_OR_REST = /<!--[^]*?(-->|$)/g;

const commentsIn = (text: string): Span[] =>
  [...text.matchAll(COMMENT_OR_REST)]
    .filter(([, closing]) => closing)
    .map(({ index, 0: comment }) => ({ start: index, end: index + comment.length }));

const replaceComments = (text: string, replace: (length: number) => string): string =>
  applyEdits(
    text,
    commentsIn(text).map((span) => ({ ...span, text: replace(span.end - span.start) })),
  );

const withoutComments = (text: string): string => replaceComments(text, () => '');

const countOf = (text: string, part: string): number => offsetsOf(text, part).length;
const isComment = (token: Token): boolean =>
  token.type === 'html' && token.raw.trimStart().startsWith('<!--') && token.raw.includes('-->');

/** The lexer gives no offsets, but keeps every `@` in order: the third `@` in the tokens is the third in the source. */
function collectProse(token: Token, signs: readonly number[], inListItem: boolean, prose: Prose[]): void {
  if (!signs.length) return;
  if (isComment(token)) {
    const hidden = replaceComments(token.raw, (length) => '\0'.repeat(length));
    const visibleSigns = offsetsOf(token.raw, '@').flatMap((at, index) =>
      hidden[at] === '@' ? signs.slice(index, index + 1) : [],
    );
    prose.push({ text: withoutComments(token.raw), signs: visibleSigns });
  } else if (token.type === 'text' || (inListItem && token.type === 'paragraph')) {
    // Directly inside a list item this is the raw text, code spans and all.
    prose.push({ text: (token as Tokens.Text).text, signs });
  }
  let used = 0;
  for (const child of token.type === 'image' ? [] : childrenOf(token)) {
    const count = countOf(child.raw, '@');
    collectProse(child, signs.slice(used, used + count), token.type === 'list_item', prose);
    used += count;
  }
}

/** A comment block goes whole, with the blank lines after it, unless text follows it on its last line. */
function removalsAt(source: string, opening: number): Span[] {
  const closing = source.indexOf('-->', opening + 2) + 3;
  const tail = /[^\r\n]*[\r\n]*/y;
  tail.lastIndex = closing;
  const end = closing + (tail.exec(source)?.[0].length ?? 0);
  const block = source.slice(opening, end);
  if (withoutComments(block).trim()) {
    return commentsIn(block).map((comment) => ({ start: opening + comment.start, end: opening + comment.end }));
  }
  const indent = / *$/.exec(source.slice(Math.max(0, opening - 3), opening))?.[0] ?? '';
  return [{ start: opening - indent.length, end }];
}

/** Reads a stretch of the source. Text without an `@` is never read inline. */
function readUnit(source: string, { start, end }: Span, allowance: MarkdownAllowance): MarkdownBody {
  const body = source.slice(start, end);
  const normalised = withLineEnding(body, '\n');
  const blocks = lexMarkdown(normalised, { readsInline: (text) => text.includes('@'), allowance });
  const signs = offsetsOf(body, '@').map((at) => at + start);
  const openings = offsetsOf(body, '<!--');
  const prose: Prose[] = [];
  const removed: Span[][] = [];
  let signsUsed = 0;
  let openingsUsed = 0;
  let cursor = 0;
  const pass = (text: string): void => {
    signsUsed += countOf(text, '@');
    openingsUsed += countOf(text, '<!--');
    cursor += text.length;
  };
  for (const block of blocks) {
    // A repeated link definition leaves no token.
    pass(normalised.slice(cursor, Math.max(cursor, normalised.indexOf(block.raw, cursor))));
    const opening = openings[openingsUsed];
    if (isComment(block) && opening !== undefined) removed.push(removalsAt(source, start + opening));
    const firstSign = signsUsed;
    pass(block.raw);
    collectProse(block, signs.slice(firstSign, signsUsed), false, prose);
  }
  return { prose, removed: removed.flat() };
}

/** Reads the stretches of one file, which share its limits. Throws `PastLimit`. */
export function markdownReader(source: string): (unit: Span) => MarkdownBody {
  const allowance = new MarkdownAllowance();
  return (unit) => readUnit(source, unit, allowance);
}
