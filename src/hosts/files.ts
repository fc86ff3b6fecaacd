// The files of a change, as the disk has them.
import { existsSync } from 'node:fs';
import fs from 'node:fs/promises';
import { dirname } from 'node:path';
import { Refusal } from '../base/refusal';
import { bytesOf, type Content, contentFrom, type FileChange, sameContent } from '../model/plan';
import { paths } from './paths';

export const savedContent = (path: string): Promise<Content | undefined> =>
  fs.readFile(path).then(contentFrom, () => undefined);

export const modeOf = (path: string): Promise<number | undefined> =>
  fs.stat(path).then(
    ({ mode }) => mode & 0o777,
    () => undefined,
  );

const realPathOf = (path: string): Promise<string> => fs.realpath(path).catch(() => path);

export const isSameFile = async (a: string | undefined, b: string): Promise<boolean> =>
  !!a && paths.same(await realPathOf(a), await realPathOf(b));

export const changedMeanwhile = (path: string): Refusal =>
  new Refusal(`${path} has changed in the meantime; an assistant may be writing to it. Try again.`);

async function assertUnchanged(path: string, expected: Content | undefined): Promise<void> {
  const isAsExpected =
    expected === undefined
      ? !(await fs.lstat(path).catch(() => undefined))
      : sameContent(await savedContent(path), expected);
  if (!isAsExpected) throw changedMeanwhile(path);
}

/** A rename would part the file from its other hard links. It grows first, so a full disk leaves the old text whole. */
async function writeInPlace(path: string, bytes: Uint8Array, oldSize: number): Promise<void> {
  try {
    await fs.appendFile(path, bytes.subarray(oldSize));
  } catch (error) {
    await fs.truncate(path, oldSize);
    throw error;
  }
  await fs.writeFile(path, bytes, { flag: 'r+' });
  await fs.truncate(path, bytes.length);
}

async function write({ path, before, mode }: FileChange, bytes: Uint8Array): Promise<void> {
  const old = await fs.stat(path).catch(() => undefined);
  if (old && old.nlink > 1) return writeInPlace(path, bytes, old.size);
  const { default: writeFileAtomic } = await import('write-file-atomic');
  await fs.mkdir(dirname(path), { recursive: true });
  // The library takes a short write, as on a full disk, for a whole one. So its temporary file is filled here.
  const tmpfileCreated = async (temporary: string): Promise<void> => {
    await fs.writeFile(temporary, bytes);
    await assertUnchanged(path, before);
  };
  const options = { mode: old ? undefined : mode, tmpfileCreated };
  await writeFileAtomic(path, '', options);
}

/** Writes all of `after` or nothing, and only over `before`. Links and modes stay. */
export async function replaceOnDisk(change: FileChange): Promise<void> {
  const { path, before, after } = change;
  await assertUnchanged(path, before);
  try {
    await (after === undefined ? fs.rm(path, { force: true }) : write(change, bytesOf(after)));
  } catch (error) {
    if (error instanceof Refusal) throw error;
    // After the comma comes the call that failed, with the temporary file's name.
    const [reason] = (error as Error).message.split(', ');
    throw new Refusal(`${path} could not be written (${reason}).`);
  }
}

export const takeBackOnDisk = (change: FileChange): Promise<void> =>
  replaceOnDisk({ ...change, before: change.after, after: change.before });

/** Makes all of the changes, or none. */
export async function applyOnDisk(changes: readonly FileChange[]): Promise<void> {
  for (const { path } of changes) await assertWritable(path);
  const made: FileChange[] = [];
  try {
    for (const change of changes) {
      await replaceOnDisk(change);
      made.push(change);
    }
  } catch (error) {
    for (const change of made.toReversed()) await takeBackOnDisk(change);
    throw error;
  }
}

/** Checks `path`, or the nearest folder above it that exists. */
export async function assertWritable(path: string): Promise<void> {
  try {
    await fs.access(path, fs.constants.W_OK);
    // Root passes the check above, but a file without write bits is still meant to stay as it is.
    if (((await fs.stat(path)).mode & 0o222) !== 0) return;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT' && dirname(path) !== path)
      return assertWritable(dirname(path));
  }
  throw new Refusal(`${path} is read-only.`);
}

function missingAbove(path: string): string[] {
  const folder = dirname(path);
  return folder === path || existsSync(folder) ? [] : [folder, ...missingAbove(folder)];
}

/** To be asked before the changes are made. Inner folders come first. */
export const findFoldersToMake = (changes: readonly FileChange[]): string[] =>
  [...new Set(changes.flatMap(({ path }) => missingAbove(path)))].sort((a, b) => b.length - a.length);

/** Left behind empty, a folder that a change made would keep its name taken. The system refuses to remove any other. */
export async function removeIfEmpty(folders: readonly string[]): Promise<void> {
  for (const folder of folders) await fs.rmdir(folder).catch(() => undefined);
}
