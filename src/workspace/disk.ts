import { getOrMake, sum } from '../base/collections';
import type { Environment } from '../base/environment';
import { LIMITS } from '../base/limits';
import { Paths } from '../base/paths';
import { Refusal } from '../base/refusal';
import { BOM, byCodeUnit, withoutBom } from '../base/text';
import type { AssistantFiles } from './assistant-files';
import { holdsCredentials } from './credential-files';
import {
  type FileFault,
  type FileSystem,
  type FileText,
  type FolderEntry,
  isUnchanged,
  type Probe,
} from './file-system';
import { readSaved } from './saved-text';

/** Where a path leads once every link is followed. */
export interface Location {
  readonly kind: 'file' | Exclude<FileFault, 'too-large'>;
  readonly realPath: string;
  readonly size: number;
  readonly modified: number;
  /** The permission bits. */
  readonly mode?: number;
}

type Parse<Value> = (file: FileText) => Value | Promise<Value>;

/** How to turn a file into a value. Only the value is kept. */
export interface Reader<Value> {
  readonly maxBytes: number;
  /** For files whose unsaved text does not count. */
  readonly savedOnly?: boolean;
  /** Its value is small whatever the file, and does not count towards what is held. */
  readonly keepsNoText?: boolean;
  readonly parse: Parse<Value>;
  /** For a file that holds credentials. Without it, such a file is unreadable. */
  readonly parseCredentials?: Parse<Value>;
}

export type Read<Value> =
  { readonly value: Value; readonly fault?: never } | { readonly value?: never; readonly fault: FileFault };

interface Known {
  readonly probe: Promise<Probe>;
  listing?: Promise<readonly FolderEntry[] | undefined>;
  values?: Map<Reader<unknown>, Promise<Read<unknown>>>;
  /** Of the file, once for each of `values`. */
  heldCharacters: number;
  used: boolean;
}

const LISTINGS_BETWEEN_SWEEPS = 150;
const TOO_MUCH_TEXT = 'Too much to read: over 200 million characters of memory.';
const EMPTY_FILE: FileText = { source: '', bytes: new Uint8Array() };

const at = (kind: Location['kind'], realPath: string): Location => ({
  kind,
  realPath,
  size: 0,
  modified: 0,
  mode: undefined,
});

function dropValues(known: Known): void {
  known.values?.clear();
  known.heldCharacters = 0;
}

const sameListing = (a?: readonly FolderEntry[], b?: readonly FolderEntry[]): boolean =>
  JSON.stringify(a) === JSON.stringify(b);

/** Remembers every path probed, found or not, and what was parsed from it. The only caller of the port. */
export class Disk {
  readonly paths: Paths;
  readonly home: string;
  /** Grows whenever anything derived from the disk has to be derived again. */
  epoch = 0;
  private readonly known = new Map<string, Known>();
  private readonly locations = new Map<string, Promise<Location>>();
  private readonly buffers = new Map<string, string>();
  private readonly allowedHosts = new Set<string | undefined>([undefined]);
  private newListings = 0;
  /** At least the sum over `known`. */
  private heldCharacters = 0;

  constructor(
    private readonly fileSystem: FileSystem,
    private readonly environment: Environment,
    readonly assistantFiles: AssistantFiles,
  ) {
    this.paths = new Paths(environment.platform);
    this.home = environment.home;
    this.allowHostOf(environment.home);
  }

  /** Network paths are never touched, except on a host that the user works on. */
  allowHostOf(path: string): void {
    this.allowedHosts.add(this.paths.networkHost(path));
  }

  locate(path: string): Promise<Location> {
    return getOrMake(this.locations, path, () => this.follow(path, { hops: 0 }));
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

  /** Sorted by name; undefined unless `path` is a folder that can be listed. */
  async list(path: string): Promise<readonly FolderEntry[] | undefined> {
    const { kind, realPath } = await this.locate(path);
    if (kind !== 'folder') return undefined;
    const known = this.know(realPath);
    if (!known.listing) this.newListings += 1;
    return (known.listing ??= this.listOnce(realPath));
  }

  /** For scans: neither remembered nor watched. */
  async listOnce(realPath: string): Promise<readonly FolderEntry[] | undefined> {
    return (await this.fileSystem.list(realPath))?.toSorted((a, b) => byCodeUnit(a.name, b.name));
  }

  async read<Value>(path: string, reader: Reader<Value>): Promise<Read<Value>> {
    const { kind, realPath, size } = await this.locate(path);
    if (kind !== 'file') return { fault: kind };
    const known = this.know(realPath);
    known.values ??= new Map();
    return (await getOrMake(known.values, reader, () => this.parse(realPath, size, reader))) as Read<Value>;
  }

  /** Lets an editor's unsaved text stand in for a file. Returns whether that changes anything known. */
  async setBuffer(path: string, text: string | undefined): Promise<boolean> {
    const key = this.paths.key((await this.locate(path)).realPath);
    if (this.buffers.get(key) === text) return false;
    if (text === undefined) this.buffers.delete(key);
    else this.buffers.set(key, text);
    let changed = false;
    for (const [knownPath, known] of this.known) {
      if (!known.values || this.paths.key(knownPath) !== key) continue;
      dropValues(known);
      changed = true;
    }
    if (changed) this.forgetDerived();
    return changed;
  }

  /** Gives another disk the unsaved texts of this one. */
  shareBuffersWith(other: Disk): void {
    for (const [key, text] of this.buffers) other.buffers.set(key, text);
  }

  /** Probes every known path again. `touched` paths count as changed even if their times are the same. */
  async refresh(touched: readonly string[] = []): Promise<boolean> {
    const forced = new Set(touched.map((path) => this.paths.key(path)));
    const parents = new Set(touched.map((path) => this.paths.key(this.paths.parent(path))));
    const changes = await Promise.all(
      [...this.known].map(async ([path, known]) => {
        const key = this.paths.key(path);
        const [before, now] = await Promise.all([known.probe, this.fileSystem.probe(path)]);
        if (before.kind === 'folder' && now.kind === 'folder') {
          if (!known.listing || (isUnchanged(before, now) && !parents.has(key))) return false;
          const listing = this.listOnce(path);
          this.known.set(path, { ...known, probe: Promise.resolve(now), listing });
          return !sameListing(await known.listing, await listing);
        }
        if (isUnchanged(before, now) && !(known.values && forced.has(key))) return false;
        return this.known.delete(path);
      }),
    );
    const changed = changes.includes(true);
    if (changed) this.forgetDerived();
    return changed;
  }

  /** Now and then, drops what has not been asked for since the last sweep, so that memory and watchers stay bounded. */
  sweep(): void {
    if (this.heldCharacters > LIMITS.heldCharacters) this.makeRoom();
    if (this.newListings < LISTINGS_BETWEEN_SWEEPS) return;
    this.newListings = 0;
    for (const [path, known] of this.known) {
      if (known.used) known.used = false;
      else this.known.delete(path);
    }
    this.forgetDerived();
  }

  /** The folders in which a change could change an answer. */
  async foldersToWatch(): Promise<Set<string>> {
    const folders = new Set<string>();
    for (const [path, { listing, probe }] of [...this.known]) {
      folders.add(this.paths.parent(path));
      if (listing && (await probe).kind === 'folder') folders.add(path);
    }
    return folders;
  }

  /** Whether an event for `path` is worth a look. Only a name coming or going can change a listing. */
  cares(path: string, nameChanged: boolean): boolean {
    if (this.known.has(path) || (nameChanged && this.known.get(this.paths.parent(path))?.listing)) return true;
    return this.paths.platform !== 'linux' && [...this.known.keys()].some((known) => this.paths.same(known, path));
  }

  /** Counts a text before it is parsed and kept. */
  private hold(known: Known, characters: number): void {
    known.heldCharacters += characters;
    this.heldCharacters += characters;
    if (this.heldCharacters <= LIMITS.heldCharacters) return;
    this.heldCharacters = sum([...this.known.values()], ({ heldCharacters }) => heldCharacters);
    if (this.heldCharacters > LIMITS.heldCharacters) throw new Refusal(TOO_MUCH_TEXT);
  }

  /** After a refusal, so that smaller questions are still answered. */
  private makeRoom(): void {
    this.known.forEach(dropValues);
    this.heldCharacters = 0;
    this.forgetDerived();
  }

  private forgetDerived(): void {
    this.locations.clear();
    this.epoch += 1;
  }

  private know(path: string): Known {
    const known = getOrMake(this.known, path, () => ({
      probe: this.fileSystem.probe(path),
      heldCharacters: 0,
      used: true,
    }));
    known.used = true;
    return known;
  }

  /** One name at a time, so that each link on the way is probed, and so watched. */
  private async follow(path: string, walk: { hops: number }): Promise<Location> {
    if (!this.allowedHosts.has(this.paths.networkHost(path))) return at('network', path);
    const parent = this.paths.parent(path);
    if (parent === path) return at('folder', path);
    // Inside a link the shared results cannot be awaited: in a loop they would wait for each other.
    const folder = await (walk.hops ? this.follow(parent, walk) : this.locate(parent));
    const realPath = this.paths.child(folder.realPath, this.paths.name(path));
    if (folder.kind !== 'folder')
      return at(folder.kind === 'network' || folder.kind === 'unreadable' ? folder.kind : 'missing', realPath);
    const { kind, size, modified, mode, linkTarget = '' } = await this.know(realPath).probe;
    if (kind !== 'link') return { kind, realPath, size, modified, mode };
    if (++walk.hops > LIMITS.linkHops) return at('link-loop', realPath);
    const target = await this.follow(this.paths.resolve(folder.realPath, linkTarget), walk);
    return target.kind === 'missing' ? { ...target, kind: 'dangling-link' } : target;
  }

  private async parse<Value>(realPath: string, size: number, reader: Reader<Value>): Promise<Read<Value>> {
    const buffer = reader.savedOnly ? undefined : this.buffers.get(this.paths.key(realPath));
    if ((buffer?.length ?? size) > reader.maxBytes) return { fault: 'too-large' };
    const parse = (await holdsCredentials(this, this.environment, realPath)) ? reader.parseCredentials : reader.parse;
    if (!parse) return { fault: 'unreadable' };
    // Files in /proc report no size and may never end.
    const saved = size && size <= reader.maxBytes ? await readSaved(this.fileSystem, realPath) : EMPTY_FILE;
    if (!saved) return { fault: 'unreadable' };
    if (!reader.keepsNoText) this.hold(this.know(realPath), saved.source.length);
    if (buffer === undefined) return { value: await parse(saved) };
    // The editor hides a BOM, and writes it back on saving.
    return { value: await parse({ source: (saved.source.startsWith(BOM) ? BOM : '') + withoutBom(buffer) }) };
  }
}
