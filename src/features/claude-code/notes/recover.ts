import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { projectName, projectsFolder } from '../../../assistants/claude-code/memory/auto-memory';
import { loadStore, type MemoryStore, type Note } from '../../../assistants/claude-code/memory/store';
import { count } from '../../../base/display';
import { applyEdits } from '../../../base/text';
import { findMarkdownFiles } from '../../../formats/markdown-files';
import { type Content, type Draft, type FileChange, sameContent } from '../../../model/plan';
import type { Disk } from '../../../workspace/disk';
import { contentOf, textOf } from '../../../analysis/edits/file-changes';
import { mergeIndexes } from './index-merge';
import { descendants, parseIndex } from './index-tree';
import { extendIndex, indexLine } from './notes';
import { fingerprint, readRecovered, RECORD_NAME, withRecovered } from './recovered';
import { type Destination, nameEdits, relinkEdits } from './relink';
import { listed } from '../../../analysis/edits/listed';

export interface OtherMemory {
  readonly folder: string;
  /** The project's path as Claude Code mangles it. */
  readonly name: string;
  readonly files: number;
  readonly modified: number;
}

/** The memory folders of other paths: those that end in this project's name first, then the newest. */
export async function findOtherMemories(launch: ClaudeLaunch): Promise<OtherMemory[]> {
  const { disk, autoMemory, projectRoot } = launch;
  const found: OtherMemory[] = [];
  for (const { name } of (await disk.list(projectsFolder(launch))) ?? []) {
    const folder = disk.paths.resolve(projectsFolder(launch), name, 'memory');
    const files = disk.paths.same(folder, autoMemory.folder) ? [] : await findMarkdownFiles(disk, folder);
    const times = await Promise.all(files.map(async ({ path }) => (await disk.locate(path)).modified));
    if (files.length) found.push({ folder, name, files: files.length, modified: Math.max(...times) });
  }
  const sameName = ({ name }: OtherMemory): number =>
    Number(name.endsWith(`-${projectName(disk.paths.name(projectRoot))}`));
  return found.sort((a, b) => sameName(b) - sameName(a) || b.modified - a.modified);
}

const suffixOf = (attempt: number): string => ['', '-recovered'][attempt] ?? `-recovered-${attempt}`;

/** A note that was recovered before may differ in its `name`, and in the names and folders that it links to. */
function isSameNote(a: Content | undefined, b: Content | undefined): boolean {
  if (typeof a !== 'string' || typeof b !== 'string') return sameContent(a, b);
  const plain = (text: string): string =>
    applyEdits(text, nameEdits(text, '')).replace(/-recovered(-\d+)?|(?<=\]\()[^()\s]*\//g, '');
  return plain(a) === plain(b);
}

/** The first path that is free, or that holds this note already. */
async function pathFor(disk: Disk, from: MemoryStore, into: MemoryStore, note: Note): Promise<string> {
  const { paths } = disk;
  const content = await contentOf(disk, note.path);
  for (let attempt = 0; ; attempt++) {
    const relative = `${note.relative.slice(0, -3)}${suffixOf(attempt)}.md`;
    const path = paths.resolve(into.folder, relative);
    const present = await contentOf(disk, path);
    const isReserved = attempt > 0 && from.notes.some((other) => paths.same(other.relative, relative));
    if (!isReserved && (present === undefined || isSameNote(present, content))) return path;
  }
}

function freeName(name: string, taken: ReadonlySet<string | undefined>): string {
  let attempt = 0;
  while (taken.has(name + suffixOf(attempt))) attempt++;
  return name + suffixOf(attempt);
}

/** `earlier` has the paths of the notes that were recovered before. */
async function destinationsOf(
  disk: Disk,
  from: MemoryStore,
  into: MemoryStore,
  earlier: ReadonlyMap<Note, string>,
): Promise<Map<Note, Destination>> {
  const destinations = new Map<Note, Destination>();
  const taken = new Set(into.notes.map(({ name }) => name));
  for (const note of from.notes) {
    const path = earlier.get(note) ?? (await pathFor(disk, from, into, note));
    const present = into.notes.find((it) => disk.paths.same(it.path, path));
    const name = present ? present.name : note.name && freeName(note.name, taken);
    taken.add(name);
    destinations.set(note, { path, name });
  }
  return destinations;
}

async function copiesOf(
  disk: Disk,
  from: MemoryStore,
  destinations: ReadonlyMap<Note, Destination>,
  earlier: ReadonlyMap<Note, string>,
): Promise<FileChange[]> {
  const copies: FileChange[] = [];
  for (const [note, { path, name }] of destinations) {
    if (earlier.has(note) || (await disk.exists(path))) continue;
    let after = await contentOf(disk, note.path);
    if (typeof after === 'string') {
      const links = relinkEdits(disk, from, { path: note.path, newPath: path, source: after }, destinations);
      after = applyEdits(after, [...links, ...(name && name !== note.name ? nameEdits(after, name) : [])]);
    }
    copies.push({ path, after, mode: (await disk.locate(note.path)).mode });
  }
  return copies;
}

/** The other folder's index, or the one that Claude Code made up for it, as it has to read here. */
async function relinkedIndex(
  disk: Disk,
  from: MemoryStore,
  into: MemoryStore,
  destinations: ReadonlyMap<Note, Destination>,
): Promise<string> {
  const source = (await textOf(disk, from.indexPath)) ?? from.notes.map(indexLine).join('\n');
  const file = { path: from.indexPath, newPath: into.indexPath, source };
  return applyEdits(source, relinkEdits(disk, from, file, destinations));
}

/** Copies in the notes and index entries that were not recovered before. A file name or a `name` that is taken gets a suffix. */
export async function planRecover({ disk }: ClaudeLaunch, into: MemoryStore, folder: string): Promise<Draft> {
  const { paths } = disk;
  const from = await loadStore(disk, folder);
  const record = await readRecovered(disk, into);
  const prints = new Map<Note, string>();
  const earlier = new Map<Note, string>();
  for (const note of from.notes) {
    const print = fingerprint(note.relative, await contentOf(disk, note.path));
    const file = record.taken.get(print);
    prints.set(note, print);
    if (file) earlier.set(note, paths.resolve(into.folder, file));
  }
  const destinations = await destinationsOf(disk, from, into, earlier);
  const copies = await copiesOf(disk, from, destinations, earlier);

  const theirs = await relinkedIndex(disk, from, into, destinations);
  const isNew = (entry: string): boolean => !record.taken.has(fingerprint(folder, entry));
  const index = await extendIndex(disk, into, (ours) => mergeIndexes(ours, theirs, isNew));
  const changes = [...copies, ...index.changes];
  const taken = [
    ...[...destinations].map(
      ([note, { path }]) => [prints.get(note) ?? '', paths.relative(into.folder, path)] as const,
    ),
    ...descendants(parseIndex(theirs)).map(
      ({ start, end }) => [fingerprint(folder, theirs.slice(start, end)), ''] as const,
    ),
  ];
  const renamed = [...destinations]
    .filter(([, { path }]) => copies.some((copy) => copy.path === path))
    .filter(([note, { path, name }]) => name !== note.name || disk.paths.name(path) !== disk.paths.name(note.path))
    .map(([note]) => note.relative);
  return {
    title: `Recover ${count(copies.length, 'note')}`,
    changes: changes.length ? [...changes, withRecovered(record, taken)] : [],
    remarks: [
      ...(changes.length
        ? []
        : [`Everything in that folder is already here, or was once: ${RECORD_NAME} keeps track.`]),
      ...(renamed.length ? [`A name that was taken got "-recovered" added, for ${listed(renamed)}.`] : []),
      ...(index.remarks ?? []),
    ],
    intent: { mayChange: [into.indexPath] },
  };
}
