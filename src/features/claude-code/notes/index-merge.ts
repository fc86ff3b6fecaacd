// Adds the entries of one index to another, each under its own headings.
import { withoutNewFrontMatter } from '../../../analysis/edits/file-changes';
import { getOrMake } from '../../../base/collections';
import { applyEdits, lineEndingOf, type TextEdit, withLineEnding, withoutBom } from '../../../base/text';
import { type IndexNode, isEntry, parseIndex, withLastBreak, wordsOf } from './index-tree';

interface Merge {
  readonly ours: string;
  readonly theirs: string;
  /** Given the whole text of one of their entries. */
  readonly isWanted: (entry: string) => boolean;
}

/** A single top heading such as `# Memory index`, which says nothing about the entries under it. */
function titleOf(source: string, { children }: IndexNode): IndexNode | undefined {
  const [only] = children;
  const isTitle = children.length === 1 && only?.level === 1 && /memory|index|notes/i.test(wordsOf(source, only));
  return isTitle ? only : undefined;
}

/** A blank line, if the node has one above it. */
const gapAbove = (source: string, { start }: IndexNode): string =>
  /\n[ \t]*\n$/.test(withLineEnding(source.slice(Math.max(0, start - 80), start), '\n')) ? '\n' : '';

/** One of their nodes, without the entries that are not wanted. Empty if nothing is left of it. */
function wantedText(merge: Merge, node: IndexNode): string {
  const { theirs, isWanted } = merge;
  const [first] = node.children;
  const text = theirs.slice(node.start, node.end);
  if (isEntry(node) || !first) return isWanted(text) ? text : '';
  const inner = joined(merge, node.children);
  return inner && theirs.slice(node.start, first.start) + inner.replace(/^\n/, '');
}

/** Their nodes, one after the other. Text that would run into the entry above gets a blank line. */
function joined(merge: Merge, nodes: readonly IndexNode[]): string {
  let text = '';
  let end: number | undefined;
  for (const node of nodes) {
    const wanted = wantedText(merge, node);
    if (!wanted) continue;
    const standsAlone = node.start === end || node.kind === 'item' || (node.kind === 'row' && !node.children.length);
    text += (standsAlone ? gapAbove(merge.theirs, node) : '\n') + wanted;
    end = node.end;
  }
  return text;
}

/** The end of the last line after which a node of that level is a child of `parent`, and of nothing else in it. */
function placeIn(source: string, parent: IndexNode, level: number): number {
  const above = parent.children.findLast((child) => child.level >= level);
  if (above) return above.end;
  const [first] = parent.children;
  if (!first) return parent.end;
  const heading = /^[^]*\S[^\r\n]*(?:\r\n?|\n)/.exec(source.slice(parent.start, first.start));
  return parent.start + (heading?.[0].length ?? 0);
}

function insertions(merge: Merge, into: IndexNode, from: IndexNode): TextEdit[] {
  const keyOf = (source: string, node: IndexNode): string => `${node.level} ${wordsOf(source, node)}`;
  const present = new Map(into.children.map((child) => [keyOf(merge.ours, child), child]));
  const inner: TextEdit[] = [];
  const added = new Map<number, IndexNode[]>();
  for (const child of from.children) {
    const twin = present.get(keyOf(merge.theirs, child));
    if (twin) inner.push(...insertions(merge, twin, child));
    else getOrMake(added, placeIn(merge.ours, into, child.level), () => []).push(child);
  }
  const own = [...added].map(([at, nodes]) => {
    const text = joined(merge, nodes);
    return { start: at, end: at, text: into.level === 0 && at === into.start ? text.replace(/^\n/, '') : text };
  });
  return [...inner, ...own.filter(({ text }) => text)];
}

/** `ours`, with the entries of `theirs` that it does not have under the same headings. */
export function mergeIndexes(ours: string, theirs: string, isWanted: Merge['isWanted'] = () => true): string {
  const merge = { ours: withLastBreak(ours), theirs: withLastBreak(withoutBom(theirs)), isWanted };
  const [into, from] = [parseIndex(merge.ours), parseIndex(merge.theirs)];
  const title = titleOf(merge.ours, into);
  const edits = title ? insertions(merge, title, titleOf(merge.theirs, from) ?? from) : insertions(merge, into, from);
  if (!edits.length) return ours;
  const inOurEnding = edits.map((edit) => ({ ...edit, text: withLineEnding(edit.text, lineEndingOf(ours)) }));
  return withoutNewFrontMatter(ours, applyEdits(merge.ours, inOurEnding));
}
