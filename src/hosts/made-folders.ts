// The folders that a change makes for its new files. Left behind empty, one would keep its name taken.
import { existsSync } from 'node:fs';
import fs from 'node:fs/promises';
import { dirname } from 'node:path';
import type { FileChange } from '../model/plan';

function missingAbove(path: string): string[] {
  const folder = dirname(path);
  return folder === path || existsSync(folder) ? [] : [folder, ...missingAbove(folder)];
}

/** To be asked before the changes are made. Inner folders come first. */
export const findFoldersToMake = (changes: readonly FileChange[]): string[] =>
  [...new Set(changes.flatMap(({ path }) => missingAbove(path)))].sort((a, b) => b.length - a.length);

/** The system refuses to remove a folder that has something in it. */
export async function removeIfEmpty(folders: readonly string[]): Promise<void> {
  for (const folder of folders) await fs.rmdir(folder).catch(() => undefined);
}
