import type { Readable, Reads } from '../base/cache';
import type { Environment } from '../base/environment';
import { Paths } from '../base/paths';
import type { AssistantFiles } from './assistant-files';
import { Contents, type Read, type Reader, TooMuchText } from './contents';
import { holdsCredentials } from './credential-files';
import { Entries, isSameListing, type Listing } from './entries';
import type { FileSystem } from './file-system';
import { isSameLocation, type Location, Locations } from './locations';

export type { Location, Read, Reader };

let epochs = 0;

const isSameRead = (a: Read<unknown>, b: Read<unknown>): boolean => a.value === b.value && a.fault === b.fault;

/** The cached view of a file system, and the only caller of that port. */
export class Disk implements Readable<Disk> {
  readonly paths: Paths;
  readonly home: string;
  readonly entries: Entries;
  readonly reads?: Reads<Disk>;
  private readonly locations: Locations;
  private readonly contents: Contents;
  /** In an object, so that the views made by `noting` share it. */
  private readonly state = { epoch: ++epochs };

  /** What `parent` has parsed is reused, for files that are the same on both. */
  constructor(
    fileSystem: FileSystem,
    environment: Environment,
    readonly assistantFiles: AssistantFiles,
    parent?: Disk,
  ) {
    this.paths = new Paths(environment.platform);
    this.home = environment.home;
    this.entries = new Entries(fileSystem, this.paths);
    this.locations = new Locations(this.entries, this.paths);
    const isSecret = (realPath: string): Promise<boolean> => holdsCredentials(this, environment, realPath);
    this.contents = new Contents(fileSystem, this.paths, isSecret, parent?.contents);
    this.allowHostOf(environment.home);
  }

  get epoch(): number {
    return this.state.epoch;
  }

  /** The same disk, which adds to `reads` whatever it is asked. */
  noting(reads: Reads<Disk>): Disk {
    return Object.assign(Object.create(this) as Disk, { reads });
  }

  /** Network paths are never touched, except on a host that the user works on. */
  allowHostOf(path: string): void {
    this.locations.allowHostOf(path);
  }

  locate(path: string): Promise<Location> {
    return this.noted((disk) => disk.locations.locate(path), isSameLocation);
  }

  /** For the file in an editor. It asks the listing whether that is a link, so a file in a known folder costs no probe. */
  async realPathOf(file: string): Promise<string> {
    const [parent, name] = [this.paths.parent(file), this.paths.name(file)];
    const listing = await this.list(parent);
    const isLink = !listing || listing.some((entry) => entry.kind === 'link' && this.paths.same(entry.name, name));
    return isLink ? (await this.locate(file)).realPath : this.paths.child((await this.locate(parent)).realPath, name);
  }

  async exists(path: string): Promise<boolean> {
    return (await this.locate(path)).kind !== 'missing';
  }

  list(path: string): Promise<Listing> {
    return this.noted(async ({ locations, entries }) => {
      const { kind, realPath } = await locations.locate(path);
      return kind === 'folder' ? entries.list(realPath) : undefined;
    }, isSameListing);
  }

  read<Value>(path: string, reader: Reader<Value>): Promise<Read<Value>> {
    return this.noted<Read<Value>>(async ({ locations, contents }) => {
      const location = await locations.locate(path);
      return location.kind === 'file' ? contents.read(location, reader) : { fault: location.kind };
    }, isSameRead);
  }

  /** Lets an editor's unsaved text stand in for a file. Returns whether that changes anything known. */
  async setBuffer(path: string, text: string | undefined): Promise<boolean> {
    const changed = this.contents.setBuffer((await this.locate(path)).realPath, text);
    if (changed) this.state.epoch = ++epochs;
    return changed;
  }

  /** Gives another disk the unsaved texts of this one. */
  shareBuffersWith(other: Disk): void {
    for (const [key, text] of this.contents.buffers) other.contents.buffers.set(key, text);
  }

  /** For a disk that only hides some of its parent's files. What it parses then outlives it. */
  keepParsesInParent(): void {
    this.contents.keepsParsesInParent = true;
  }

  /** Probes every known path again. `touched` files count as changed even if their times are the same. */
  async refresh(touched: readonly string[] = []): Promise<boolean> {
    const changedPaths = await this.entries.refresh(touched);
    const changed = this.contents.forget([...changedPaths, ...touched]) || changedPaths.length > 0;
    if (changed) this.startEpoch();
    return changed;
  }

  /** Whether a known file is no longer as it was probed. */
  async isOutdated(path: string): Promise<boolean> {
    return this.entries.hasChanged((await this.locate(path)).realPath);
  }

  /** Now and then, drops what has not been asked for lately. */
  sweep(): void {
    const unused = this.entries.sweep();
    if (!unused) return;
    this.contents.forget(unused);
    this.startEpoch();
  }

  /** The limit on text is for each question: if what earlier ones left is in its way, `question` is asked again. */
  async withRoom<Answer>(question: () => Promise<Answer>): Promise<Answer> {
    const hadAllRoom = this.contents.isEmpty;
    try {
      return await question();
    } catch (error) {
      if (!(error instanceof TooMuchText)) throw error;
      this.contents.forget();
      this.startEpoch();
      if (hadAllRoom) throw error;
      return this.withRoom(question);
    }
  }

  private startEpoch(): void {
    this.locations.forget();
    this.state.epoch = ++epochs;
  }

  private noted<Value>(ask: (disk: Disk) => Promise<Value>, isSame: (a: Value, b: Value) => boolean): Promise<Value> {
    const answer = ask(this);
    this.reads?.add({ holdsOn: async (disk) => isSame(await answer, await ask(disk)) });
    return answer;
  }
}
