// What belongs to a note in MEMORY.md, however the entry is written.
import type { Span, TextEdit } from '../../../base/text';
import type { Outline } from '../../../formats/markdown-outline';
import { type NoteLink, withoutTarget } from '../../../formats/note-links';
import { requireOutline } from '../../../analysis/edits/file-changes';
import { holds } from '../../../analysis/edits/spans';
import { descendants, type IndexNode, isEntry, ownSpan, parseIndex, wordsOf, type Wrapping } from './index-tree';

/** A way from the index to a note, and the words that are left of it without the note. */
export interface Pointer extends Span {
  readonly words: string;
}

/** An entry, or one note's part of it. */
export interface IndexEntry extends Span {
  readonly pointers: readonly Pointer[];
}

export interface Removal {
  /** Those that are about this note. */
  readonly entries: readonly IndexEntry[];
  /** The words of those that are about something else, and lose only their link. */
  readonly mentioning: readonly string[];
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

/** A pointer, and whether it leads to the note that goes. */
interface Mention extends Pointer {
  readonly isOwn: boolean;
}

const SEPARATOR = /[\s,;·•|]*$/;

const leadsItsLine = (source: string, entry: IndexNode, pointer: Pointer): boolean =>
  !/[\p{L}\p{N}]/u.test(source.slice(entry.start, pointer.start));

const hasHook = (source: string, { end }: Pointer): boolean => /^[`*]*(?::| [—–-]) /.test(source.slice(end, end + 6));

/** In `[A](a.md) — x · [B](b.md) — y`, each note has its own part of the entry. */
function ownParts(source: string, span: Span, hooked: readonly Mention[]): Span[] {
  const endBefore = (offset: number): number => span.start + source.slice(span.start, offset).search(SEPARATOR);
  return hooked.flatMap(({ isOwn, start }, index) => {
    const next = hooked[index + 1];
    if (!isOwn) return [];
    return next ? { start, end: next.start } : { start: endBefore(start), end: endBefore(span.end) };
  });
}

/** The sub-entries that lead to other notes take their parent's place. */
function raised(source: string, parent: IndexNode, child: IndexNode): TextEdit[] {
  const indentOf = ({ start, end }: Span): number => source.slice(start, end).search(/\S/);
  const indent = new RegExp(`^[ \\t]{1,${Math.max(1, indentOf(child) - indentOf(parent))}}`, 'gm');
  return [...source.slice(child.start, child.end).matchAll(indent)].map(({ 0: blanks, index }) => ({
    start: child.start + index,
    end: child.start + index + blanks.length,
    text: '',
  }));
}

/** What is left of `span` without `holes`, which are in order. */
function around(span: Span, holes: readonly Span[]): Span[] {
  const starts = [span.start, ...holes.map(({ end }) => end)];
  return starts.map((start, at) => ({ start, end: holes[at]?.start ?? span.end })).filter((it) => it.start < it.end);
}

interface Taken {
  readonly spans: readonly Span[];
  readonly outdents?: readonly TextEdit[];
}

/** An entry is about the first note that it names. */
function takenFrom(source: string, node: IndexNode, mentions: readonly Mention[]): Taken[] {
  const inside = mentions.filter((it) => holds(node, it));
  if (!inside.some(({ isOwn }) => isOwn)) return [];
  const named = isEntry(node) ? inside.filter((it) => holds(ownSpan(node), it)) : [];
  const hooked = named.filter((it) => hasHook(source, it));
  const inChildren = (nodes: readonly IndexNode[]): Taken[] => nodes.flatMap((it) => takenFrom(source, it, inside));
  if (hooked.some(({ isOwn }) => !isOwn))
    return [{ spans: ownParts(source, ownSpan(node), hooked) }, ...inChildren(node.children)];

  const [first] = named;
  const isOurs = first?.isOwn && (node.kind === 'item' || node.kind === 'row' || leadsItsLine(source, node, first));
  if (!isOurs) return inChildren(node.children);
  const staying = node.children.filter((child) => inside.some((it) => !it.isOwn && holds(child, it)));
  const outdents = staying.flatMap((child) => raised(source, node, child));
  return [{ spans: around(node, staying), outdents }, ...inChildren(staying)];
}

/** How to take the links `own` out of an index that also has the links `others`. */
export function removalFromIndex(
  source: string,
  own: readonly NoteLink[],
  others: readonly NoteLink[],
  wrapping?: Wrapping,
): Removal {
  const outline = requireOutline(source);
  const pointers = pointersOf(source, outline, own);
  const mentions = [
    ...pointers.map((it) => ({ ...it, isOwn: true })),
    ...pointersOf(source, outline, others).map((it) => ({ ...it, isOwn: false })),
  ].sort((a, b) => a.start - b.start);
  const tree = parseIndex(source, wrapping);
  const taken = takenFrom(source, tree, mentions);
  const spans = taken.flatMap((it) => it.spans);
  const stays = (part: Span): boolean => !spans.some((span) => holds(span, part));
  const loose = pointers.filter(stays);
  return {
    entries: spans.map((span) => ({ ...span, pointers: pointers.filter((it) => holds(span, it)) })),
    mentioning: descendants(tree)
      .filter((node) => loose.some((it) => holds(ownSpan(node), it)))
      .map((node) => wordsOf(source, node)),
    edits: [
      ...spans.map(({ start, end }) => ({ start, end, text: '' })),
      ...taken.flatMap(({ outdents = [] }) => outdents).filter(stays),
      ...loose.map(({ start, end, words }) => ({ start, end, text: words })),
    ],
  };
}
