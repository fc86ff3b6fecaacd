import { filterAsync } from '../../base/collections';
import { Refusal } from '../../base/refusal';
import type { FileSystem } from '../file-system';
import type { Site } from '../site';
import { withCheckoutLineEndings } from './line-endings';
import { asFailure, type Git, type GitEntry, GitFailure, type Snapshot } from './port';
import { GIT_NOT_RUN, trackedFiles } from './tracked';
import { type Blobs, TreeFileSystem } from './tree-file-system';

/** A machine's files at one time, with the git that goes with them. */
export interface Side {
  readonly fileSystem: FileSystem;
  readonly git: Git;
}

/** What git does not keep (ignored files, submodules, the rest of the disk) is the same on both sides. */
export interface Comparison {
  readonly before: Side;
  /** The working tree, with the files that a sparse checkout leaves out. */
  readonly after: Side;
  /** From path to path, for the moves that are committed or staged. */
  renames(): Promise<ReadonlyMap<string, string>>;
  /** Files that were read as empty so far: they are the same on both sides, and a partial clone has not fetched them. */
  unfetched(): string[];
}

/** A file system may not throw, so what goes wrong is kept for the end. */
class SnapshotBlobs implements Blobs {
  failure?: GitFailure;
  readonly unfetched: GitEntry[] = [];

  constructor(private readonly snapshot: Snapshot) {}

  async size({ object }: GitEntry): Promise<number> {
    // Any size but 0 has the file read, if its text is needed.
    if (this.snapshot.unfetched.has(object)) return 1;
    return (await this.noting(this.snapshot.size(object))) ?? 0;
  }

  async read(entry: GitEntry): Promise<Uint8Array | undefined> {
    if (!this.snapshot.unfetched.has(entry.object)) return this.noting(this.snapshot.read(entry.object));
    this.unfetched.push(entry);
    return new Uint8Array();
  }

  private async noting<Value>(answer: Promise<Value>): Promise<Value | undefined> {
    try {
      return await answer;
    } catch (error) {
      this.failure ??= asFailure(error);
      return undefined;
    }
  }
}

function refuseIfChanged(unfetched: readonly GitEntry[], sides: (readonly GitEntry[])[], revision: string): void {
  if (!unfetched.length) return;
  const objectsBySide = sides.map((entries) => new Map(entries.map(({ name, object }) => [name, object])));
  const changed = unfetched.find(({ name, object }) => objectsBySide.some((objects) => objects.get(name) !== object));
  if (!changed) return;
  throw new GitFailure(
    `This partial clone lacks a version of ${changed.name}, and Memory Stack never fetches. ` +
      `Run "git diff --stat ${revision}" once, which fetches it.`,
  );
}

/** Lets `work` look at the checkout as it was at `revision`, and as it is. `main...` means the merge base with `main`. */
export async function atRevision<Answer>(
  site: Site,
  revision: string,
  now: FileSystem,
  work: (comparison: Comparison) => Promise<Answer>,
): Promise<Answer> {
  if (!site.git) throw new Refusal(`${site.folder} is not in a git repository.`);
  const { paths } = site.disk;
  const { checkout, port } = site.git;
  if (!port) throw new Refusal(GIT_NOT_RUN);
  const [snapshot, tracked] = await Promise.all([port.snapshot(checkout, revision), trackedFiles(site)]);
  const pathOf = (name: string): string => paths.resolve(checkout, name);
  const blobs = new SnapshotBlobs(snapshot);
  const pastBlobs = withCheckoutLineEndings(blobs, now, pathOf);
  const skipped = tracked.entries.filter((entry) => entry.skipped);
  const offDisk = await filterAsync(skipped, async ({ name }) => (await now.probe(pathOf(name))).kind === 'missing');
  const past = { checkout, entries: snapshot.entries, fromDisk: ['.git', ...snapshot.ignored] };
  const present = { checkout, entries: offDisk, fromDisk: [''] };
  const pastIndex: Git['index'] = async (asked) =>
    asked === checkout ? snapshot.entries.map((entry) => ({ ...entry, skipped: false })) : port.index(asked);
  try {
    const answer = await work({
      before: { fileSystem: new TreeFileSystem(paths, past, pastBlobs, now), git: { ...port, index: pastIndex } },
      after: { fileSystem: offDisk.length ? new TreeFileSystem(paths, present, blobs, now) : now, git: port },
      renames: async () => new Map([...(await snapshot.renames())].map(([from, to]) => [pathOf(from), pathOf(to)])),
      unfetched: () => [...new Set(blobs.unfetched.map(({ name }) => pathOf(name)))],
    });
    if (blobs.failure) throw blobs.failure;
    refuseIfChanged(blobs.unfetched, [snapshot.entries, offDisk], revision);
    return answer;
  } finally {
    snapshot.close();
  }
}
