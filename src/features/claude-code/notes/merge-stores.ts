// Copies the notes of one memory folder into another, overwriting nothing.
import { contentOf, textOf } from '../../../analysis/edits/file-changes';
import type { MemoryStore, Note } from '../../../assistants/claude-code/memory/store';
import { listed } from '../../../base/display';
import { applyEdits } from '../../../base/text';
import { type Content, type FileChange, sameContent } from '../../../model/plan';
import type { Disk } from '../../../workspace/disk';
import { indexLine } from './notes';
import { type Destination, nameEdits, relinkEdits } from './relink';

const suffixOf = (attempt: number): string => ['', '-recovered'][attempt] ?? `-recovered-${attempt}`;

/** A note that was recovered before may differ in its `name`, and in the names and folders that it links to. */
export function looksRecovered(a: Content | undefined, b: Content | undefined): boolean {
  if (typeof a !== 'string' || typeof b !== 'string') return sameContent(a, b);
  const plain = (text: string): string =>
    applyEdits(text, nameEdits(text, '')).replace(/-recovered(-\d+)?|(?<=\]\()\.\.\/(?:[^()\s]*\/)?/g, '');
  return plain(a) === plain(b);
}

/** Two memory folders, and how to tell that a note of one is in the other already. */
export interface Merging {
  readonly disk: Disk;
  readonly from: MemoryStore;
  readonly into: MemoryStore;
  readonly isSame: typeof sameContent;
  /** The paths of the notes that were recovered before. */
  readonly earlier?: ReadonlyMap<Note, string>;
}

type Destinations = ReadonlyMap<Note, Destination>;

/** The first path in `into` that is free, or that holds this file of `from` already. */
export async function findPlace({ disk, from, into, isSame }: Merging, file: string): Promise<string> {
  const { paths } = disk;
  const content = await contentOf(disk, file);
  for (let attempt = 0; ; attempt++) {
    const relative = paths.relative(from.folder, file).replace(/(\.\w+)?$/, `${suffixOf(attempt)}$1`);
    const path = paths.resolve(into.folder, relative);
    const present = await contentOf(disk, path);
    const isReserved = attempt > 0 && (await disk.exists(paths.resolve(from.folder, relative)));
    if (!isReserved && (present === undefined || isSame(present, content))) return path;
  }
}

function freeName(name: string, taken: ReadonlySet<string | undefined>): string {
  let attempt = 0;
  while (taken.has(name + suffixOf(attempt))) attempt++;
  return name + suffixOf(attempt);
}

async function findDestinations(merging: Merging): Promise<Destinations> {
  const { disk, from, into, earlier } = merging;
  const destinations = new Map<Note, Destination>();
  const taken = new Set(into.notes.map(({ name }) => name));
  for (const note of from.notes) {
    const path = earlier?.get(note) ?? (await findPlace(merging, note.path));
    const present = into.notes.find((it) => disk.paths.same(it.path, path));
    const name = present ? present.name : note.name && freeName(note.name, taken);
    taken.add(name);
    destinations.set(note, { path, name });
  }
  return destinations;
}

async function planCopies({ disk, from, earlier }: Merging, destinations: Destinations): Promise<FileChange[]> {
  const copies: FileChange[] = [];
  for (const [note, { path, name }] of destinations) {
    if (earlier?.has(note) || (await disk.exists(path))) continue;
    let after = await contentOf(disk, note.path);
    if (typeof after === 'string') {
      const links = relinkEdits(disk, from, { path: note.path, newPath: path, source: after }, destinations);
      after = applyEdits(after, [...links, ...(name && name !== note.name ? nameEdits(after, name) : [])]);
    }
    copies.push({ path, after, mode: (await disk.locate(note.path)).mode });
  }
  return copies;
}

export interface CopiedNotes {
  readonly destinations: Destinations;
  /** A note that is already there has none. */
  readonly copies: readonly FileChange[];
  /** The index of `from`, or the one that Claude Code made up for it, with its links leading to the destinations. */
  readonly theirs: string;
  readonly remarks: readonly string[];
}

/** A file name or a `name` that is taken gets a suffix. */
export async function copyNotes(merging: Merging): Promise<CopiedNotes> {
  const { disk, from, into } = merging;
  const destinations = await findDestinations(merging);
  const copies = await planCopies(merging, destinations);
  const renamed = [...destinations]
    .filter(([, { path }]) => copies.some((copy) => copy.path === path))
    .filter(([note, { path, name }]) => name !== note.name || disk.paths.name(path) !== disk.paths.name(note.path))
    .map(([note]) => note.relative);
  const source = (await textOf(disk, from.indexPath)) ?? from.notes.map(indexLine).join('\n');
  const index = { path: from.indexPath, newPath: into.indexPath, source };
  return {
    destinations,
    copies,
    theirs: applyEdits(source, relinkEdits(disk, from, index, destinations)),
    remarks: renamed.length ? [`A name that was taken got "-recovered" added, for ${listed(renamed)}.`] : [],
  };
}
