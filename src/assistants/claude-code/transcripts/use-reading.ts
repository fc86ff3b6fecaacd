// The two ways to read a transcript for counting: once, or again and again as it grows.
import { memoize } from '../../../base/cache';
import { getOrMake } from '../../../base/collections';
import type { Pacer } from '../../../base/pacer';
import { Queue } from '../../../base/queue';
import type { FileSystem } from '../../../workspace/file-system';
import { LineFollower } from '../../../workspace/line-follower';
import { isOfSubagent, type TranscriptFile } from './transcript-files';
import { NO_USE, shortHash, type TranscriptUse, UseDigest } from './use-digest';

export type UseReader = (fileSystem: FileSystem, file: TranscriptFile, pacer: Pacer) => Promise<TranscriptUse>;

/** What a transcript gave up to `offset`, when it had that `size`. */
interface Bookmark {
  readonly size: number;
  readonly offset: number;
  readonly use: TranscriptUse;
}

const BEGINNING: Bookmark = { size: 0, offset: 0, use: NO_USE };
const UNREADABLE: TranscriptUse = { ...NO_USE, isWhole: false };

/** Undefined if the file cannot be read. */
async function readOn(
  fileSystem: FileSystem,
  file: TranscriptFile,
  { offset, use }: Bookmark,
  pacer: Pacer,
): Promise<Bookmark | undefined> {
  const follower = new LineFollower(fileSystem, file.path, new UseDigest(isOfSubagent(file), use), offset);
  const isReadable = await follower.readUpTo(file.size, pacer);
  return isReadable ? { size: file.size, offset: follower.offset, use: follower.sink.contents } : undefined;
}

/** Transcripts repeat the same names, and mostly the same lists of them. `copies` holds each once, by its hash. */
function withSharedParts(use: TranscriptUse, copies: Map<string, unknown>): TranscriptUse {
  const shared = <Part>(part: Part): Part => getOrMake(copies, shortHash(JSON.stringify(part)), () => part) as Part;
  const sharedList = (names: readonly string[]): string[] => shared(names.map(shared));
  return {
    ...use,
    loaded: sharedList(use.loaded),
    listed: sharedList(use.listed),
    used: sharedList(use.used),
    reads: use.reads.map(({ path, time, signs }) => ({ path: shared(path), time, signs: shared(signs) })),
  };
}

/** Counts that run at the same time take turns, so that no line is read twice. */
const keptOn = memoize(() => ({
  turns: new Queue(),
  bookmarks: new Map<string, Bookmark>(),
  copies: new Map<string, unknown>(),
}));

/** Keeps nothing of it. */
export const readUse: UseReader = async (fileSystem, file, pacer) =>
  (await readOn(fileSystem, file, BEGINNING, pacer))?.use ?? UNREADABLE;

/** Keeps a bookmark, so that a new message costs only its own lines. */
export const followUse: UseReader = (fileSystem, file, pacer) => {
  const { turns, bookmarks, copies } = keptOn(fileSystem);
  return turns.run(async () => {
    const known = bookmarks.get(file.path) ?? BEGINNING;
    if (file.size === known.size) return known.use;
    const wasCutShort = file.size < known.size;
    const read = await readOn(fileSystem, file, wasCutShort ? BEGINNING : known, pacer);
    if (read) bookmarks.set(file.path, { ...read, use: withSharedParts(read.use, copies) });
    return read?.use ?? UNREADABLE;
  });
};
