import { applyEdits, BOM, type Span, type TextEdit } from '../../base/text';

export const holds = (outer: Span, inner: Span): boolean => outer.start <= inner.start && inner.end <= outer.end;

/** With the last line's break. A carriage return alone ends a line too. */
export function wholeLines(source: string, { start, end }: Span): Span {
  let first = Math.max(start, Number(source.startsWith(BOM)));
  if (first > 0 && source.startsWith('\r\n', first - 1)) first--;
  while (first > 0 && !`\r\n${BOM}`.includes(source.charAt(first - 1))) first--;
  const rest = /[^\r\n]*(?:\r\n?|\n)?/y;
  rest.lastIndex = end;
  return { start: first, end: end + (rest.exec(source)?.[0].length ?? 0) };
}

/** `span` of the source, with the edits that lie in it. */
export function edited(source: string, span: Span, edits: readonly TextEdit[]): string {
  const inside = edits.filter((edit) => holds(span, edit));
  const shifted = inside.map(({ start, end, text }) => ({ start: start - span.start, end: end - span.start, text }));
  return applyEdits(source.slice(span.start, span.end), shifted);
}
