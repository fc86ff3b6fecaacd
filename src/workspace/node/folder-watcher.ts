import { type FSWatcher, watch } from 'node:fs';
import { join } from 'node:path';

/** Watches a changing set of folders, each without its subfolders. */
export class FolderWatcher {
  private readonly watchers = new Map<string, FSWatcher>();

  constructor(private readonly onEvent: (path: string, nameChanged: boolean) => void) {}

  get size(): number {
    return this.watchers.size;
  }

  /** Returns whether a watcher was added: what changed in its folder before that has gone unseen. */
  watchOnly(folders: ReadonlySet<string>): boolean {
    for (const folder of this.watchers.keys()) if (!folders.has(folder)) this.stop(folder);
    return [...folders].filter((folder) => !this.watchers.has(folder) && this.start(folder)).length > 0;
  }

  dispose(): void {
    this.watchOnly(new Set());
  }

  private start(folder: string): boolean {
    try {
      const watcher = watch(folder, { persistent: false }, (event, name) => {
        const path = name ? join(folder, name) : folder;
        // A folder that was replaced keeps its name, but its watcher and those below it are dead.
        if (event === 'rename' && this.watchers.has(path)) {
          for (const watched of this.watchers.keys())
            if (join(watched, '/').startsWith(join(path, '/'))) this.stop(watched);
        }
        this.onEvent(path, event === 'rename');
      });
      watcher.on('error', () => this.stop(folder));
      this.watchers.set(folder, watcher);
      return true;
    } catch {
      // Gone or not allowed. Its parent is watched, and the window's focus brings another look.
      return false;
    }
  }

  private stop(folder: string): void {
    this.watchers.get(folder)?.close();
    this.watchers.delete(folder);
  }
}
