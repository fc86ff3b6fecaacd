import { getOrMake, sum } from '../base/collections';
import { LIMITS } from '../base/limits';
import type { Paths } from '../base/paths';
import { Refusal } from '../base/refusal';
import { BOM, withoutBom } from '../base/text';
import type { FileFault, FileSystem, FileText } from './file-system';
import { isSameLocation, type Location } from './locations';

/** A pure function of the file. */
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

/** One version of one file, and what each reader made of it. */
interface Version {
  readonly location: Location;
  readonly buffer: string | undefined;
  readonly holdsCredentials: Promise<boolean>;
  readonly values: Map<Reader<unknown>, Promise<Read<unknown>>>;
  /** Of the file, once for each of `values`. */
  heldCharacters: number;
}

export class TooMuchText extends Refusal {
  constructor() {
    super('Too much to read: over 200 million characters of memory.');
  }
}

const EMPTY_FILE: FileText = { source: '', bytes: new Uint8Array() };

/** A file without a time, such as one of a plan or a revision, is the same as no other. */
const isSameVersion = (a: Version, b: Version): boolean =>
  a.location.modified !== 0 && isSameLocation(a.location, b.location) && a.buffer === b.buffer;

const parsesAlike = async (a: Version, b: Version): Promise<boolean> =>
  isSameVersion(a, b) && (await a.holdsCredentials) === (await b.holdsCredentials);

/** What was parsed from each file, or from the unsaved text that stands in for it. Paths are real ones. */
export class Contents {
  /** By the key of the path. */
  readonly buffers = new Map<string, string>();
  /** Only if every file here is the parent's own. */
  keepsParsesInParent = false;
  private readonly versions = new Map<string, Version>();
  /** At least the sum over `versions`. */
  private heldCharacters = 0;

  constructor(
    private readonly fileSystem: FileSystem,
    private readonly paths: Paths,
    private readonly holdsCredentials: (realPath: string) => Promise<boolean>,
    private readonly parent?: Contents,
  ) {}

  get isEmpty(): boolean {
    return this.versions.size === 0;
  }

  read<Value>(location: Location, reader: Reader<Value>): Promise<Read<Value>> {
    const version = this.versionAt(location);
    return getOrMake(version.values, reader, () => this.parse(version, reader)) as Promise<Read<Value>>;
  }

  /** Returns whether that changes anything that was read. */
  setBuffer(path: string, text: string | undefined): boolean {
    const key = this.paths.key(path);
    if (this.buffers.get(key) === text) return false;
    if (text === undefined) this.buffers.delete(key);
    else this.buffers.set(key, text);
    return this.forget([path]);
  }

  /** Returns whether any of the files had been read. */
  forget(files: readonly string[] = [...this.versions.keys()]): boolean {
    const keys = new Set(files.map((path) => this.paths.key(path)));
    const read = [...this.versions.keys()].filter((path) => keys.has(this.paths.key(path)));
    for (const path of read) this.versions.delete(path);
    return read.length > 0;
  }

  private versionAt(location: Location): Version {
    // A read that began before a refresh may have left the version of an old location.
    const known = this.versions.get(location.realPath);
    if (known && !isSameLocation(known.location, location)) this.versions.delete(location.realPath);
    return getOrMake(this.versions, location.realPath, () => ({
      location,
      buffer: this.buffers.get(this.paths.key(location.realPath)),
      holdsCredentials: this.holdsCredentials(location.realPath),
      values: new Map(),
      heldCharacters: 0,
    }));
  }

  private async fromParent(version: Version, reader: Reader<unknown>): Promise<Read<unknown> | undefined> {
    const { parent } = this;
    if (parent && this.keepsParsesInParent && (await parsesAlike(parent.versionAt(version.location), version)))
      return parent.read(version.location, reader);
    return parent?.parsedAlready(version, reader);
  }

  private async parse(version: Version, reader: Reader<unknown>): Promise<Read<unknown>> {
    const inherited = this.parent && (await this.fromParent(version, reader));
    if (inherited) return inherited;
    const { realPath, size } = version.location;
    const buffer = reader.savedOnly ? undefined : version.buffer;
    if ((buffer?.length ?? size) > reader.maxBytes) return { fault: 'too-large' };
    const parse = (await version.holdsCredentials) ? reader.parseCredentials : reader.parse;
    if (!parse) return { fault: 'unreadable' };
    // Files in /proc report no size and may never end.
    const saved = size && size <= reader.maxBytes ? await this.readSaved(realPath) : EMPTY_FILE;
    if (!saved) return { fault: 'unreadable' };
    if (!reader.keepsNoText) this.hold(version, saved.source.length);
    if (buffer === undefined) return { value: await parse(saved) };
    // The editor hides a BOM, and writes it back on saving.
    return { value: await parse({ source: (saved.source.startsWith(BOM) ? BOM : '') + withoutBom(buffer) }) };
  }

  private async readSaved(file: string): Promise<FileText | undefined> {
    const bytes = await this.fileSystem.read(file);
    return bytes && { source: new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes), bytes };
  }

  private async parsedAlready(wanted: Version, reader: Reader<unknown>): Promise<Read<unknown> | undefined> {
    const own = this.versions.get(wanted.location.realPath);
    const fits = own && (await parsesAlike(own, wanted));
    return (fits && own.values.get(reader)) || this.parent?.parsedAlready(wanted, reader);
  }

  /** Counts a text before it is parsed and kept. */
  private hold(version: Version, characters: number): void {
    version.heldCharacters += characters;
    this.heldCharacters += characters;
    if (this.heldCharacters <= LIMITS.heldCharacters) return;
    this.heldCharacters = sum([...this.versions.values()], ({ heldCharacters }) => heldCharacters);
    if (this.heldCharacters > LIMITS.heldCharacters) throw new TooMuchText();
  }
}
