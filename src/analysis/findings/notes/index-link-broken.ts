import { linkedPaths, type MemoryStore } from '../../../assistants/claude-code/memory/store';
import { findNoteLinks } from '../../../formats/note-links';
import type { Disk } from '../../../workspace/disk';
import { linkTarget, unlink } from '../../edits/notes';
import { type Check, fix, type Occurrence, where } from '../finding';
import { checkedStores } from './stores';

async function brokenLinks(disk: Disk, { index, indexPath, notes }: MemoryStore): Promise<Occurrence[]> {
  const findings: Occurrence[] = [];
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

      message: `There is no ${link.target}, so Claude gets this line and cannot open the note.`,
      fixes: () => [
        ...(meant
          ? fix('relink', `Link to ${meant.relative}`, indexPath, source, [
              { ...link.targetSpan, text: linkTarget(meant.relative) },
            ])
          : []),
        ...fix('remove-entry', 'Remove the entry', indexPath, source, [unlink(link, source, true)]),
      ],
    });
  }
  return findings;
}

export const indexLinkBroken: Check = {
  code: 'index-link-broken',
  grade: 'warning',
  summary: 'An entry of MEMORY.md links to no file.',
  help: 'An index entry links to no file. Fixes point it at the note that was meant, or remove it. A `[[name]]` without a note is no mistake.',
  fixes: [
    { id: 'relink', safe: false, summary: 'Links to the note that was meant.' },
    { id: 'remove-entry', safe: false, summary: 'Removes the entry.' },
  ],
  find: async (subject) => {
    const stores = await checkedStores(subject);
    return (await Promise.all(stores.map((store) => brokenLinks(subject.launch.disk, store)))).flat();
  },
};
