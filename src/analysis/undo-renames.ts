// Finds the files of a change that were renamed outside the editor.
import { type FileChange, sameContent } from '../model/plan';
import type { Disk } from '../workspace/disk';
import { contentOf } from './edits/file-changes';

const extensionOf = (name: string): string | undefined => /\.\w+$/.exec(name)?.[0];

/** The one other file of its folder that holds just what the change left at `path`. */
async function findRenamed(disk: Disk, { path, after }: FileChange, taken: ReadonlySet<string>): Promise<string> {
  if (!after || (await disk.exists(path))) return path;
  const folder = disk.paths.parent(path);
  const copies: string[] = [];
  for (const { name, kind } of (await disk.list(folder)) ?? []) {
    const other = disk.paths.child(folder, name);
    if (kind !== 'file' || taken.has(other) || extensionOf(name) !== extensionOf(path)) continue;
    if (sameContent(await contentOf(disk, other).catch(() => undefined), after)) copies.push(other);
  }
  return (copies.length === 1 ? copies[0] : undefined) ?? path;
}

/** The changes, each with the path that its file has now. */
export async function followRenamedFiles(disk: Disk, changes: readonly FileChange[]): Promise<readonly FileChange[]> {
  const isTakenBack = async ({ path, before }: FileChange): Promise<boolean> =>
    sameContent(await contentOf(disk, path), before);
  // Then a file with the same text is a file of its own.
  if ((await Promise.all(changes.map(isTakenBack))).every(Boolean)) return changes;
  const taken = new Set(changes.map(({ path }) => path));
  return Promise.all(changes.map(async (change) => ({ ...change, path: await findRenamed(disk, change, taken) })));
}
