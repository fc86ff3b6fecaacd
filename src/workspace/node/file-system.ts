import fs, { type Dirent, type Stats } from 'node:fs';
import { type EntryKind, type FileSystem, MISSING, type Probe } from '../file-system';

/** The calls that the port needs. They may throw. */
export interface FileCalls {
  lstat(path: string): Stats | undefined;
  readlink(path: string): string;
  readdir(path: string): Dirent[];
  readFile(path: string): Uint8Array;
  readAt(path: string, position: number, into: Uint8Array): number;
}

// If a pipe takes a file's place between the probe and the read, the read must not wait for it.
const READ_WITHOUT_WAITING = (fs.constants.O_RDONLY | fs.constants.O_NONBLOCK) as unknown as string;

function kindOf(entry: Stats | Dirent): EntryKind {
  if (entry.isFile()) return 'file';
  if (entry.isDirectory()) return 'folder';
  return entry.isSymbolicLink() ? 'link' : 'special';
}

function probeWith(calls: FileCalls, path: string): Probe {
  try {
    const stats = calls.lstat(path);
    if (!stats) return MISSING;
    const { size, mtimeMs: modified, ctimeMs: changed, ino: inode } = stats;
    const kind = kindOf(stats);
    const linkTarget = kind === 'link' ? calls.readlink(path) : undefined;
    return { kind, size, modified, changed, inode, linkTarget, mode: stats.mode & 0o777 };
  } catch (error) {
    const isThere = /^E(ACCES|PERM|IO|BUSY)$/.test((error as NodeJS.ErrnoException).code ?? '');
    return isThere ? { ...MISSING, kind: 'unreadable' } : MISSING;
  }
}

function unlessFailing<Value>(call: () => Value): Promise<Value | undefined> {
  try {
    return Promise.resolve(call());
  } catch {
    return Promise.resolve(undefined);
  }
}

export const fileSystemOver = (calls: FileCalls): FileSystem => ({
  probe: (path) => Promise.resolve(probeWith(calls, path)),
  list: (folder) => unlessFailing(() => calls.readdir(folder).map((it) => ({ name: it.name, kind: kindOf(it) }))),
  read: (file) => unlessFailing(() => calls.readFile(file)),
  readAt: (file, position, into) => unlessFailing(() => calls.readAt(file, position, into)),
});

function readAt(path: string, position: number, into: Uint8Array): number {
  const file = fs.openSync(path, READ_WITHOUT_WAITING);
  try {
    return fs.readSync(file, into, 0, into.length, position);
  } finally {
    fs.closeSync(file);
  }
}

/** The engine has its process to itself, and waiting on the thread pool would be most of a run. */
export const blockingFileSystem = (): FileSystem =>
  fileSystemOver({
    lstat: (path) => fs.lstatSync(path, { throwIfNoEntry: false }),
    readlink: (path) => fs.readlinkSync(path),
    readdir: (path) => fs.readdirSync(path, { withFileTypes: true }),
    readFile: (path) => fs.readFileSync(path, { flag: READ_WITHOUT_WAITING }),
    readAt,
  });
