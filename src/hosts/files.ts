// The files of a change, as the disk has them.
import fs from 'node:fs/promises';
import { dirname } from 'node:path';
import { Refusal } from '../base/refusal';
import { bytesOf, type Content, contentFrom, sameContent } from '../model/plan';

export const savedContent = (path: string): Promise<Content | undefined> =>
  fs.readFile(path).then(contentFrom, () => undefined);

export const modeOf = (path: string): Promise<number | undefined> =>
  fs.stat(path).then(
    ({ mode }) => mode & 0o777,
    () => undefined,
  );

export const realPathOf = (path: string): Promise<string> => fs.realpath(path).catch(() => path);

export const changedMeanwhile = (path: string): Refusal =>
  new Refusal(`${path} has changed in the meantime; an assistant may be writing to it. Try again.`);

/** Writes in place, so that links and modes stay, and only over what was expected there. */
export async function replaceOnDisk(
  path: string,
  expected: Content | undefined,
  content: Content | undefined,
  mode?: number,
): Promise<void> {
  if (!sameContent(await savedContent(path), expected)) throw changedMeanwhile(path);
  if (content === undefined) return fs.rm(path, { force: true });
  await fs.mkdir(dirname(path), { recursive: true });
  await fs.writeFile(path, bytesOf(content), { mode, flag: expected === undefined ? 'wx' : 'w' });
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
