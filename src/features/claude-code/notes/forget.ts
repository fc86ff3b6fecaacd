import {
  indexLinks,
  linkedFrom,
  type MemoryStore,
  type Note,
  noteOfLink,
  reachedFrom,
} from '../../../assistants/claude-code/memory/store';
import { applyEdits } from '../../../base/text';
import { findNoteLinks, isBare, type NoteLink, withoutTarget } from '../../../formats/note-links';
import type { Draft, FileChange } from '../../../model/plan';
import type { Disk } from '../../../workspace/disk';
import { appendTo, editOf, remove, withoutNewFrontMatter } from '../../../analysis/edits/file-changes';
import { type Removal, removalFromIndex } from './index-entries';
import { indexLine } from './notes';
import { listed } from '../../../analysis/edits/listed';
import { holds, wholeLines } from '../../../analysis/edits/spans';

export function removalOfNote(disk: Disk, { index, indexPath, notes }: MemoryStore, note: Note): Removal {
  const source = index?.document.source ?? '';
  const links = indexLinks(source).map((link) => ({ link, to: noteOfLink(disk, notes, indexPath, link) }));
  const named = links.filter(({ to }) => to === note);
  const linked = named.filter(({ link }) => !isBare(link));
  // Beside a real link, a bare name on another line may mean a file of the project, such as README.md.
  const sharesLine = ({ span }: NoteLink): boolean =>
    linked.some(({ link }) => holds(wholeLines(source, link.span), span));
  const own = linked.length ? named.filter(({ link }) => sharesLine(link)) : named;
  const others = links.filter(({ link, to }) => to !== note && (to ?? !isBare(link)));
  return removalFromIndex(
    source,
    own.map(({ link }) => link),
    others.map(({ link }) => link),
  );
}

/** The notes that Claude finds only by a link in `note`. */
function dependentsOf(disk: Disk, { notes }: MemoryStore, note: Note): Note[] {
  const rest = notes.filter((other) => other !== note);
  const indexed = rest.filter(({ reach }) => reach === 'indexed');
  const stillReached = reachedFrom(disk, rest, indexed);
  return [...new Set(linkedFrom(disk, rest, note))].filter((it) => it.reach === 'linked' && !stillReached.has(it));
}

function indexWithout(disk: Disk, store: MemoryStore, note: Note, dependents: readonly Note[]): FileChange[] {
  const before = store.index?.document.source;
  if (before === undefined) return [];
  const shorter = applyEdits(before, removalOfNote(disk, store, note).edits);
  const after = dependents.length ? appendTo(shorter, dependents.map(indexLine).join('\n')) : shorter;
  return after === before ? [] : [{ path: store.indexPath, before, after: withoutNewFrontMatter(before, after) }];
}

/** In a note, a [[name]] without a note is no mistake, so it stays. */
function unlinkedIn(disk: Disk, { notes }: MemoryStore, note: Note, { path, source = '' }: Note): FileChange[] {
  const edits = findNoteLinks(source)
    .filter((link) => link.kind === 'file' && noteOfLink(disk, notes, path, link) === note)
    .map((link) => ({ ...link.span, text: withoutTarget(source, link) }));
  return edits.length ? [editOf(path, source, edits)] : [];
}

export async function planForget(disk: Disk, store: MemoryStore, note: Note): Promise<Draft> {
  const dependents = store.index ? dependentsOf(disk, store, note) : [];
  const unlinked = store.notes.flatMap((other) => (other === note ? [] : unlinkedIn(disk, store, note, other)));
  const names = listed(dependents.map(({ relative }) => relative));
  return {
    title: `Forget ${note.stem}`,
    changes: [...indexWithout(disk, store, note, dependents), ...unlinked, await remove(disk, note.path)],
    remarks: dependents.length ? [`MEMORY.md now lists ${names}, to which only ${note.relative} led.`] : [],
    intent: { mayChange: [store.indexPath] },
  };
}
