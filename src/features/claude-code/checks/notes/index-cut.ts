import { fix, type Fix, type Occurrence, where } from '../../../../analysis/findings/finding';
import type { MemoryStore } from '../../../../assistants/claude-code/memory/store';
import { INDEX_BUDGET } from '../../../../assistants/claude-code/names';
import { count } from '../../../../base/display';
import { lineAround, lineEndingOf } from '../../../../base/text';
import type { MemoryDocument } from '../../../../formats/memory-document';
import { findNoteLinks } from '../../../../formats/note-links';
import type { Cut } from '../../../../model/stack';
import type { ClaudeCheck } from '../check';
import { checkedStores } from './stores';

function blankLinesFix(path: string, { source, bodyStart }: MemoryDocument, cut: Cut): Fix[] {
  const edits = [...source.matchAll(/(?<=\n)(?:[ \t]*\r?\n)+/g)]
    .filter(({ index }) => index >= bodyStart && index < cut.offset)
    .map(({ 0: blanks, index }) => ({ start: index, end: index + blanks.length, text: '' }));
  return edits.length ? fix('remove-blank-lines', 'Remove the blank lines', path, source, edits) : [];
}

function lostEntriesFix(path: string, { source, bodyStart }: MemoryDocument, cut: Cut): Fix[] {
  const firstEntry = findNoteLinks(source).find(({ span }) => span.start >= bodyStart);
  const top = lineAround(source, firstEntry?.span.start ?? bodyStart).start;
  if (top >= cut.offset || source[cut.offset - 1] !== '\n') return [];
  const lost = source.slice(cut.offset).replace(/(?<!\n)$/, lineEndingOf(source));
  const title = 'Move the lost entries to the top, so that older ones fall below the cut';
  return fix('move-lost-entries', title, path, source, [
    { start: top, end: top, text: lost },
    { start: cut.offset, end: source.length, text: '' },
  ]);
}

function cutIn({ index, indexPath }: MemoryStore): Occurrence[] {
  if (!index?.cut) return [];
  const { document, cut, lines } = index;
  const isCutByLines = lines - cut.lines === INDEX_BUDGET.lines;
  const budget = isCutByLines ? count(INDEX_BUDGET.lines, 'line') : count(INDEX_BUDGET.characters, 'character');
  const lost = cut.lines ? count(cut.lines, 'line') : count(cut.characters, 'character');
  return [
    {
      ...where(indexPath, document, { start: cut.offset, end: lineAround(document.source, cut.offset).end }),
      about: '',
      message: `Claude Code stops here, at ${budget}, and never loads the last ${lost}.`,
      // Neither drops an entry: that choice is the user's.
      fixes: () => [...blankLinesFix(indexPath, document, cut), ...lostEntriesFix(indexPath, document, cut)],
    },
  ];
}

export const indexCut: ClaudeCheck = {
  code: 'index-cut',
  grade: 'warning',
  summary: 'The end of MEMORY.md never loads.',
  help: 'MEMORY.md is past 200 lines or 25,000 characters, and its end never loads. Fixes remove blank lines, or move the lost entries to the top. Neither drops an entry.',
  fixes: [
    { id: 'remove-blank-lines', safe: false, summary: 'Removes blank lines.' },
    { id: 'move-lost-entries', safe: false, summary: 'Moves the lost entries to the top.' },
  ],
  find: async (input) => (await checkedStores(input)).flatMap(cutIn),
};
