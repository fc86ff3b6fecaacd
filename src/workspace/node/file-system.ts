import {
  closeSync,
  constants,
  type Dirent,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  readSync,
  type Stats,
} from 'node:fs';
import { type EntryKind, type FileSystem, MISSING, type Probe } from '../file-system';

type Result<Value> = Value | Promise<Value>;

/** The calls that the port needs, blocking or not. */
export interface FileCalls {
  lstat(path: string): Result<Stats | undefined>;
  readlink(path: string): Result<string>;
  readdir(path: string, options: { withFileTypes: true }): Result<Dirent[]>;
  readFile(path: string, options: { flag: string }): Result<Uint8Array>;
  readAt?(path: string, position: number, into: Uint8Array): Result<number>;
}

// If a pipe takes a file's place between the probe and the read, the read must not wait for it.
const READ_WITHOUT_WAITING = (constants.O_RDONLY | constants.O_NONBLOCK) as unknown as string;

function kindOf(entry: Stats | Dirent): EntryKind {
  if (entry.isFile()) return 'file';
  if (entry.isDirectory()) return 'folder';
  return entry.isSymbolicLink() ? 'link' : 'special';
}

export function fileSystemOver(calls: FileCalls): FileSystem {
  return {
    async probe(path): Promise<Probe> {
      try {
        const stats = await calls.lstat(path);
        if (!stats) return MISSING;
        const kind = kindOf(stats);
        const linkTarget = kind === 'link' ? await calls.readlink(path) : undefined;
        return {
          kind,
          size: stats.size,
          modified: stats.mtimeMs,
          changed: stats.ctimeMs,
          inode: stats.ino,
          linkTarget,
          mode: stats.mode & 0o777,
        };
      } catch (error) {
        return /^E(ACCES|PERM|IO|BUSY)$/.test((error as NodeJS.ErrnoException).code ?? '')
          ? { ...MISSING, kind: 'unreadable' }
          : MISSING;
      }
    },
    async list(folder) {
      try {
        return (await calls.readdir(folder, { withFileTypes: true })).map((entry) => ({
          name: entry.name,
          kind: kindOf(entry),
        }));
      } catch {
        return undefined;
      }
    },
    async read(file) {
      try {
        return await calls.readFile(file, { flag: READ_WITHOUT_WAITING });
      } catch {
        return undefined;
      }
    },
    async readAt(file, position, into) {
      try {
        return await calls.readAt?.(file, position, into);
      } catch {
        return undefined;
      }
    },
  };
}

function readAt(path: string, position: number, into: Uint8Array): number {
  const file = openSync(path, READ_WITHOUT_WAITING);
  try {
    return readSync(file, into, 0, into.length, position);
  } finally {
    closeSync(file);
  }
}

/** The engine has its process to itself, and waiting on the thread pool would be most of a run. */
export const blockingFileSystem = (): FileSystem =>
  fileSystemOver({
    lstat: (path) => lstatSync(path, { throwIfNoEntry: false }),
    readlink: (path) => readlinkSync(path),
    readdir: (path, options) => readdirSync(path, options),
    readFile: (path, options) => readFileSync(path, options),
    readAt,
  });
