import type { Launch } from '../assistants/assistant';
import { Debouncer } from '../base/debouncer';
import type { Paths } from '../base/paths';
import { Queue } from '../base/queue';
import { LiveDisk } from '../workspace/node/live-disk';
import type { Project, ProjectFolder } from '../workspace/scan';
import { underRealFolder } from '../workspace/site';
import type { ScanListener } from './scans';
import { type Answer, type Params, type Question, Service, type ServiceOptions } from './service';

export interface FileEvent {
  readonly path: string;
  readonly kind: 'created' | 'changed' | 'deleted';
}

export interface LiveOptions extends ServiceOptions {
  /** Any answer may be different now. */
  readonly onChange: () => void;
  readonly onScan: ScanListener;
}

/** In milliseconds: how long it has to be quiet, and the longest wait. */
const FILE_EVENT_WAITS = [500, 10_000] as const;
const WATCHING_WAITS = [20, 500] as const;

/** Not every client tells of a new folder, only of the file in it. */
function isInNewFolder(paths: Paths, folders: ReadonlyMap<string, ProjectFolder>, root: string, path: string): boolean {
  if (!paths.contains(root, paths.parent(path))) return false;
  for (const folder of paths.below(root, paths.parent(path))) {
    if (folders.get(paths.key(paths.parent(folder)))?.unscanned.includes(`${paths.name(folder)}/`)) return false;
    if (!folders.has(paths.key(folder))) return true;
  }
  return false;
}

/** Whether one of these events changes the list of a project's files. A scan that is under way may have missed any. */
function outdates(events: readonly FileEvent[], launch: Launch, project: Project | undefined): boolean {
  const { paths, assistantFiles } = launch.disk;
  const folders = new Map(project?.folders.map((folder) => [paths.key(folder.path), folder]));
  return events.some((event) => {
    const path = underRealFolder(launch, event.path);
    if (!project) return paths.contains(launch.folder, path);
    const name = paths.name(path);
    const folder = folders.get(paths.key(paths.parent(path)));
    if (!folder) {
      // The scan looks for instructions at the top of an ignored folder.
      const isAtIgnoredTop = folders.has(paths.key(paths.parent(paths.parent(path))));
      if (isAtIgnoredTop && assistantFiles.leadsToInstructions(name)) return true;
      return event.kind === 'created' && isInNewFolder(paths, folders, project.root, path);
    }
    // An atomic save arrives as the creation of a file that is already listed.
    return event.kind === 'deleted' || !folder.files.includes(name);
  });
}

/** The service for an editor: it follows the disk, and takes unsaved text in place of a file. */
export class LiveService extends Service {
  private readonly live: LiveDisk;
  private readonly updates = new Queue();
  private readonly watching = new Debouncer(() => this.live.watchWhatIsKnown(), ...WATCHING_WAITS);
  private readonly rescanning = new Debouncer(() => this.dropStaleScans(), ...FILE_EVENT_WAITS);
  private nameEvents: FileEvent[] = [];

  constructor(private readonly options: LiveOptions) {
    super({ ...options, isLive: true });
    this.scans.listener = options.onScan;
    this.live = new LiveDisk(this.engine.disk, options.onChange);
  }

  override async ask<Asked extends Question>(
    question: Asked,
    params: Params<Asked>,
    signal?: AbortSignal,
  ): Promise<Answer<Asked>> {
    await this.updates.run(() => this.engine.disk.withRoom(() => this.scans.dropOutdated()));
    try {
      return await super.ask(question, params, signal);
    } finally {
      this.watching.schedule();
    }
  }

  setWorkspaceFolders(folders: readonly string[]): void {
    this.engine.setWorkspaceFolders(folders);
  }

  setOpen(file: string, isOpen: boolean): void {
    if (isOpen) this.openFiles.add(file);
    else this.openFiles.delete(file);
  }

  /** Without `text`, the file on disk counts again. */
  setUnsaved(file: string, text: string | undefined): Promise<void> {
    const { disk } = this.engine;
    return this.updates.run(async () => {
      // The saved text first, so that the old one never shows in between.
      const wasSaved = text === undefined && (await disk.isOutdated(file));
      const savedTextChanged = wasSaved && (await disk.refresh([file]));
      const bufferWasInUse = await disk.setBuffer(file, text);
      if (savedTextChanged || bufferWasInUse) this.options.onChange();
    });
  }

  /** The host reports the changes in these folders, so no handle is held there: Windows could not rename it. */
  leaveToHost(folders: readonly string[]): Promise<void> {
    return this.updates.run(() => this.live.leaveAlone(folders));
  }

  hear(events: readonly FileEvent[]): void {
    for (const event of events) {
      this.live.hear(event.path, event.kind !== 'changed');
      const isInGitFolder = /\/\.git(\/|$)/.test(this.engine.disk.paths.withSlashes(event.path));
      if (event.kind === 'changed' || isInGitFolder) continue;
      this.nameEvents.push(event);
      this.rescanning.schedule();
    }
  }

  /** Looks at the disk now. `written` files count as changed, whatever their times say. */
  refresh(written: readonly string[] = []): Promise<void> {
    this.dropStaleScans();
    return this.updates.run(() => this.live.refreshNow(written));
  }

  realPathOf(file: string): Promise<string> {
    return this.engine.disk.realPathOf(file);
  }

  dispose(): void {
    this.scans.cancel();
    for (const part of [this.live, this.watching, this.rescanning]) part.dispose();
  }

  private dropStaleScans(): void {
    const events = this.nameEvents;
    this.nameEvents = [];
    if (this.scans.drop((launch, project) => outdates(events, launch, project))) this.options.onChange();
  }
}
