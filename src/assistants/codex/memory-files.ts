import { LIMITS } from '../../base/limits';
import type { CodexLaunch } from './launch';
import { CREDENTIALS_NAME } from './names';

/** The files of the memories folder, but for the summary. Codex follows no link there, and keeps a `.git` of its own. */
export async function listMemoryFiles({ disk, memories }: CodexLaunch): Promise<string[]> {
  const { paths } = disk;
  const files: string[] = [];
  const folders = [memories.folder];
  for (const folder of folders) {
    for (const { name, kind } of (await disk.list(folder)) ?? []) {
      const path = paths.child(folder, name);
      if (name.startsWith('.') || paths.same(name, CREDENTIALS_NAME) || path === memories.summary?.path) continue;
      if (kind === 'file') files.push(path);
      if (kind === 'folder' && folders.length < LIMITS.folders) folders.push(path);
    }
  }
  return files;
}
