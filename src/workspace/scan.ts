import { LIMITS } from '../base/limits';
import type { Pacer } from '../base/pacer';
import { enterFolder, type IgnoreChain, ignoresEntry, ignoreStatus } from './git/ignore';
import type { Site } from './site';

export interface ProjectFolder {
  readonly path: string;
  /** From the launch folder; empty, or ending in a slash. */
  readonly relative: string;
  readonly files: readonly string[];
  /** Ignored entries and links, which the scan does not look into. Possible folders end in a slash. */
  readonly unscanned: readonly string[];
  /** The nearest folder, this one included, that may hold memory files. */
  readonly instructionFolder: string;
}

/** The files at and below a launch folder that git does not ignore. */
export interface Project {
  readonly root: string;
  /** Each before its subfolders. */
  readonly folders: readonly ProjectFolder[];
  readonly fileCount: number;
  /** False if the scan stopped at its limit. */
  readonly complete: boolean;
}

export interface ScanSite extends Site {
  /** Names in a folder that may be, or hold, instructions. */
  readonly instructionNames: RegExp;
}

const NEVER_SCANNED = /(^|\/)(node_modules|\.claude\/worktrees)$/;

export async function scanProject(site: ScanSite, pacer: Pacer, report?: (files: number) => void): Promise<Project> {
  const { disk, folder: root } = site;
  const { paths } = disk;
  const folders: ProjectFolder[] = [];
  let fileCount = 0;

  const scan = async (
    path: string,
    relative: string,
    outerInstructionFolder: string,
    outerChain: IgnoreChain,
    ignored: boolean,
  ): Promise<void> => {
    await pacer.pause();
    if (fileCount + folders.length > LIMITS.projectFiles) return;
    const listing = (await disk.listOnce(path)) ?? [];
    const instructionFolder = listing.some(({ name }) => site.instructionNames.test(name))
      ? path
      : outerInstructionFolder;
    // Memory files load whether git ignores them or not, so the top of an ignored folder gets one look.
    if (ignored)
      return void (
        instructionFolder === path && folders.push({ path, relative, files: [], unscanned: [], instructionFolder })
      );
    const chain = listing.some(({ name }) => name === '.gitignore')
      ? await enterFolder(site, outerChain, path)
      : outerChain;
    const [files, unscanned, subfolders]: [string[], string[], (readonly [string, boolean])[]] = [[], [], []];
    for (const { name, kind } of listing) {
      if (name === '.git') continue;
      const isIgnored = chain.length > 0 && ignoresEntry(site, chain, paths.child(path, name), kind === 'folder');
      const passedOver = kind === 'link' || (kind === 'folder' && NEVER_SCANNED.test(relative + name));
      if (isIgnored || passedOver) unscanned.push(kind === 'file' ? name : `${name}/`);
      else if (kind === 'file') files.push(name);
      if (kind === 'folder' && !passedOver) subfolders.push([name, isIgnored]);
    }
    folders.push({ path, relative, files, unscanned, instructionFolder });
    fileCount += files.length;
    report?.(fileCount);
    for (const [name, isIgnored] of subfolders)
      await scan(paths.child(path, name), `${relative}${name}/`, instructionFolder, chain, isIgnored);
  };

  await scan(root, '', root, (await ignoreStatus(site, root, true)).chain, false);
  return { root, folders, fileCount, complete: fileCount + folders.length <= LIMITS.projectFiles };
}

export const instructionFoldersOf = ({ folders }: Project): string[] =>
  folders.filter(({ path, instructionFolder }) => path === instructionFolder).map(({ path }) => path);
