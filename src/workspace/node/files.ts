import fs from 'node:fs/promises';
import { dirname } from 'node:path';
import { Refusal } from '../../base/refusal';
import { bytesOf, type Content, sameContent } from '../../model/plan';

export const bytesOnDisk = (path: string): Promise<Uint8Array | undefined> => fs.readFile(path).catch(() => undefined);

/** Makes the file hold exactly `content`, in place, so that links and modes stay. */
export async function putOnDisk(path: string, content: Content | undefined): Promise<void> {
  if (content === undefined) return fs.rm(path, { force: true });
  if (sameContent(await bytesOnDisk(path), content)) return;
  await fs.mkdir(dirname(path), { recursive: true });
  await fs.writeFile(path, bytesOf(content));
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
