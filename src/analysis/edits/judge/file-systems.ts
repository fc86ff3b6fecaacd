// The disk as it would be, as it was, and as somebody else has it.
import { getOrMake } from '../../../base/collections';
import type { Paths } from '../../../base/paths';
import { bytesOf, type FileChange, type Move, movedPath } from '../../../model/plan';
import { type FileSystem, type FolderEntry, MISSING, type Probe } from '../../../workspace/file-system';

const FOLDER: Probe = { ...MISSING, kind: 'folder' };

/** Lays files and folders over `base`. An entry without a kind is removed. Every other one is added, with the folders above it. */
function listingsWith(
  base: FileSystem,
  paths: Paths,
  entries: readonly { path: string; kind: FolderEntry['kind'] | undefined }[],
): Pick<FileSystem, 'probe' | 'list'> {
  const added = new Map<string, FolderEntry[]>();
  const removed = new Set(entries.filter(({ kind }) => !kind).map(({ path }) => paths.key(path)));
  for (const { path, kind } of entries) {
    if (!kind) continue;
    for (const step of paths.lineage(path).slice(1)) {
      const entry = { name: paths.name(step), kind: step === path ? kind : 'folder' };
      getOrMake(added, paths.key(paths.parent(step)), () => []).push(entry);
    }
  }
  return {
    async probe(path) {
      const probe = await base.probe(path);
      return probe.kind === 'missing' && added.has(paths.key(path)) ? FOLDER : probe;
    },
    async list(folder) {
      const present = await base.list(folder);
      const news = added.get(paths.key(folder));
      if (!present && !news) return undefined;
      const kept = (present ?? []).filter(({ name }) => !removed.has(paths.key(paths.child(folder, name))));
      const byName = new Map([...(news ?? []), ...kept].map((entry) => [paths.key(entry.name), entry]));
      return [...byName.values()];
    },
  };
}

/** With `changes` made. Their paths are real ones. */
export function withChanges(base: FileSystem, paths: Paths, changes: readonly FileChange[]): FileSystem {
  const files = new Map(
    changes.map(({ path, after }) => [paths.key(path), after === undefined ? null : bytesOf(after)]),
  );
  const entries = changes.map(({ path, after }) => ({
    path,
    kind: after === undefined ? undefined : ('file' as const),
  }));
  const folders = listingsWith(base, paths, entries);
  return {
    list: (folder) => folders.list(folder),
    async probe(path) {
      const bytes = files.get(paths.key(path));
      if (bytes === undefined) return folders.probe(path);
      return bytes ? { ...MISSING, kind: 'file', size: bytes.length } : MISSING;
    },
    read: async (file) => files.get(paths.key(file)) ?? base.read(file),
  };
}

async function beforeMove(base: FileSystem, paths: Paths, move: Move): Promise<FileSystem> {
  const { from, to } = move;
  const { kind } = await base.probe(to);
  if (kind === 'missing' || kind === 'unreadable') return base;
  const folders = listingsWith(base, paths, [
    { path: to, kind: undefined },
    { path: from, kind },
  ]);
  const present = (path: string): string => movedPath(paths, [move], path);
  const isNewName = (path: string): boolean => paths.contains(to, path) && !paths.contains(from, path);
  return {
    probe: async (path) => (isNewName(path) ? MISSING : folders.probe(present(path))),
    list: (folder) => folders.list(present(folder)),
    read: (file) => base.read(present(file)),
  };
}

/** As it was before `moves`, which have happened. */
export async function beforeMoves(base: FileSystem, paths: Paths, moves: readonly Move[]): Promise<FileSystem> {
  let earlier = base;
  for (const move of moves.toReversed()) earlier = await beforeMove(earlier, paths, move);
  return earlier;
}

/** A fresh clone at the same place, on a machine that has nothing else. */
export function onlyShared(
  base: FileSystem,
  paths: Paths,
  checkout: string,
  isShared: (file: string) => Promise<boolean>,
): FileSystem {
  const dotGit = paths.child(checkout, '.git');
  async function isThere(path: string, kind: Probe['kind']): Promise<boolean> {
    if (!paths.contains(checkout, path)) return paths.contains(path, checkout);
    return kind === 'folder' || paths.contains(dotGit, path) || isShared(path);
  }
  return {
    async probe(path) {
      const probe = await base.probe(path);
      return probe.kind !== 'missing' && (await isThere(path, probe.kind)) ? probe : MISSING;
    },
    async list(folder) {
      const entries = await base.list(folder);
      const kept = await Promise.all((entries ?? []).map(({ name, kind }) => isThere(paths.child(folder, name), kind)));
      return entries?.filter((_, index) => kept[index]);
    },
    read: (file) => base.read(file),
  };
}

/** Adds each link that is met to `links`. */
export const notingLinks = (base: FileSystem, links: Set<string>): FileSystem => ({
  async probe(path) {
    const probe = await base.probe(path);
    if (probe.kind === 'link') links.add(path);
    return probe;
  },
  list: (folder) => base.list(folder),
  read: (file) => base.read(file),
});
