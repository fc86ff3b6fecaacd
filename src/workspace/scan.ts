import { LIMITS } from '../base/limits';
import type { Pacer } from '../base/pacer';
import type { FolderEntry } from './file-system';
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
  /** The folders that could not be listed, other than ignored ones. */
  readonly unreadableFolders: readonly string[];
}

interface Place {
  readonly path: string;
  readonly relative: string;
  readonly ignored: boolean;
  /** These two are of the folder above. */
  readonly instructionFolder: string;
  readonly chain: IgnoreChain;
}

interface Contents {
  readonly files: string[];
  readonly unscanned: string[];
  readonly subfolders: { readonly name: string; readonly ignored: boolean }[];
}

function sortEntries(site: Site, { path, relative, chain }: Place, listing: readonly FolderEntry[]): Contents {
  const contents: Contents = { files: [], unscanned: [], subfolders: [] };
  for (const { name, kind } of listing) {
    if (name === '.git') continue;
    const isFolder = kind === 'folder';
    const ignored = chain.length > 0 && ignoresEntry(site, chain, site.disk.paths.child(path, name), isFolder);
    const isCopy = isFolder && (name === 'node_modules' || site.disk.assistantFiles.isCopyOfProject(relative + name));
    const passedOver = kind === 'link' || isCopy;
    if (ignored || passedOver) contents.unscanned.push(kind === 'file' ? name : `${name}/`);
    else if (kind === 'file') contents.files.push(name);
    if (isFolder && !passedOver) contents.subfolders.push({ name, ignored });
  }
  return contents;
}

export async function scanProject(site: Site, pacer: Pacer, report?: (files: number) => void): Promise<Project> {
  const { disk, folder: root } = site;
  const folders: ProjectFolder[] = [];
  const unreadableFolders: string[] = [];
  let fileCount = 0;
  const isWithinLimit = (): boolean => fileCount + folders.length <= LIMITS.projectFiles;

  const scan = async (place: Place): Promise<void> => {
    await pacer.pause();
    if (!isWithinLimit()) return;
    const { path, relative } = place;
    const needsWatching = !place.ignored && disk.entries.isInNewFolder(path);
    const listed = await (needsWatching ? disk.list(path) : disk.entries.listOnce(path));
    const listing = listed ?? [];
    const holdsInstructions = listing.some(({ name }) => disk.assistantFiles.leadsToInstructions(name));
    const instructionFolder = holdsInstructions ? path : place.instructionFolder;
    if (place.ignored) {
      // Memory files load whether git ignores them or not, so the top of an ignored folder gets one look.
      if (holdsInstructions) folders.push({ path, relative, files: [], unscanned: [], instructionFolder });
      return;
    }
    if (!listed) unreadableFolders.push(path);
    const hasIgnoreFile = listing.some(({ name }) => name === '.gitignore');
    const chain = hasIgnoreFile ? await enterFolder(site, place.chain, path) : place.chain;
    const { files, unscanned, subfolders } = sortEntries(site, { ...place, chain }, listing);
    folders.push({ path, relative, files, unscanned, instructionFolder });
    fileCount += files.length;
    report?.(fileCount);
    for (const { name, ignored } of subfolders) {
      const subfolder = disk.paths.child(path, name);
      await scan({ path: subfolder, relative: `${relative}${name}/`, ignored, instructionFolder, chain });
    }
  };

  const { chain } = await ignoreStatus(site, root, true);
  await scan({ path: root, relative: '', ignored: false, instructionFolder: root, chain });
  return { root, folders, fileCount, complete: isWithinLimit(), unreadableFolders };
}

export const instructionFoldersOf = ({ folders }: Project): string[] =>
  folders.filter(({ path, instructionFolder }) => path === instructionFolder).map(({ path }) => path);
