// The editor's file search, which finds nested AGENTS.md files and the files of a location with wildcards.
import { isRecord } from '../../base/collections';
import { LIMITS } from '../../base/limits';
import { enterFolder, type IgnoreChain, ignoresEntry, ignoreStatus } from '../../workspace/git/ignore';
import { underRealFolder } from '../../workspace/site';
import type { Workspace } from './files';
import { compileGlob, type Glob } from './glob';

export interface Found {
  readonly paths: readonly string[];
  /** False if the search stopped at our limit. */
  readonly isComplete: boolean;
}

function excludesOf({ settings }: Workspace): Glob[] {
  const lists = [settings.get('files.exclude'), settings.get('search.exclude')].filter(isRecord);
  const switches = new Map(lists.flatMap((list) => Object.entries(list)));
  return [...switches].flatMap(([glob, isOn]) => (isOn === true ? compileGlob(glob) : []));
}

export async function searchFiles(workspace: Workspace, top: string, pattern: string): Promise<Found> {
  const { disk, settings } = workspace;
  const { paths } = disk;
  const wanted = compileGlob(pattern);
  const excludes = excludesOf(workspace);
  // VS Code hands this setting to its search as "disregard the ignore files".
  const heedsGit = !settings.get('explorer.excludeGitIgnore');
  const found: string[] = [];
  const entered = new Set<string>();

  async function enter(folder: string, chainAbove: IgnoreChain): Promise<void> {
    const { realPath } = await disk.locate(folder);
    if (entered.has(realPath) || entered.size > LIMITS.folderEntries) return;
    entered.add(realPath);
    const listing = (await disk.list(folder)) ?? [];
    const inProject = underRealFolder(workspace, folder);
    const hasIgnoreFile = listing.some(({ name }) => name === '.gitignore');
    const chain = hasIgnoreFile ? await enterFolder(workspace, chainAbove, inProject) : chainAbove;
    for (const entry of listing) {
      const path = paths.child(folder, entry.name);
      const relative = paths.relative(top, path);
      const isFolder = (entry.kind === 'link' ? await disk.locate(path) : entry).kind === 'folder';
      if (!isFolder && wanted.test(relative) !== true) continue;
      if (excludes.some((glob) => glob.test(relative) === true)) continue;
      if (heedsGit && ignoresEntry(workspace, chain, paths.child(inProject, entry.name), isFolder)) continue;
      if (isFolder) await enter(path, chain);
      else found.push(path);
    }
  }

  await enter(top, (await ignoreStatus(workspace, underRealFolder(workspace, top), true)).chain);
  return { paths: found, isComplete: entered.size <= LIMITS.folderEntries };
}
