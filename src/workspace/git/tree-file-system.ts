import { getOrMake, uniqueBy } from '../../base/collections';
import type { Paths } from '../../base/paths';
import { type FileSystem, type FolderEntry, MISSING, type Probe } from '../file-system';
import type { GitEntry } from './port';

/** The texts of git's files. Neither method throws. */
export interface Blobs {
  size(entry: GitEntry): Promise<number>;
  read(entry: GitEntry): Promise<Uint8Array | undefined>;
}

export interface Tree {
  readonly checkout: string;
  readonly entries: readonly GitEntry[];
  /** The names in the checkout under which the disk shows through. The empty name stands for all of it. */
  readonly fromDisk: readonly string[];
}

/** Files that git holds, laid over a disk. Outside the checkout it is that disk. */
export class TreeFileSystem implements FileSystem {
  private readonly files = new Map<string, GitEntry>();
  private readonly folders = new Map<string, FolderEntry[]>();
  private readonly fromDisk = new Set<string>();

  constructor(
    private readonly paths: Paths,
    private readonly tree: Tree,
    private readonly blobs: Blobs,
    private readonly disk: FileSystem,
  ) {
    this.folders.set(paths.key(tree.checkout), []);
    for (const name of tree.fromDisk) {
      const path = paths.resolve(tree.checkout, name);
      this.fromDisk.add(paths.key(path));
      if (name) this.listingOf(paths.parent(path));
    }
    for (const entry of tree.entries) this.add(entry);
  }

  async probe(path: string): Promise<Probe> {
    const key = this.paths.key(path);
    const entry = this.files.get(key);
    if (entry?.kind === 'file') return { ...MISSING, kind: 'file', size: await this.blobs.size(entry) };
    if (entry) return { ...MISSING, kind: 'link', linkTarget: new TextDecoder().decode(await this.blobs.read(entry)) };
    if (this.folders.has(key)) return { ...MISSING, kind: 'folder' };
    return this.isFromDisk(path) ? this.disk.probe(path) : MISSING;
  }

  async list(folder: string): Promise<readonly FolderEntry[] | undefined> {
    const own = this.folders.get(this.paths.key(folder));
    const isFromDisk = this.isFromDisk(folder);
    if (!own) return isFromDisk ? this.disk.list(folder) : undefined;
    const showsThrough = ({ name }: FolderEntry): boolean =>
      isFromDisk || this.fromDisk.has(this.paths.key(this.paths.child(folder, name)));
    const onDisk = (await this.disk.list(folder)) ?? [];
    return uniqueBy([...own, ...onDisk.filter(showsThrough)], ({ name }) => this.paths.key(name));
  }

  async read(file: string): Promise<Uint8Array | undefined> {
    const entry = this.files.get(this.paths.key(file));
    if (entry) return this.blobs.read(entry);
    return this.isFromDisk(file) ? this.disk.read(file) : undefined;
  }

  private add(entry: GitEntry): void {
    const { paths } = this;
    const path = paths.resolve(this.tree.checkout, entry.name);
    // A crafted tree can hold `..`.
    if (!paths.contains(paths.child(this.tree.checkout, ''), path)) return;
    const listing = this.listingOf(paths.parent(path));
    if (entry.kind === 'submodule') {
      this.fromDisk.add(paths.key(path));
      return;
    }
    this.files.set(paths.key(path), entry);
    listing.push({ name: paths.name(path), kind: entry.kind });
  }

  private listingOf(folder: string): FolderEntry[] {
    const { paths } = this;
    return getOrMake(this.folders, paths.key(folder), () => {
      this.listingOf(paths.parent(folder)).push({ name: paths.name(folder), kind: 'folder' });
      return [];
    });
  }

  private isFromDisk(path: string): boolean {
    const { paths, tree } = this;
    if (this.fromDisk.has(paths.key(path)) || !paths.contains(tree.checkout, path)) return true;
    return !paths.same(tree.checkout, path) && this.isFromDisk(paths.parent(path));
  }
}
