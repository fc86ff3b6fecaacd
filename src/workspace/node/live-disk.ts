import { existsSync } from 'node:fs';
import { Debouncer } from '../../base/debouncer';
import type { Disk } from '../disk';
import { FolderWatcher } from './folder-watcher';

const QUIET_MILLISECONDS = 120;

const isFolder = (path: string): boolean => existsSync(`${path}/.`);

/** A folder that someone else watches, under the name that they report and under its real one. */
interface ForeignFolder {
  readonly given: string;
  readonly real: string;
}

/** Keeps a `Disk` current. Any event only means "refresh", and a burst of them causes one. */
export class LiveDisk {
  private readonly touched = new Set<string>();
  private readonly refreshing = new Debouncer(() => void this.refreshNow(), QUIET_MILLISECONDS);
  private readonly watcher = new FolderWatcher((path, nameChanged) => this.hear(path, nameChanged));
  private foreignFolders: readonly ForeignFolder[] = [];
  private disposed = false;

  constructor(
    private readonly disk: Disk,
    private readonly onChange: () => void,
  ) {}

  get watcherCount(): number {
    return this.watcher.size;
  }

  /** Watches only what is new in these folders. Their events come through `hear`. */
  async leaveAlone(folders: readonly string[]): Promise<void> {
    const located = folders.map(async (given) => ({ given, real: (await this.disk.locate(given)).realPath }));
    this.foreignFolders = await Promise.all(located);
    this.watchWhatIsKnown();
  }

  /** Call after asking the engine, so that whatever it probed is watched. */
  watchWhatIsKnown(): void {
    const { paths, entries } = this.disk;
    const isForeign = (folder: string): boolean => this.foreignFolders.some(({ real }) => paths.contains(real, folder));
    const ours = [...entries.foldersToWatch()].filter((folder) => !isForeign(folder) || entries.isInNewFolder(folder));
    if (!this.disposed && this.watcher.watchOnly(new Set(ours))) this.refreshing.schedule();
  }

  hear(reported: string, nameChanged: boolean): void {
    const { paths } = this.disk;
    const folder = this.foreignFolders.find(({ given }) => paths.contains(given, reported));
    const path = folder ? paths.resolve(folder.real, paths.relative(folder.given, reported)) : reported;
    if (folder && nameChanged && paths.platform === 'linux') this.noteIfNewFolder(path);
    if (this.disk.entries.cares(path, nameChanged)) this.touched.add(path);
    // A busy disk puts the next refresh off, so that a branch switch causes one.
    if (this.touched.has(path) || (folder && this.touched.size)) this.refreshing.schedule();
  }

  async refreshNow(alsoTouched: readonly string[] = []): Promise<void> {
    const touched = [...this.touched, ...alsoTouched];
    this.touched.clear();
    if (await this.disk.refresh(touched)) this.onChange();
    else this.watchWhatIsKnown();
  }

  dispose(): void {
    this.disposed = true;
    this.refreshing.dispose();
    this.watcher.dispose();
  }

  /** On Linux an editor adds a watch for each new folder, and misses those that `mkdir -p` has made in it by then. */
  private noteIfNewFolder(path: string): void {
    const { entries } = this.disk;
    entries.newFolders.delete(path);
    if (!entries.isInNewFolder(path) && isFolder(path)) entries.newFolders.add(path);
  }
}
