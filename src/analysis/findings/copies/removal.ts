// Takes passages out of a file so that what stays still reads as it did.
import { groupBy } from '../../../base/collections';
import { lineAround, type Span } from '../../../base/text';
import type { MemoryDocument } from '../../../formats/memory-document';
import { type Passage, passagesOf } from '../../../formats/passages';
import { holds, wholeLines } from '../../edits/spans';

/** The passages of a section share one `headings` list. */
const sectionsOf = (document: MemoryDocument): Passage[][] => [
  ...groupBy(passagesOf(document) ?? [], ({ headings }) => headings).values(),
];

const indentOf = (source: string, { start }: Passage): number => start - lineAround(source, start).start;

/** A code block, a row, a numbered step and a nested item get their meaning from what is around them. */
const needsContext = (source: string, passage: Passage): boolean =>
  passage.kind === 'code' ||
  passage.kind === 'row' ||
  indentOf(source, passage) > 1 ||
  (passage.kind === 'item' && /\d/.test(source.charAt(passage.start)));

const ENDS_IN_COLON = /[:：]\W*$/;
const REFERS_BACK = /^(?:This|That|These|It|Otherwise)\b|\binstead\b/;

const introduces = (source: string, passage: Passage, next: Passage | undefined): boolean =>
  !!next &&
  (ENDS_IN_COLON.test(passage.text) ||
    REFERS_BACK.test(next.text) ||
    next.kind === 'code' ||
    indentOf(source, next) > 1);

/** Words with a colon promise their whole list. */
function promisedItemsOf(section: readonly Passage[]): Set<Passage> {
  const promised = new Set<Passage>();
  let isPromised = false;
  for (const passage of section) {
    if (passage.kind !== 'item') isPromised = ENDS_IN_COLON.test(passage.text);
    else if (isPromised) promised.add(passage);
  }
  return promised;
}

/** Of the passages that `isSpare` accepts, those that can go: whole sections, and prose that stands by itself. */
export function findRemovable(document: MemoryDocument, isSpare: (passage: Passage) => boolean): Passage[] {
  const { source, mentions } = document;
  const canGo = (passage: Passage): boolean =>
    isSpare(passage) &&
    !source.slice(passage.start, passage.end).includes('<!--') &&
    !mentions.some(({ span, flaw }) => !flaw && holds(passage, span));
  return sectionsOf(document).flatMap((section) => {
    if (section.every(canGo)) return section;
    const promised = promisedItemsOf(section);
    return section.filter(
      (passage, index) =>
        canGo(passage) &&
        !promised.has(passage) &&
        !needsContext(source, passage) &&
        !introduces(source, passage, section[index + 1]),
    );
  });
}

const TABLE_RULE = /[ \t]*\|?[ \t:]*-[-|: \t]*(?:\r?\n|$)/y;
const BLANK_LINES = /(?:[ \t]*\r?\n)*/y;
const NEXT_HEADING = /(#+) |$/y;

function matchAt(pattern: RegExp, source: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(source);
}

const after = (pattern: RegExp, source: string, offset: number): number =>
  offset + (matchAt(pattern, source, offset)?.[0].length ?? 0);

/** The lines of the passages, with neighbours joined into one span. */
function joinLines(source: string, passages: readonly Passage[]): Span[] {
  const spans: Span[] = [];
  for (const passage of passages) {
    const lines = wholeLines(source, passage);
    const end = passage.kind === 'row' ? after(TABLE_RULE, source, lines.end) : lines.end;
    const last = spans.at(-1);
    if (last && after(BLANK_LINES, source, last.end) >= lines.start) spans[spans.length - 1] = { ...last, end };
    else spans.push({ start: lines.start, end });
  }
  return spans;
}

/** With the blank lines that would be left over, and the heading if nothing stays under it. */
function widen(source: string, span: Span): Span {
  const end = after(BLANK_LINES, source, span.end);
  const textBefore = source.slice(0, span.start).trimEnd();
  const lineAbove = wholeLines(source, { start: textBefore.length, end: textBefore.length });
  const depth = /^(#+) /.exec(source.slice(lineAbove.start, lineAbove.end))?.[1]?.length;
  const next = matchAt(NEXT_HEADING, source, end);
  if (depth && next && (next[1]?.length ?? 0) <= depth) return { start: lineAbove.start, end };
  return !textBefore || lineAbove.end < span.start ? { start: span.start, end } : span;
}

/** What to delete for these passages, which come from `findRemovable`. */
export const spansToRemove = ({ source }: MemoryDocument, passages: readonly Passage[]): Span[] =>
  joinLines(source, passages).map((span) => widen(source, span));
