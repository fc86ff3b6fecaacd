import type { Configuration } from '../load/configuration';
import { enterFolder, type IgnoreChain, ignoresEntry, ignoreStatus } from '../load/git-ignore';
import { LIMITS } from '../model/limits';
import type { Pacer } from '../model/pacer';
import { MEMORY_NAME } from '../resolve/folder-files';

export interface ProjectFolder {
  readonly path: string;
  /** From the launch folder; empty, or ending in a slash. */
  readonly relative: string;
  readonly files: readonly string[];
  /** Ignored entries and links, which the scan does not look into. Possible folders end in a slash. */
  readonly unscanned: readonly string[];
  /** The nearest folder, this one included, that may hold memory files. */
  readonly holder: string;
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

const NEVER_SCANNED = /(^|\/)(node_modules|\.claude\/worktrees)$/;

export async function scanProject(configuration: Configuration, pacer: Pacer, report?: (files: number) => void): Promise<Project> {
  const { disk, folder: root } = configuration;
  const { paths } = disk;
  const folders: ProjectFolder[] = [];
  let fileCount = 0;

  const scan = async (path: string, relative: string, outerHolder: string, outerChain: IgnoreChain, ignored: boolean): Promise<void> => {
    await pacer.pause();
    if (fileCount + folders.length > LIMITS.projectFiles) return;
    const listing = (await disk.listOnce(path)) ?? [];
    const holder = listing.some(({ name }) => MEMORY_NAME.test(name)) ? path : outerHolder;
    // Memory files load whether git ignores them or not, so the top of an ignored folder gets one look.
    if (ignored) return void (holder === path && folders.push({ path, relative, files: [], unscanned: [], holder }));
    const chain = listing.some(({ name }) => name === '.gitignore') ? await enterFolder(configuration, outerChain, path) : outerChain;
    const [files, unscanned, subfolders]: [string[], string[], (readonly [string, boolean])[]] = [[], [], []];
    for (const { name, kind } of listing) {
      if (name === '.git') continue;
      const isIgnored = chain.length > 0 && ignoresEntry(configuration, chain, paths.child(path, name), kind === 'folder');
      const passedOver = kind === 'link' || (kind === 'folder' && NEVER_SCANNED.test(relative + name));
      if (isIgnored || passedOver) unscanned.push(kind === 'file' ? name : `${name}/`);
      else if (kind === 'file') files.push(name);
      if (kind === 'folder' && !passedOver) subfolders.push([name, isIgnored]);
    }
    folders.push({ path, relative, files, unscanned, holder });
    fileCount += files.length;
    report?.(fileCount);
    for (const [name, isIgnored] of subfolders) await scan(paths.child(path, name), `${relative}${name}/`, holder, chain, isIgnored);
  };

  await scan(root, '', root, (await ignoreStatus(configuration, root, true)).chain, false);
  return { root, folders, fileCount, complete: fileCount + folders.length <= LIMITS.projectFiles };
}

export const holdersOf = ({ folders }: Project): string[] => folders.filter(({ path, holder }) => path === holder).map(({ path }) => path);
