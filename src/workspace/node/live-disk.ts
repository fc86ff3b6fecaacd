import { Debouncer } from '../../base/debouncer';
import type { Disk } from '../disk';
import { FolderWatcher } from './folder-watcher';

const QUIET_MILLISECONDS = 120;

/** Keeps a `Disk` current. Any event only means "look again", and a burst of them causes one look. */
export class LiveDisk {
  private readonly touched = new Set<string>();
  private readonly looking = new Debouncer(() => void this.refreshNow(), QUIET_MILLISECONDS);
  private readonly watcher = new FolderWatcher((path, nameChanged) => {
    if (!this.disk.cares(path, nameChanged)) return;
    this.touched.add(path);
    this.looking.schedule();
  });
  private disposed = false;

  constructor(
    private readonly disk: Disk,
    private readonly onChange: () => void,
  ) {}

  get watcherCount(): number {
    return this.watcher.size;
  }

  /** Call after asking the engine, so that whatever it probed is watched. */
  async watchWhatIsKnown(): Promise<void> {
    const folders = await this.disk.foldersToWatch();
    if (!this.disposed && this.watcher.watchOnly(folders)) this.looking.schedule();
  }

  /** A busy disk puts the next look off, so that a branch switch causes one. */
  noteActivity(): void {
    if (this.touched.size) this.looking.schedule();
  }

  async refreshNow(alsoTouched: readonly string[] = []): Promise<void> {
    const touched = [...this.touched, ...alsoTouched];
    this.touched.clear();
    if (await this.disk.refresh(touched)) this.onChange();
    else await this.watchWhatIsKnown();
  }

  dispose(): void {
    this.disposed = true;
    this.looking.dispose();
    this.watcher.dispose();
  }
}
