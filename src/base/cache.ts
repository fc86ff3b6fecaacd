// The two ways to keep a value between questions. Lint allows a WeakMap nowhere else.
import { getOrMake } from './collections';

/**
 * For a value that follows from one immutable object, such as a document or a scan. It is kept while that object lives.
 * A launch counts as one, since the engine replaces it after any change.
 */
export function memoize<Owner extends object, Value>(make: (owner: Owner) => Value): (owner: Owner) => Value {
  const values = new WeakMap<Owner, Value>();
  return (owner) => getOrMake(values, owner, () => make(owner));
}

/** Something to read from, which can note what is read: the disk. */
export interface Readable<Self> {
  /** A new number after every change. No two sources share one. */
  readonly epoch: number;
  /** Where this view of the source notes its reads. */
  readonly reads?: Reads<Self>;
  noting(reads: Reads<Self>): Self;
}

interface Read<Source> {
  /** Whether reading again gives the same. */
  holdsOn(source: Source): Promise<boolean>;
}

/** All that one piece of work has read, through the caches that it used too. */
export class Reads<Source> implements Read<Source> {
  private readonly all = new Set<Read<Source>>();
  private verdict: { readonly epoch: number; readonly holds: Promise<boolean> };

  constructor({ epoch }: Readable<Source>) {
    this.verdict = { epoch, holds: Promise.resolve(true) };
  }

  add(read: Read<Source>): void {
    this.all.add(read);
  }

  holdsOn(source: Source & Readable<Source>): Promise<boolean> {
    if (this.verdict.epoch !== source.epoch) this.verdict = { epoch: source.epoch, holds: this.readAgain(source) };
    return this.verdict.holds;
  }

  private async readAgain(source: Source): Promise<boolean> {
    for (const read of this.all) if (!(await read.holdsOn(source))) return false;
    return true;
  }
}

/** Where a value is kept: for as long as `owner` lives, and under one key for one `version` at a time. */
export interface Slot {
  readonly owner: object;
  readonly key?: string;
  readonly version?: object;
}

interface Entry<Source, Value> {
  readonly version?: WeakRef<object>;
  readonly reads: Reads<Source>;
  readonly value: Promise<Value>;
}

/**
 * For a value that depends on files. It is kept while all that `make` read is unchanged.
 * `make` reads only through the source that it is handed; its other inputs are all named in the slot.
 * Before it runs git, it looks at the files that git's answer depends on.
 */
export class ReadCache<Source extends Readable<Source>, Value> {
  private readonly entriesOf = memoize<object, Map<string, Entry<Source, Value>>>(() => new Map());

  async get(source: Source, slot: Slot, make: (source: Source) => Promise<Value>): Promise<Value> {
    const { owner, key = '', version } = slot;
    const entries = this.entriesOf(owner);
    let entry = entries.get(key);
    if (!entry || entry.version?.deref() !== version || !(await isCurrent(entry, source))) {
      const wasReplacedMeanwhile = entries.get(key) !== entry;
      if (wasReplacedMeanwhile) return this.get(source, slot, make);
      const reads = new Reads(source);
      entry = { version: version && new WeakRef(version), reads, value: make(source.noting(reads)) };
      entries.set(key, entry);
    }
    source.reads?.add(entry.reads);
    return entry.value;
  }
}

/** Work that failed or was cancelled is done again. */
const isCurrent = <Source extends Readable<Source>>(entry: Entry<Source, unknown>, source: Source): Promise<boolean> =>
  entry.value.then(
    () => entry.reads.holdsOn(source),
    () => false,
  );
