// What belongs to a note in MEMORY.md, however the entry is written.
import { uniqueBy } from '../../../base/collections';
import type { Span, TextEdit } from '../../../base/text';
import type { Outline } from '../../../formats/markdown-outline';
import { type NoteLink, withoutTarget } from '../../../formats/note-links';
import { requireOutline } from '../../../analysis/edits/file-changes';
import { holds, wholeLines } from '../../../analysis/edits/spans';

/** A way from the index to a note, and the words that are left of it without the note. */
export interface Pointer extends Span {
  readonly words: string;
}

/** Whole lines. */
export interface IndexEntry extends Span {
  readonly pointers: readonly Pointer[];
}

export interface Removal {
  /** Those that are about this note alone. */
  readonly entries: readonly IndexEntry[];
  /** Take the entries out, and leave only the words of the other pointers. */
  readonly edits: readonly TextEdit[];
}

/** A link definition also stands for the links that use its label. */
function pointersOf(source: string, outline: Outline, links: readonly NoteLink[]): Pointer[] {
  return links.flatMap((link) => {
    const definition = outline.links.find((it) => it.kind === 'definition' && holds(it, link.span));
    if (!definition) return [{ ...link.span, words: withoutTarget(source, link) }];
    const uses = outline.links.filter(({ kind, label }) => kind === 'reference' && label === definition.label);
    return [
      { start: definition.start, end: definition.end, words: '' },
      ...uses.map(({ start, end }) => ({ start, end, words: source.slice(start + 1, source.indexOf(']', start)) })),
    ];
  });
}

/** The stretches that may be the entry of `pointer`, the largest first. */
function possibleEntries(source: string, { listItems }: Outline, pointer: Pointer): Span[] {
  const line = wholeLines(source, pointer);
  const item = listItems.findLast((it) => holds(it, pointer));
  if (!item) {
    const leadsItsLine = /^(?:\|.*|[^\p{L}\p{N}#]*)$/u.test(source.slice(line.start, pointer.start));
    return leadsItsLine ? [line] : [];
  }
  const whole = wholeLines(source, item);
  const firstInner = listItems.find((it) => it !== item && holds(item, it));
  if (firstInner) return [whole, { start: whole.start, end: wholeLines(source, firstInner).start }];
  // An unindented line that follows belongs to the item for the parser, but may be an entry of its own.
  if (line.start !== whole.start || !/\S/.test(source.charAt(line.end))) return [whole];
  // Only a line that goes on in lower case is taken for the rest of a wrapped entry.
  return /\p{Ll}/u.test(source.charAt(line.end)) ? [whole, line] : [line];
}

/** How to take the links `own` out of an index that also has the links `others`. */
export function removalFromIndex(source: string, own: readonly NoteLink[], others: readonly NoteLink[]): Removal {
  const outline = requireOutline(source);
  const pointers = pointersOf(source, outline, own);
  const foreign = pointersOf(source, outline, others);
  const isOnlyOurs = (span: Span): boolean => !foreign.some((it) => holds(span, it));
  const found = pointers.flatMap(
    (pointer) => possibleEntries(source, outline, pointer).find((it) => holds(it, pointer) && isOnlyOurs(it)) ?? [],
  );
  const distinct = uniqueBy(found, ({ start, end }) => `${start} ${end}`);
  const entries = distinct
    .filter((span) => !distinct.some((outer) => outer !== span && holds(outer, span)))
    .map((span) => ({ ...span, pointers: pointers.filter((it) => holds(span, it)) }));
  const loose = pointers.filter((pointer) => !entries.some((entry) => holds(entry, pointer)));
  return {
    entries,
    edits: [
      ...entries.map(({ start, end }) => ({ start, end, text: '' })),
      ...loose.map(({ start, end, words }) => ({ start, end, text: words })),
    ],
  };
}
