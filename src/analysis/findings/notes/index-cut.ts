import type { MemoryStore } from '../../../assistants/claude-code/memory/store';
import { INDEX_BUDGET } from '../../../assistants/claude-code/names';
import { lineAround, lineEndingOf } from '../../../base/text';
import { findNoteLinks } from '../../../formats/note-links';
import { type Check, type Fix, fix, type Occurrence, where } from '../finding';
import { checkedStores } from './stores';

/** Neither fix drops an entry: that choice is the user's. */
function cutFixes(path: string, source: string, bodyStart: number, cutAt: number): Fix[] {
  const blanks = [...source.matchAll(/(?<=\n)(?:[ \t]*\r?\n)+/g)].filter(
    ({ index }) => index >= bodyStart && index < cutAt,
  );
  const firstEntry = findNoteLinks(source).find(({ span }) => span.start >= bodyStart);
  const top = lineAround(source, firstEntry?.span.start ?? bodyStart).start;
  const lost = source.slice(cutAt).replace(/(?<!\n)$/, lineEndingOf(source));
  return [
    ...(blanks.length
      ? fix(
          'remove-blank-lines',
          'Remove the blank lines',
          path,
          source,
          blanks.map((match) => ({ start: match.index, end: match.index + match[0].length, text: '' })),
        )
      : []),
    ...(top < cutAt && source[cutAt - 1] === '\n'
      ? fix(
          'move-lost-entries',
          'Move the lost entries to the top, so that older ones fall below the cut',
          path,
          source,
          [
            { start: top, end: top, text: lost },
            { start: cutAt, end: source.length, text: '' },
          ],
        )
      : []),
  ];
}

function cutIn({ index, indexPath }: MemoryStore): Occurrence[] {
  if (!index?.cut) return [];
  const { document, cut, lines } = index;
  const budget =
    lines - cut.lines === INDEX_BUDGET.lines ? `${INDEX_BUDGET.lines} lines` : `${INDEX_BUDGET.characters} characters`;
  return [
    {
      ...where(indexPath, document, { start: cut.offset, end: lineAround(document.source, cut.offset).end }),

      message: `Claude Code stops here, at ${budget}: the last ${cut.lines ? `${cut.lines} lines` : `${cut.characters} characters`} never load.`,
      fixes: () => cutFixes(indexPath, document.source, document.bodyStart, cut.offset),
    },
  ];
}

export const indexCut: Check = {
  code: 'index-cut',
  grade: 'warning',
  summary: 'The end of MEMORY.md never loads.',
  help: 'MEMORY.md is past 200 lines or 25,000 characters, and its end never loads. Fixes remove blank lines, or move the lost entries to the top. Neither drops an entry.',
  fixes: [
    { id: 'remove-blank-lines', safe: false, summary: 'Removes blank lines.' },
    { id: 'move-lost-entries', safe: false, summary: 'Moves the lost entries to the top.' },
  ],
  find: async (subject) => (await checkedStores(subject)).flatMap(cutIn),
};
