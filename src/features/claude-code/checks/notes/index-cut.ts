import { fix, type Fix, type Occurrence, where } from '../../../../analysis/findings/finding';
import type { MemoryStore } from '../../../../assistants/claude-code/memory/store';
import { INDEX_BUDGET } from '../../../../assistants/claude-code/names';
import { count, listed, shortened } from '../../../../base/display';
import { applyEdits, lineAround } from '../../../../base/text';
import { parseOutline } from '../../../../formats/markdown-outline';
import type { MemoryDocument } from '../../../../formats/memory-document';
import type { Cut } from '../../../../model/stack';
import { entriesBelow, withLostEntriesFirst } from '../../notes/index-order';
import { cutOfIndex } from '../../notes/notes';
import type { ClaudeCheck } from '../check';
import { checkedStores } from './stores';

const NAMED_ENTRIES = 10;
const QUOTED_OF_AN_ENTRY = 60;

const lostPart = (cut: Cut): string => (cut.lines ? count(cut.lines, 'line') : count(cut.characters, 'character'));

async function blankLinesFix(store: MemoryStore, { source, bodyStart }: MemoryDocument, cut: Cut): Promise<Fix[]> {
  const edits = [...source.matchAll(/(?<=\n)(?:[ \t]*\r?\n)+/g)]
    .filter(({ index }) => index >= bodyStart && index < cut.offset)
    .map(({ 0: blanks, index }) => ({ start: index, end: index + blanks.length, text: '' }));
  if (!edits.length) return [];
  const rest = await cutOfIndex(store, applyEdits(source, edits));
  const remarks = rest
    ? [`That is not enough: the last ${lostPart(rest)} would still not load. Shorten the index.`]
    : [];
  const fixes = fix('remove-blank-lines', 'Remove the blank lines', store.indexPath, source, edits);
  return fixes.map((it) => ({ ...it, remarks }));
}

async function lostEntriesFix(store: MemoryStore, before: string, cut: Cut): Promise<Fix[]> {
  const after = parseOutline(before) && withLostEntriesFirst(before, cut.offset);
  if (!after) return [];
  const lost = entriesBelow(after, (await cutOfIndex(store, after))?.offset ?? after.length);
  const named = lost.slice(0, NAMED_ENTRIES).map((words) => `"${shortened(words, QUOTED_OF_AN_ENTRY)}"`);
  const more = lost.length > named.length ? [`${lost.length - named.length} more`] : [];
  return [
    {
      id: 'move-lost-entries',
      title: 'Move the lost entries to the top, so that older ones fall below the cut',
      changes: [{ path: store.indexPath, before, after }],
      remarks: lost.length ? [`Below the cut in their place: ${listed([...named, ...more])}.`] : [],
      intent: { mayChange: [store.indexPath] },
    },
  ];
}

function cutIn(store: MemoryStore): Occurrence[] {
  const { index, indexPath } = store;
  if (!index?.cut) return [];
  const { document, cut, lines } = index;
  const isCutByLines = lines - cut.lines === INDEX_BUDGET.lines;
  const budget = isCutByLines ? count(INDEX_BUDGET.lines, 'line') : count(INDEX_BUDGET.characters, 'character');
  return [
    {
      ...where(indexPath, document, { start: cut.offset, end: lineAround(document.source, cut.offset).end }),
      about: '',
      message: `Claude Code stops here, at ${budget}, and never loads the last ${lostPart(cut)}.`,
      // Neither drops an entry: that choice is the user's.
      fixes: async () => [
        ...(await blankLinesFix(store, document, cut)),
        ...(await lostEntriesFix(store, document.source, cut)),
      ],
    },
  ];
}

export const indexCut: ClaudeCheck = {
  code: 'index-cut',
  grade: 'warning',
  summary: 'The end of MEMORY.md never loads.',
  help: 'Claude Code loads only the first 200 lines or 25,000 characters. Neither fix drops an entry.',
  fixes: [
    { id: 'remove-blank-lines', safe: false, summary: 'Removes blank lines.' },
    { id: 'move-lost-entries', safe: false, summary: 'Moves the lost entries to the top.' },
  ],
  find: async (input) => (await checkedStores(input)).flatMap(cutIn),
};
