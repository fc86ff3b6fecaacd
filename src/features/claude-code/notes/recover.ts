import { contentOf } from '../../../analysis/edits/file-changes';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { loadStore, type MemoryStore, type Note } from '../../../assistants/claude-code/memory/store';
import { count } from '../../../base/display';
import type { Draft } from '../../../model/plan';
import type { Disk } from '../../../workspace/disk';
import { mergeIndexes } from './index-merge';
import { descendants, parseIndex } from './index-tree';
import { copyNotes, looksRecovered } from './merge-stores';
import { extendIndex } from './notes';
import { fingerprint, readRecord, type RecordFile, RECOVERED_NAME, withEntries } from './record';

/** By fingerprint: the file that a note became, or an empty text for an index entry. An emptied folder starts afresh. */
async function readRecovered(disk: Disk, { folder, notes, index }: MemoryStore): Promise<RecordFile> {
  const record = await readRecord(disk, folder, RECOVERED_NAME);
  return notes.length || index ? record : { ...record, entries: new Map() };
}

/** Copies in the notes and index entries that were not recovered before. */
export async function planRecover({ disk }: ClaudeLaunch, into: MemoryStore, folder: string): Promise<Draft> {
  const { paths } = disk;
  const from = await loadStore(disk, folder);
  const record = await readRecovered(disk, into);
  const prints = new Map<Note, string>();
  const earlier = new Map<Note, string>();
  for (const note of from.notes) {
    const print = fingerprint(note.relative, await contentOf(disk, note.path));
    const file = record.entries.get(print);
    prints.set(note, print);
    if (file) earlier.set(note, paths.resolve(into.folder, file));
  }
  const merging = { disk, from, into, isSame: looksRecovered, earlier };
  const { destinations, copies, theirs, remarks } = await copyNotes(merging);
  const isNew = (entry: string): boolean => !record.entries.has(fingerprint(folder, entry));
  const index = await extendIndex(disk, into, (ours) => mergeIndexes(ours, theirs, isNew));
  const changes = [...copies, ...index.changes];
  const taken = new Map<string, string>();
  for (const [note, { path }] of destinations) taken.set(prints.get(note) ?? '', paths.relative(into.folder, path));
  for (const { start, end } of descendants(parseIndex(theirs)))
    taken.set(fingerprint(folder, theirs.slice(start, end)), '');
  const nothingNew = `Everything in that folder is already here, or was once: ${RECOVERED_NAME} keeps track.`;
  return {
    title: `Recover ${count(copies.length, 'note')}`,
    changes: changes.length ? [...changes, withEntries(record, taken)] : [],
    remarks: [...(changes.length ? [] : [nothingNew]), ...remarks, ...(index.remarks ?? [])],
    intent: { mayChange: [into.indexPath] },
  };
}
