import { type FolderWalk, type FoundFile, walkFolder } from '../../workspace/folder-walk';
import type { CodexLaunch } from './launch';
import { CREDENTIALS_NAME } from './names';

/** The files of the memories folder, but for the summary. Codex follows no link there, and keeps a `.git` of its own. */
export async function walkMemoryFiles({ disk, memories }: CodexLaunch): Promise<FolderWalk> {
  const isVisible = (name: string): boolean => !name.startsWith('.');
  const { files, gaps } = await walkFolder(disk, memories.folder, {
    takesFile: (name) => isVisible(name) && !disk.paths.same(name, CREDENTIALS_NAME),
    entersFolder: isVisible,
  });
  const depthOf = ({ path }: FoundFile): number => disk.paths.lineage(path).length;
  const own = files.filter(({ path, isLink }) => !isLink && path !== memories.summary?.path);
  return { files: own.sort((a, b) => depthOf(a) - depthOf(b)), gaps };
}

export async function listMemoryFiles(launch: CodexLaunch): Promise<string[]> {
  return (await walkMemoryFiles(launch)).files.map(({ path }) => path);
}
