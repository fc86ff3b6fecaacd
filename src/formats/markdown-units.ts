import type { Span } from '../base/text';

// Code fences, raw HTML and link definitions: they change how lines far below them are parsed.
const FAR_REACHING = /^( {0,3})(?:(`{3,}(?=[^`\n]*$)|~{3,})|<!--|<)|\]:/gm;
const MARKS_THAT_MATTER = ['@', '<!--', ']:'];
const NEXT_FENCE_LINE = /\n[ \t]*(?:```|~~~).*/g;
const COMMENT_END = /-->.*/g;
// An unindented line after a blank one, a heading and a bullet each start afresh, whatever came before.
const FRESH_START = /\n(?:[ \t]*\r?\n(?=\S)|(?=#{1,6} |[-*+] +\S))/g;
const UNUSUAL_LINES = /^\uFEFF|\r(?!\n)|[\u2028\u2029]/;
const PLAIN_UNIT = /^(?:#{1,6} [^\n]*\n?|(?:[-*+] )?(?:[A-Za-z@][^\n]*(?:\n|$))+)\s*$/;
const INLINE_MARK = /[`*\\<[]|(?<![A-Za-z\d])_|_(?![A-Za-z\d])|#[ \t\r]*$/m;

export const isWorthReading = (text: string): boolean => text.includes('@') || text.includes('<!--');

function search(pattern: RegExp, text: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from;
  return pattern.exec(text);
}

interface Block extends Span {
  readonly isComment: boolean;
}

/** An indented fence may belong to a list item, which a line with less indentation would end. */
const keepsIndent = (block: string, indent: string): boolean =>
  !new RegExp(`\\n(?!${indent})[^\\S\\n]*\\S`).test(block);

/** The end of the code fence or HTML comment that `opened` starts. Undefined if only the lexer can tell. */
function endOfBlock(text: string, opened: RegExpExecArray): number | undefined {
  const { 0: opening, 1: indent, 2: fence } = opened;
  if (!fence && opening !== '<!--') return undefined;
  const closing = search(fence ? NEXT_FENCE_LINE : COMMENT_END, text, opened.index + opening.length);
  if (!closing || (fence && closing[0] !== `\n${opening}`)) return undefined;
  const end = closing.index + closing[0].length;
  return !indent || keepsIndent(text.slice(opened.index, end), indent) ? end : undefined;
}

/** The fenced blocks and comment blocks that are surely at the top level, or undefined if it takes the lexer to tell. */
function scanBlocks(text: string): Block[] | undefined {
  const blocks: Block[] = [];
  // `lastIndexOf` is far slower than `includes`, and most texts have none of these marks.
  const lastThatMatters = Math.max(
    ...MARKS_THAT_MATTER.map((mark) => (text.includes(mark) ? text.lastIndexOf(mark) : -1)),
  );
  let opened = search(FAR_REACHING, text, 0);
  while (opened) {
    const end = endOfBlock(text, opened);
    if (end === undefined) return undefined;
    const start = opened.index;
    if (!opened[1] && start > lastThatMatters) return [...blocks, { start, end: text.length, isComment: false }];
    if (!opened[1]) blocks.push({ start, end, isComment: !opened[2] });
    opened = search(FAR_REACHING, text, end);
  }
  return blocks;
}

/** The parts of `gap`, a text between blocks that starts at `offset`, that hold an `@` or a comment. */
function unitsInGap(gap: string, offset: number): Span[] {
  const starts = [0, ...Array.from(gap.matchAll(FRESH_START), (match) => match.index + match[0].length)];
  return starts.flatMap((start, index) => {
    const end = starts[index + 1] ?? gap.length;
    return isWorthReading(gap.slice(start, end)) ? [{ start: offset + start, end: offset + end }] : [];
  });
}

/**
 * The stretches of a body that hold an `@` or a comment and can be lexed alone, or else the whole body.
 * Lexing is the main cost of a cold start, and nearly all of a file has no bearing on its imports.
 */
export function unitsToRead(source: string, bodyStart: number): Span[] {
  const body = source.slice(bodyStart);
  const blocks = UNUSUAL_LINES.test(body) ? undefined : scanBlocks(body);
  if (!blocks) return [{ start: bodyStart, end: source.length }];
  const units: Span[][] = [];
  let gapStart = 0;
  for (const { start, end, isComment } of [...blocks, { start: body.length, end: body.length, isComment: false }]) {
    const gap = body.slice(gapStart, start);
    if (isWorthReading(gap)) units.push(unitsInGap(gap, bodyStart + gapStart));
    if (isComment) units.push([{ start: bodyStart + start, end: bodyStart + end }]);
    gapStart = end;
  }
  return units.flat();
}

/** A heading, a bullet or a paragraph without any inline mark is all text, and needs no lexer. */
export const isPlainText = (unit: string): boolean =>
  unit.length < 2000 && PLAIN_UNIT.test(unit) && !INLINE_MARK.test(unit.startsWith('* ') ? unit.slice(2) : unit);
