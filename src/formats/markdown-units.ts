import type { Span } from '../base/text';

// What decides the meaning of lines far below it: fences, raw HTML and link definitions.
const FAR_REACHING = /^( {0,3})(?:(`{3,}(?=[^`\n]*$)|~{3,})|<!--|<)|\]:/gm;
const NEXT_FENCE_LINE = /\n[ \t]*(?:```|~~~).*/g;
const COMMENT_END = /-->.*/g;
// An unindented line after a blank one, a heading and a bullet each start afresh, whatever came before.
const FRESH_START = /\n(?:[ \t]*\r?\n(?=\S)|(?=#{1,6} |[-*+] +\S))/g;
const PLAIN_UNIT = /^(?:#{1,6} [^\n]*\n?|(?:[-*+] )?(?:[A-Za-z@][^\n]*(?:\n|$))+)\s*$/;
const INLINE_MARK = /[`*\\<[]|(?<![A-Za-z\d])_|_(?![A-Za-z\d])|#[ \t\r]*$/m;

function search(pattern: RegExp, text: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from;
  return pattern.exec(text);
}

/** The fenced blocks and comment blocks that are surely at the top level, or undefined if it takes the lexer to tell. */
function blocksOf(text: string): (Span & { isComment: boolean })[] | undefined {
  const blocks = [];
  for (let match = search(FAR_REACHING, text, 0); match;) {
    const [opening, indent, fence] = match;
    if (!fence && opening !== '<!--') return undefined;
    const closing = search(fence ? NEXT_FENCE_LINE : COMMENT_END, text, match.index + opening.length);
    if (!closing || (fence && closing[0] !== `\n${opening}`)) return undefined;
    const end = closing.index + closing[0].length;
    // An indented fence may belong to a list item, which a line with less indentation would end.
    if (
      indent &&
      text
        .slice(match.index, end)
        .split('\n')
        .some((line) => line.trim() && !line.startsWith(indent))
    )
      return undefined;
    if (!indent) blocks.push({ start: match.index, end, isComment: !fence });
    match = search(FAR_REACHING, text, end);
  }
  return blocks;
}

/**
 * The stretches of a body that hold an `@` or a comment and can be lexed alone, or else the whole body.
 * Lexing is the main cost of a cold start, and nearly all of a file has no bearing on its imports.
 */
export function unitsToRead(source: string, bodyStart: number): Span[] {
  const body = source.slice(bodyStart);
  const blocks = /^\uFEFF|\r(?!\n)|[\u2028\u2029]/.test(body) ? undefined : blocksOf(body);
  if (!blocks) return [{ start: bodyStart, end: source.length }];
  const units: Span[] = [];
  let gapStart = 0;
  for (const block of [...blocks, { start: body.length, end: body.length, isComment: false }]) {
    const gap = body.slice(gapStart, block.start);
    const starts =
      gap.includes('@') || gap.includes('<!--')
        ? [0, ...[...gap.matchAll(FRESH_START)].map((match) => match.index + match[0].length)]
        : [];
    starts.forEach((start, index) => {
      const end = starts[index + 1] ?? gap.length;
      if (/@|<!--/.test(gap.slice(start, end))) units.push({ start: gapStart + start, end: gapStart + end });
    });
    if (block.isComment) units.push(block);
    gapStart = block.end;
  }
  return units.map(({ start, end }) => ({ start: start + bodyStart, end: end + bodyStart }));
}

/** A heading, a bullet or a paragraph without any inline mark is all text, and needs no lexer. */
export const isPlainText = (unit: string): boolean =>
  unit.length < 2000 && PLAIN_UNIT.test(unit) && !INLINE_MARK.test(unit.replace(/^\* /, ''));
