import { ReadCache } from '../../base/cache';
import type { Disk } from '../disk';

/** Git's answers to one question, by port and checkout. */
export class Answers<Answer> extends ReadCache<Disk, Answer> {}

/** Git reads these files itself. Looking at them makes a cached answer end with their change, and has them watched. */
export async function dependOn(disk: Disk, files: readonly string[]): Promise<void> {
  await Promise.all(files.map((file) => disk.locate(file)));
}
