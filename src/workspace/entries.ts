import { getOrMake } from '../base/collections';
import type { Paths } from '../base/paths';
import { byCodeUnit } from '../base/text';
import { type FileSystem, type FolderEntry, isUnchanged, type Probe } from './file-system';

/** Sorted by name; undefined for what cannot be listed. */
export type Listing = readonly FolderEntry[] | undefined;

interface Entry {
  probe: Promise<Probe>;
  listing?: Promise<Listing>;
  isUsed: boolean;
}

const LISTINGS_BETWEEN_SWEEPS = 150;

export const isSameListing = (a: Listing, b: Listing): boolean => a === b || JSON.stringify(a) === JSON.stringify(b);

/** Every real path that was probed, found or not, and every folder that was listed. */
export class Entries {
  /** Folders made lately, in whose subfolders an editor's watcher may see nothing. */
  readonly newFolders = new Set<string>();
  private readonly known = new Map<string, Entry>();
  private newListings = 0;

  constructor(
    private readonly fileSystem: FileSystem,
    private readonly paths: Paths,
  ) {}

  probe(path: string): Promise<Probe> {
    return this.use(path).probe;
  }

  list(folder: string): Promise<Listing> {
    const entry = this.use(folder);
    if (!entry.listing) this.newListings += 1;
    return (entry.listing ??= this.listOnce(folder));
  }

  /** Neither remembered nor watched. */
  async listOnce(folder: string): Promise<Listing> {
    return (await this.fileSystem.list(folder))?.toSorted((a, b) => byCodeUnit(a.name, b.name));
  }

  isInNewFolder(path: string): boolean {
    return this.newFolders.size > 0 && this.paths.lineage(path).some((folder) => this.newFolders.has(folder));
  }

  /** Probes every path again, and gives those that changed. The folders of `touched` are listed again in any case. */
  async refresh(touched: readonly string[]): Promise<string[]> {
    const parents = new Set(touched.map((path) => this.paths.key(this.paths.parent(path))));
    const changed: string[] = [];
    const refreshing = [...this.known].map(async ([path, entry]) => {
      if (await this.update(path, entry, parents.has(this.paths.key(path)))) changed.push(path);
    });
    await Promise.all(refreshing);
    return changed;
  }

  /** Looks at one path, and remembers nothing new of it. */
  async hasChanged(path: string): Promise<boolean> {
    return !isUnchanged(await this.probe(path), await this.fileSystem.probe(path));
  }

  /** Now and then drops, and gives, the paths unused since the last sweep. So memory and watchers stay bounded. */
  sweep(): string[] | undefined {
    if (this.newListings < LISTINGS_BETWEEN_SWEEPS) return undefined;
    this.newListings = 0;
    const unused = [...this.known].filter(([, { isUsed }]) => !isUsed).map(([path]) => path);
    for (const path of unused) this.known.delete(path);
    for (const entry of this.known.values()) entry.isUsed = false;
    return unused;
  }

  /** The folders in which a change could change an answer. */
  foldersToWatch(): Set<string> {
    const folders = new Set<string>();
    for (const [path, { listing }] of this.known) {
      folders.add(this.paths.parent(path));
      if (listing) folders.add(path);
    }
    return folders;
  }

  /** Whether an event for `path` is worth a look. Only a name coming or going can change a listing. */
  cares(path: string, nameChanged: boolean): boolean {
    if (this.known.has(path) || (nameChanged && this.known.get(this.paths.parent(path))?.listing)) return true;
    return this.paths.platform !== 'linux' && [...this.known.keys()].some((known) => this.paths.same(known, path));
  }

  private use(path: string): Entry {
    const entry = getOrMake(this.known, path, () => ({ probe: this.fileSystem.probe(path), isUsed: true }));
    entry.isUsed = true;
    return entry;
  }

  /** Returns whether the entry changed. A folder changes only with its listing. */
  private async update(path: string, entry: Entry, mustList: boolean): Promise<boolean> {
    const probe = this.fileSystem.probe(path);
    const [before, now] = [await entry.probe, await probe];
    if (before.kind !== 'folder' || now.kind !== 'folder') return !isUnchanged(before, now) && this.known.delete(path);
    const { listing } = entry;
    if (!listing || (isUnchanged(before, now) && !mustList)) return false;
    entry.probe = probe;
    entry.listing = this.listOnce(path);
    return !isSameListing(await listing, await entry.listing);
  }
}
