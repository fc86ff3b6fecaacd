// Brings the entries below an index's cut to its top, each under its own headings.
import { edited } from '../../../analysis/edits/spans';
import { applyEdits } from '../../../base/text';
import { descendants, type IndexNode, isEntry, ownSpan, parseIndex, withLastBreak, wordsOf } from './index-tree';

/** Those below the cut, then the one that the cut runs through, then the rest. */
const lostFirst = (nodes: readonly IndexNode[], cut: number): IndexNode[] => [
  ...nodes.filter(({ start }) => start >= cut),
  ...nodes.filter(({ start, end }) => start < cut && cut < end),
  ...nodes.filter(({ end }) => end <= cut),
];

/** The sentences that open a section stay at its top. */
function movableChildren(source: string, { children }: IndexNode, cut: number): readonly IndexNode[] {
  const isIntroduction = (node: IndexNode): boolean =>
    node.kind === 'paragraph' && node.end <= cut && !/\.md\b|\]\]/.test(wordsOf(source, node));
  const firstMovable = children.findIndex((child) => !isIntroduction(child));
  return children.slice(Math.max(0, firstMovable));
}

function reordered(source: string, node: IndexNode, cut: number): string {
  if (node.start >= cut || node.end <= cut) return source.slice(node.start, node.end);
  const slots = movableChildren(source, node, cut);
  const order = lostFirst(slots, cut);
  const { start, end } = ownSpan(node);
  const edits = order.map((child, index) => {
    const above = order[index - 1];
    // An entry that now follows a subsection needs its own heading again.
    const heading = above && !isEntry(above) && isEntry(child) ? source.slice(start, end) : '';
    const slot = slots[index] ?? child;
    return { start: slot.start, end: slot.end, text: heading + reordered(source, child, cut) };
  });
  return edited(source, node, edits);
}

/** Each entry with all that it stands under. */
function filedEntries(source: string, node: IndexNode, above = ''): string[] {
  return node.children.flatMap((child) => {
    const place = `${above}\n${wordsOf(source, child)}`;
    return [...(isEntry(child) ? [place] : []), ...filedEntries(source, child, place)];
  });
}

const filing = (source: string): string => filedEntries(source, parseIndex(source, 'likely')).sort().join('\0');

/** Undefined if nothing would move, or an entry would come under another heading, as one that has none would. */
export function withLostEntriesFirst(index: string, cut: number): string | undefined {
  const source = withLastBreak(index);
  const root = parseIndex(source, 'likely');
  const moved = applyEdits(source, [{ start: root.start, end: root.end, text: reordered(source, root, cut) }]);
  return moved !== source && filing(moved) === filing(source) ? moved : undefined;
}

/** The words of each entry that does not load whole. */
export const entriesBelow = (source: string, cut: number): string[] =>
  descendants(parseIndex(source, 'likely'))
    .filter((node) => isEntry(node) && ownSpan(node).end > cut)
    .map((node) => wordsOf(source, node));
