import { appendTo, editOf, remove, withoutNewFrontMatter } from '../../../analysis/edits/file-changes';
import { holds, wholeLines } from '../../../analysis/edits/spans';
import {
  indexLinks,
  linkedFrom,
  type MemoryStore,
  type Note,
  noteOfLink,
  reachedFrom,
} from '../../../assistants/claude-code/memory/store';
import { listed, shortened } from '../../../base/display';
import { applyEdits, lineEndingOf, withLineEnding } from '../../../base/text';
import { findNoteLinks, isBare, type NoteLink, withoutTarget } from '../../../formats/note-links';
import type { Draft, FileChange } from '../../../model/plan';
import type { Disk } from '../../../workspace/disk';
import { type Removal, removalFromIndex } from './index-entries';
import type { Wrapping } from './index-tree';
import { indexLine, type StoredNote } from './notes';

const QUOTED_OF_AN_ENTRY = 120;

export function removalOfNote(disk: Disk, store: MemoryStore, note: Note, wrapping: Wrapping): Removal {
  const { index, indexPath, notes } = store;
  const source = index?.document.source ?? '';
  const links = indexLinks(source).map((link) => ({ link, to: noteOfLink(disk, notes, indexPath, link) }));
  const named = links.filter(({ to }) => to === note).map(({ link }) => link);
  const linked = named.filter((link) => !isBare(link));
  // Beside a real link, a bare name on another line may mean a file of the project, such as README.md.
  const sharesLine = ({ span }: NoteLink): boolean => linked.some((link) => holds(wholeLines(source, link.span), span));
  const own = linked.length ? named.filter(sharesLine) : named;
  const others = links.filter(({ link, to }) => to !== note && (to ?? !isBare(link))).map(({ link }) => link);
  return removalFromIndex(source, own, others, wrapping);
}

/** The notes that Claude finds only by a link in `note`, or in its entry. `shorter` is the index without that entry. */
function dependentsOf(disk: Disk, { notes, index, indexPath }: MemoryStore, note: Note, shorter: string): Note[] {
  const rest = notes.filter((other) => other !== note);
  const namedIn = (text = ''): Set<Note> =>
    new Set(indexLinks(text).flatMap((link) => noteOfLink(disk, rest, indexPath, link) ?? []));
  const stillNamed = namedIn(shorter);
  const unnamed = [...namedIn(index?.document.source)].filter((it) => !stillNamed.has(it));
  const indexed = rest.filter(({ reach }) => reach === 'indexed');
  const stillReached = reachedFrom(disk, rest, indexed);
  const unreached = linkedFrom(disk, rest, note).filter((it) => it.reach === 'linked' && !stillReached.has(it));
  return [...new Set([...unnamed, ...unreached])];
}

/** The index without the note. The lines of its dependents take the place of its entry, under the same headings. */
function indexWithout(before: string, { edits }: Removal, dependents: readonly Note[]): string {
  const shorter = applyEdits(before, edits);
  if (!dependents.length) return shorter;
  const lines = dependents.map(indexLine).join('\n');
  const slot = edits.find(({ start, end, text }) => !text && /^[-*+] [^]*\n$/.test(before.slice(start, end)));
  if (!slot) return appendTo(shorter, lines);
  const text = withLineEnding(`${lines}\n`, lineEndingOf(before));
  return applyEdits(before, edits.with(edits.indexOf(slot), { ...slot, text }));
}

/** In a note, a [[name]] without a note is no mistake, so it stays. */
function unlinkedIn(disk: Disk, { notes }: MemoryStore, note: Note, { path, source = '' }: Note): FileChange[] {
  const edits = findNoteLinks(source)
    .filter((link) => link.kind === 'file' && noteOfLink(disk, notes, path, link) === note)
    .map((link) => ({ ...link.span, text: withoutTarget(source, link) }));
  return edits.length ? [editOf(path, source, edits)] : [];
}

/** The person has been shown the entry, so by default all that is likely a part of it goes. */
export async function planForget(
  disk: Disk,
  { store, note }: StoredNote,
  wrapping: Wrapping = 'likely',
): Promise<Draft> {
  const before = store.index?.document.source ?? '';
  const removal = removalOfNote(disk, store, note, wrapping);
  const dependents = store.index ? dependentsOf(disk, store, note, applyEdits(before, removal.edits)) : [];
  const after = withoutNewFrontMatter(before, indexWithout(before, removal, dependents));
  const index = after === before ? [] : [{ path: store.indexPath, before, after }];
  const unlinked = store.notes.flatMap((other) => (other === note ? [] : unlinkedIn(disk, store, note, other)));
  const names = listed(dependents.map(({ relative }) => relative));
  const kept = listed(removal.mentioning.map((words) => `"${shortened(words, QUOTED_OF_AN_ENTRY)}"`));
  return {
    title: `Forget ${note.stem}`,
    changes: [...index, ...unlinked, await remove(disk, note.path)],
    remarks: [
      ...(dependents.length ? [`MEMORY.md now lists ${names}, to which only ${note.relative} led.`] : []),
      ...(kept ? [`MEMORY.md keeps what is about something else too, without the link: ${kept}.`] : []),
    ],
    intent: {
      mayChange: [store.indexPath],
      drops: [
        { path: note.path },
        ...removal.entries.map(({ start, end }) => ({ path: store.indexPath, span: { start, end } })),
      ],
      rewords: [...index, ...unlinked].map(({ path }) => ({ path })),
    },
  };
}
