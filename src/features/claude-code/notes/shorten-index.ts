// Brings an index under its limit by moving the detail of its longest entries into their notes.
import { appendTo, editOf } from '../../../analysis/edits/file-changes';
import { edited, holds } from '../../../analysis/edits/spans';
import type { MemoryStore, Note } from '../../../assistants/claude-code/memory/store';
import { INDEX_BUDGET, MADE_UP_LINE_LENGTH } from '../../../assistants/claude-code/names';
import { groupBy } from '../../../base/collections';
import { count } from '../../../base/display';
import { applyEdits, countLines, type TextEdit } from '../../../base/text';
import { parseOutline } from '../../../formats/markdown-outline';
import { type NoteLink, withoutTarget } from '../../../formats/note-links';
import type { Draft } from '../../../model/plan';
import type { Disk } from '../../../workspace/disk';
import { descendants, type IndexNode, ownSpan, parseIndex } from './index-tree';
import { cutOfIndex } from './notes';
import { linksToNotes } from './relink';

/** An index that just fits would be cut again by the next note. */
const SHARE_TO_FILL = 0.9;

interface Shortening extends TextEdit {
  readonly note: Note;
  /** The whole entry, as it goes into the note. */
  readonly detail: string;
  readonly savedCharacters: number;
  readonly savedLines: number;
}

/** Whole words, and no half of a code span. */
function startOfHook(hook: string, room: number): string {
  const words = hook.length > room ? hook.slice(0, Math.max(0, room)).replace(/\s*\S*$/, '') : hook;
  const isInCode = words.split('`').length % 2 === 0;
  return (isInCode ? words.slice(0, words.lastIndexOf('`')) : words).trimEnd();
}

function shorten(source: string, node: IndexNode, link: NoteLink, note: Note): Shortening {
  const whole = source.slice(node.start, node.end).trimEnd();
  const span = { start: node.start, end: node.start + whole.length };
  const head = source.slice(node.start, link.span.end);
  const hook = source.slice(link.span.end, ownSpan(node).end).replace(/\s+/g, ' ').trimEnd();
  const closingMarks = /^[`*_]*/.exec(hook)?.[0] ?? '';
  const kept =
    head + closingMarks + startOfHook(hook.slice(closingMarks.length), MADE_UP_LINE_LENGTH - head.length - 2);
  const text = kept === head + hook && !node.children.length ? kept : `${kept} …`;
  const detail = edited(source, span, [{ ...link.span, text: withoutTarget(source, link) }]);
  const indent = new RegExp(`^[ \\t]{0,${detail.search(/\S/)}}`, 'gm');
  return {
    ...span,
    text,
    note,
    detail: detail.replace(indent, ''),
    savedCharacters: whole.length - text.length,
    savedLines: countLines(whole) - countLines(text),
  };
}

/** A note that is not UTF-8 would be damaged, and one behind a link may be another project's too. */
const takesText = ({ source, isLink }: Note): boolean => source !== undefined && !isLink && !/[\0\uFFFD]/.test(source);

/** Only of items with one link, on their first line: a second link may be the only way to another note. */
function findShortenings(disk: Disk, store: MemoryStore, source: string): Shortening[] {
  const links = linksToNotes(disk, store, { path: store.indexPath, source });
  return descendants(parseIndex(source)).flatMap((node) => {
    const [only, ...others] = node.kind === 'item' ? links.filter(({ link }) => holds(node, link.span)) : [];
    if (!only || others.length || !takesText(only.note)) return [];
    const isOnFirstLine = !/[\r\n]/.test(source.slice(node.start, only.link.span.end));
    return isOnFirstLine ? shorten(source, node, only.link, only.note) : [];
  });
}

/** The longest first, until the index has room. */
function chooseEnough(all: readonly Shortening[], size: { lines: number; characters: number }): Shortening[] {
  const excessOf = (measure: keyof typeof size): number =>
    size[measure] > INDEX_BUDGET[measure] ? size[measure] - INDEX_BUDGET[measure] * SHARE_TO_FILL : 0;
  let [lines, characters] = [excessOf('lines'), excessOf('characters')];
  const chosen: Shortening[] = [];
  for (const it of all.toSorted((a, b) => b.savedCharacters - a.savedCharacters)) {
    const helps = (lines > 0 && it.savedLines > 0) || (characters > 0 && it.savedCharacters > 0);
    if (!helps) continue;
    chosen.push(it);
    lines -= it.savedLines;
    characters -= it.savedCharacters;
  }
  return chosen;
}

/** Undefined if the index is whole, or no more of it would load. */
export async function planShortenIndex(disk: Disk, store: MemoryStore): Promise<Draft | undefined> {
  const { index, indexPath } = store;
  if (!index?.cut || !parseOutline(index.document.source)) return undefined;
  const { source } = index.document;
  const chosen = chooseEnough(findShortenings(disk, store, source), index).sort((a, b) => a.start - b.start);
  const cut = await cutOfIndex(store, applyEdits(source, chosen));
  if (cut && cut.lines >= index.cut.lines) return undefined;
  const additions = [...groupBy(chosen, ({ note }) => note)].map(([{ path, source: before = '' }, own]) => {
    const section = ['## From the index', ...own.map(({ detail }) => detail)].join('\n\n');
    return { path, before, after: appendTo(before, section, true) };
  });
  const moved = chosen.map(({ start, end }) => ({ path: indexPath, span: { start, end } }));
  return {
    title: `Shorten ${chosen.length === 1 ? '1 entry' : `${chosen.length} entries`} of MEMORY.md`,
    changes: [...additions, editOf(indexPath, source, chosen)],
    remarks: [cut ? `MEMORY.md still loses ${count(cut.lines, 'line')}.` : 'All of MEMORY.md loads now.'],
    intent: { mayChange: [indexPath], rewords: moved, refiles: moved, redirects: moved },
  };
}
