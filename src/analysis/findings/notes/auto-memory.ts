import { linkedPaths, loadStores, type MemoryStore } from '../../../assistants/claude-code/memory/store';
import { INDEX_BUDGET } from '../../../assistants/claude-code/names';
import { lineAround, lineEndingOf } from '../../../base/text';
import { findNoteLinks } from '../../../formats/note-links';
import type { Plan } from '../../../model/plan';
import type { Disk } from '../../../workspace/disk';
import { addToIndex, indexLine, linkTarget, unlink } from '../../edits/notes';
import { type Check, type Finding, firstLine, fix, where } from '../finding';

/** Neither fix drops an entry: that choice is the user's. */
function cutFixes(path: string, source: string, bodyStart: number, cutAt: number): Plan[] {
  const blanks = [...source.matchAll(/(?<=\n)(?:[ \t]*\r?\n)+/g)].filter(
    ({ index }) => index >= bodyStart && index < cutAt,
  );
  const firstEntry = findNoteLinks(source).find(({ span }) => span.start >= bodyStart);
  const top = lineAround(source, firstEntry?.span.start ?? bodyStart).start;
  const lost = source.slice(cutAt).replace(/(?<!\n)$/, lineEndingOf(source));
  return [
    ...(blanks.length
      ? fix(
          'Remove the blank lines',
          path,
          source,
          blanks.map((match) => ({ start: match.index, end: match.index + match[0].length, text: '' })),
        )
      : []),
    ...(top < cutAt && source[cutAt - 1] === '\n'
      ? fix('Move the lost entries to the top, so that older ones fall below the cut', path, source, [
          { start: top, end: top, text: lost },
          { start: cutAt, end: source.length, text: '' },
        ])
      : []),
  ];
}

function indexCut({ index, indexPath }: MemoryStore): Finding[] {
  if (!index?.cut) return [];
  const { document, cut, lines } = index;
  const budget =
    lines - cut.lines === INDEX_BUDGET.lines ? `${INDEX_BUDGET.lines} lines` : `${INDEX_BUDGET.characters} characters`;
  return [
    {
      ...where(indexPath, document, { start: cut.offset, end: lineAround(document.source, cut.offset).end }),
      code: 'index-cut',
      severity: 'warning',
      message: `Claude Code stops here, at ${budget}: the last ${cut.lines ? `${cut.lines} lines` : `${cut.characters} characters`} never load.`,
      fixes: () => cutFixes(indexPath, document.source, document.bodyStart, cut.offset),
    },
  ];
}

function unindexedNotes(disk: Disk, store: MemoryStore): Finding[] {
  // Without a MEMORY.md, Claude Code lists the main notes by itself.
  return store.notes
    .filter(({ reach }) => reach === 'unlisted' && (store.index ?? store.agent))
    .map((note) => ({
      ...firstLine(note.path, note.source),
      code: 'note-not-indexed',
      severity: 'warning',
      message: 'Nothing in MEMORY.md leads to this note, so Claude does not know that it exists.',
      fixes: async () => [{ title: 'Add it to MEMORY.md', ...(await addToIndex(disk, store, [indexLine(note)])) }],
    }));
}

async function brokenLinks(disk: Disk, { index, indexPath, notes }: MemoryStore): Promise<Finding[]> {
  const findings: Finding[] = [];
  if (!index) return findings;
  const { source, removed } = index.document;
  const loosely = (name: string): string => name.replace(/^.*\/|\.md$|[-_ ]/g, '').toLowerCase();
  for (const link of findNoteLinks(source)) {
    if (
      link.kind === 'name' ||
      link.target.startsWith('~') ||
      removed.some(({ start, end }) => start <= link.span.start && link.span.start < end)
    )
      continue;
    if ((await Promise.all(linkedPaths(disk, indexPath, link).map((path) => disk.exists(path)))).includes(true))
      continue;
    const meant = notes.find(({ stem, name = stem }) => [stem, name].map(loosely).includes(loosely(link.target)));
    findings.push({
      ...where(indexPath, index.document, link.targetSpan),
      code: 'index-link-broken',
      severity: 'warning',
      message: `There is no ${link.target}, so Claude gets this line and cannot open the note.`,
      fixes: () => [
        ...(meant
          ? fix(`Link to ${meant.relative}`, indexPath, source, [
              { ...link.targetSpan, text: linkTarget(meant.relative) },
            ])
          : []),
        ...fix('Remove the entry', indexPath, source, [unlink(link, source, true)]),
      ],
    });
  }
  return findings;
}

export const autoMemory: Check = async ({ launch }) => {
  const findings: Finding[] = [];
  for (const store of launch.autoMemory.enabled ? await loadStores(launch) : []) {
    findings.push(
      ...indexCut(store),
      ...unindexedNotes(launch.disk, store),
      ...(await brokenLinks(launch.disk, store)),
    );
  }
  return findings;
};
