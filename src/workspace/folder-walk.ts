// The files at any depth of a folder of notes, skills or the like, and what the walk could not see.
import { figure } from '../base/display';
import { LIMITS } from '../base/limits';
import type { Disk } from './disk';

export interface FoundFile {
  readonly path: string;
  readonly isLink: boolean;
}

/** A folder whose files are not all known. */
export interface Gap {
  readonly folder: string;
  readonly reason: string;
}

export interface FolderWalk {
  /** In name order. */
  readonly files: FoundFile[];
  readonly gaps: readonly Gap[];
}

export interface WalkOptions {
  takesFile(name: string): boolean;
  entersFolder?(name: string): boolean;
  readonly followFolderLinks?: boolean;
}

export async function walkFolder(disk: Disk, top: string, options: WalkOptions): Promise<FolderWalk> {
  const files: FoundFile[] = [];
  const gaps: Gap[] = [];
  const entered = new Set<string>();
  const isEntered = (name: string): boolean => name !== '.git' && (options.entersFolder?.(name) ?? true);
  const enter = async (folder: string): Promise<void> => {
    const location = await disk.locate(folder);
    if (entered.has(location.realPath) || entered.size > LIMITS.folders) return;
    entered.add(location.realPath);
    if (entered.size > LIMITS.folders) {
      gaps.push({ folder: top, reason: `it has over ${figure(LIMITS.folders)} folders` });
      return;
    }
    const listing = await disk.list(folder);
    if (!listing && location.kind === 'folder') gaps.push({ folder, reason: 'cannot be read' });
    for (const { name, kind } of listing ?? []) {
      const path = disk.paths.child(folder, name);
      const mayBeFolder = kind === 'folder' || (kind === 'link' && options.followFolderLinks);
      if (kind !== 'folder' && options.takesFile(name)) files.push({ path, isLink: kind === 'link' });
      else if (mayBeFolder && isEntered(name)) await enter(path);
    }
  };
  await enter(top);
  if (files.length > LIMITS.folderEntries) {
    gaps.push({ folder: top, reason: `it has over ${figure(LIMITS.folderEntries)} files` });
  }
  return { files: files.slice(0, LIMITS.folderEntries), gaps };
}
