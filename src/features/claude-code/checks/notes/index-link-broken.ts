import { fix, type Fix, type Occurrence, where } from '../../../../analysis/findings/finding';
import { indexLinks, linkedPaths, type MemoryStore, noteOfLink } from '../../../../assistants/claude-code/memory/store';
import { findNoteLinks, isBare, type NoteLink } from '../../../../formats/note-links';
import type { Disk } from '../../../../workspace/disk';
import { looseName } from '../../edits/names';
import { removalFromIndex } from '../../notes/index-entries';
import { linkTarget } from '../../notes/notes';
import type { ClaudeCheck } from '../check';
import { checkedStores } from './stores';

function relinkFix({ indexPath, notes }: MemoryStore, source: string, link: NoteLink): Fix[] {
  const written = looseName(link.target.replace(/^.*\//, ''));
  const meant = notes.find(({ stem, name = stem }) => [stem, name].map(looseName).includes(written));
  if (!meant) return [];
  const edit = { ...link.targetSpan, text: linkTarget(meant.relative) };
  return fix('relink', `Link to ${meant.relative}`, indexPath, source, [edit], {
    rewords: [{ path: indexPath, span: link.span }],
  });
}

function removeFix(disk: Disk, { indexPath, notes }: MemoryStore, source: string, link: NoteLink): Fix[] {
  const others = indexLinks(source).filter(
    (it) => it.span.start !== link.span.start && (!isBare(it) || noteOfLink(disk, notes, indexPath, it)),
  );
  const { edits } = removalFromIndex(source, [link], others);
  const drops = edits.map(({ start, end }) => ({ path: indexPath, span: { start, end } }));
  return fix('remove-entry', 'Remove the entry', indexPath, source, edits, { mayChange: [indexPath], drops });
}

async function leadsToFile(disk: Disk, from: string, link: NoteLink): Promise<boolean> {
  const found = await Promise.all(linkedPaths(disk, from, link).map((path) => disk.exists(path)));
  return found.includes(true);
}

async function brokenLinks(disk: Disk, store: MemoryStore): Promise<Occurrence[]> {
  const { index, indexPath } = store;
  if (!index) return [];
  const { source, removed } = index.document;
  const isHidden = ({ span }: NoteLink): boolean =>
    removed.some(({ start, end }) => start <= span.start && span.start < end);
  const findings: Occurrence[] = [];
  for (const link of findNoteLinks(source)) {
    if (link.kind === 'name' || isHidden(link) || (await leadsToFile(disk, indexPath, link))) continue;
    findings.push({
      ...where(indexPath, index.document, link.targetSpan),
      message: `There is no ${link.target}, so Claude gets this line and cannot open the note.`,
      fixes: () => [...relinkFix(store, source, link), ...removeFix(disk, store, source, link)],
    });
  }
  return findings;
}

export const indexLinkBroken: ClaudeCheck = {
  code: 'index-link-broken',
  grade: 'warning',
  summary: 'An entry of MEMORY.md links to no file.',
  help: 'The note may have been renamed or deleted. A `[[name]]` without a note is not reported.',
  fixes: [
    { id: 'relink', safe: false, summary: 'Links to the note that was meant.' },
    { id: 'remove-entry', safe: false, summary: 'Removes the entry.' },
  ],
  find: async (input) => {
    const stores = await checkedStores(input);
    return (await Promise.all(stores.map((store) => brokenLinks(input.launch.disk, store)))).flat();
  },
};
