import { ReadCache } from '../../base/cache';
import { folderOfName, type Paths } from '../../base/paths';
import type { Disk } from '../disk';
import type { Site } from '../site';
import { asFailure, type IndexEntry } from './port';
import { dependOn } from './roots';

/** What git's index holds. Paths are absolute. */
export class Tracked {
  private readonly files = new Map<string, IndexEntry>();
  private readonly folders = new Set<string>();
  private readonly submodules: readonly string[];
  private readonly isSparse: boolean;

  constructor(
    private readonly paths: Paths,
    private readonly checkout: string,
    readonly entries: readonly IndexEntry[],
    /** Why git could not be asked, as a sentence. Then `entries` is empty, and says nothing. */
    readonly unknownBecause?: string,
  ) {
    this.submodules = entries.filter(({ kind }) => kind === 'submodule').map((entry) => this.pathOf(entry));
    this.isSparse = entries.some(({ skipped }) => skipped);
    for (const entry of entries) {
      const key = paths.key(entry.name);
      this.files.set(key, entry);
      this.addFoldersAbove(key);
    }
  }

  entryAt(path: string): IndexEntry | undefined {
    return this.files.get(this.keyOf(path));
  }

  /** True for a folder that holds a tracked file, too. */
  has(path: string): boolean {
    const key = this.keyOf(path);
    return this.files.has(key) || this.folders.has(key);
  }

  pathOf({ name }: IndexEntry): string {
    return this.paths.resolve(this.checkout, name);
  }

  /** The files that a sparse checkout leaves off the disk. */
  skippedFiles(): string[] {
    return this.entries.filter(({ skipped }) => skipped).map((entry) => this.pathOf(entry));
  }

  /** Whether git has `path` though the disk need not: it is outside a sparse checkout, or in a submodule. */
  isKeptElsewhere(path: string): boolean {
    const entry = this.entryAt(path);
    if (entry) return entry.skipped || entry.kind === 'submodule';
    if (this.has(path)) return this.isSparse;
    return this.submodules.some((submodule) => this.paths.contains(submodule, path));
  }

  private keyOf(path: string): string {
    return this.paths.key(this.paths.relative(this.checkout, path));
  }

  private addFoldersAbove(key: string): void {
    const folder = folderOfName(key);
    if (this.folders.has(folder)) return;
    this.folders.add(folder);
    this.addFoldersAbove(folder);
  }
}

export const GIT_NOT_RUN = 'Memory Stack does not run git in Restricted Mode.';

const indexes = new ReadCache<Disk, Tracked>();

export async function trackedFiles({ disk, git, folder, home }: Site): Promise<Tracked> {
  const { paths } = disk;
  if (!git) return new Tracked(paths, folder, []);
  const { checkout, gitDir, port } = git;
  const indexFile = paths.child(gitDir, 'index');
  if (!(await disk.exists(indexFile))) return new Tracked(paths, checkout, []);
  if (!port) return new Tracked(paths, checkout, [], GIT_NOT_RUN);
  return indexes.get(disk, { owner: port, key: checkout }, async (noting) => {
    // The user's configuration is where a refusal over the checkout's owner is mended.
    await dependOn(noting, [indexFile, paths.child(home, '.gitconfig')]);
    return port.index(checkout).then(
      (entries) => new Tracked(paths, checkout, entries),
      (error) => new Tracked(paths, checkout, [], asFailure(error).message),
    );
  });
}
