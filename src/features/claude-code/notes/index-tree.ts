// An index (MEMORY.md) as a tree of sections and entries. Nodes are spans of whole lines, so an edit keeps all other bytes.
import { requireOutline } from '../../../analysis/edits/file-changes';
import { wholeLines } from '../../../analysis/edits/spans';
import { BOM, lineEndingOf, type Span } from '../../../base/text';
import { findFrontMatter } from '../../../formats/front-matter';
import type { Outline } from '../../../formats/markdown-outline';

/** From its first line to the last line of all that stands under it. */
export interface IndexNode extends Span {
  /** All but a section are entries. A `block` is code or a comment. The head of a table holds its rows. */
  readonly kind: 'section' | 'item' | 'paragraph' | 'row' | 'block';
  /** Of a section's heading; 0 for the whole index. An entry lies deeper than any heading. */
  readonly level: number;
  /** A section's entries come before its sections. */
  readonly children: readonly IndexNode[];
}

/**
 * An unindented line after an unfinished sentence is `likely` the rest of a wrapped entry, but may be a fact of its own.
 * It is `certain` only where the words show it, as after a comma.
 */
export type Wrapping = 'likely' | 'certain';

const ENTRY_LEVEL = 7;
const STARTS_WITH_LINK = /^[^\p{L}\p{N}]*(?:\[|[^\s[]+\.md\b)/u;
const HAS_LINK = /\.md\b|\]\]|\]\[/;
const BREAKS_OFF = /(?:[,;:(—–-]|\s(?:an?|the|and|or|of|to|by|for|from|via|with))$/;
const TABLE_DASHES = /^\|[ \t|:-]+$/m;
const ENDS_SENTENCE = /[.!?。]['"*_)]*$/;

/** A node that is still being read. */
interface OpenNode extends IndexNode {
  end: number;
  readonly children: OpenNode[];
  /** Where its Markdown block ends, if the outline knows. */
  readonly limit?: number;
}

type Opening = Pick<OpenNode, 'kind' | 'level' | 'limit'>;

/** By the start of their first line. */
function openingsIn(source: string, { sections, fences, listItems }: Outline): Map<number, Opening> {
  const comments = [...source.matchAll(/^<!--[^]*?(?:-->|(?![^]))/gm)]
    .map(({ 0: text, index }) => ({ start: index, end: index + text.length }))
    .filter(({ start }) => !fences.some((fence) => fence.start < start && start < fence.end));
  const opening = (span: Span, kind: IndexNode['kind'], level = ENTRY_LEVEL): [number, Opening] => [
    wholeLines(source, span).start,
    { kind, level, limit: span.end },
  ];
  return new Map([
    ...[...comments, ...fences].map((span) => opening(span, 'block')),
    ...listItems.toReversed().map((span) => opening(span, 'item')),
    ...sections.map(({ heading, level }) => opening(heading, 'section', level)),
  ]);
}

function goesOn(source: string, entry: OpenNode, line: Span, wrapping: Wrapping): boolean {
  const text = source.slice(line.start, line.end);
  const above = source.slice(entry.start, entry.end).trimEnd();
  if (entry.kind === 'item' && /^[\s>]/.test(text)) return true;
  if (entry.kind === 'row' || text.startsWith('|') || entry.end !== line.start) return false;
  if (STARTS_WITH_LINK.test(text)) return entry.kind === 'item' && !HAS_LINK.test(above);
  if (/^[\s\p{Ll}]/u.test(text) || BREAKS_OFF.test(above)) return true;
  return wrapping === 'likely' && !ENDS_SENTENCE.test(above);
}

/** Where a line belongs: it is the rest of `node`, or else it opens a child of `node`. */
interface Placing {
  readonly node: OpenNode | undefined;
  readonly opens?: Opening;
}

/** `head` is the first row of the table so far. It takes the line of dashes, and then holds the other rows. */
function placeRow(source: string, row: string, head: OpenNode | undefined, section: OpenNode | undefined): Placing {
  if (head && !head.children.length && TABLE_DASHES.test(row)) return { node: head };
  const holdsRows = head && TABLE_DASHES.test(source.slice(head.start, head.end));
  return { node: holdsRows ? head : section, opens: { kind: 'row', level: ENTRY_LEVEL } };
}

/** `open` runs from the whole index down to the node of the line above. */
function placeLine(source: string, open: OpenNode[], line: Span, opens: Opening | undefined, wrap: Wrapping): Placing {
  const within = open.findLast(({ limit = 0 }) => line.start < limit);
  if (within && within.kind !== 'item') return { node: within };
  const section = open.findLast(({ level }) => level < (opens?.level ?? ENTRY_LEVEL));
  if (opens) return { node: within ?? section, opens };

  const last = open.at(-1);
  const entry = within ?? (last?.kind === 'paragraph' ? last : undefined);
  if (entry && goesOn(source, entry, line, wrap)) return { node: entry };
  const text = source.slice(line.start, line.end);
  if (!text.startsWith('|')) return { node: section, opens: { kind: 'paragraph', level: ENTRY_LEVEL } };
  const head = open.find(({ kind, end }) => kind === 'row' && end === line.start);
  return placeRow(source, text, head, section);
}

export function parseIndex(source: string, wrapping: Wrapping = 'certain'): IndexNode {
  const openings = openingsIn(source, requireOutline(source));
  const start = findFrontMatter(source)?.bodyStart ?? Number(source.startsWith(BOM));
  const root: OpenNode = { kind: 'section', level: 0, start, end: start, children: [] };
  let open = [root];
  for (const { 0: text, index } of source.slice(start).matchAll(/[^\r\n]+(?:\r\n?|\n)?/g)) {
    if (!text.trim()) continue;
    const line = { start: start + index, end: start + index + text.length };
    const { node = root, opens } = placeLine(source, open, line, openings.get(line.start), wrapping);
    open = open.slice(0, open.indexOf(node) + 1);
    if (opens) {
      const child = { ...opens, ...line, children: [] };
      node.children.push(child);
      open.push(child);
    }
    for (const holder of open) holder.end = line.end;
  }
  return root;
}

/** So that the last node can move, or be followed, like any other. */
export const withLastBreak = (text: string): string => (/[^\r\n\uFEFF]$/.test(text) ? text + lineEndingOf(text) : text);

export const isEntry = ({ kind }: IndexNode): boolean => kind !== 'section';

/** All that stands under `node`, in source order. */
export const descendants = ({ children }: IndexNode): IndexNode[] =>
  children.flatMap((child) => [child, ...descendants(child)]);

/** A section's heading, or an entry up to its first sub-entry. */
export const ownSpan = ({ start, end, children }: IndexNode): Span => ({ start, end: children[0]?.start ?? end });

/** What a node itself says, on one line and without its list mark. */
export function wordsOf(source: string, node: IndexNode): string {
  const { start, end } = ownSpan(node);
  return source
    .slice(start, end)
    .replace(/^\s*(?:[-*+]|\d+[.)])\s+/, '')
    .replace(/\s+/g, ' ')
    .trim();
}
