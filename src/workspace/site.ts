import type { Environment } from '../base/environment';
import type { Disk } from './disk';
import type { Git } from './git/port';
import { findGitRoots, type GitRoots } from './git/roots';

/** A folder that an assistant is started in, and the machine around it. */
export interface Site {
  readonly disk: Disk;
  readonly environment: Environment;
  readonly home: string;
  /** The real path of `givenFolder`. */
  readonly folder: string;
  readonly givenFolder: string;
  readonly git?: GitRoots;
}

export async function siteAt(disk: Disk, environment: Environment, givenFolder: string, git?: Git): Promise<Site> {
  disk.allowHostOf(givenFolder);
  const folder = (await disk.locate(givenFolder)).realPath;
  return { disk, environment, home: environment.home, folder, givenFolder, git: await findGitRoots(disk, folder, git) };
}

/** The root of the git checkout, or the launch folder where there is none. */
export const topFolderOf = ({ git, folder }: Site): string => git?.checkout ?? folder;

/** The editor's innermost folder that holds the launch folder. Without one, the launch folder as it was given. */
export function workspaceFolderOf({ disk: { paths }, environment, givenFolder }: Site): string {
  const holders = environment.workspaceFolders?.filter((folder) => paths.contains(folder, givenFolder)) ?? [];
  return holders.sort((a, b) => b.length - a.length)[0] ?? givenFolder;
}

/** A file as someone in the launch folder names it, in Git Bash too. */
export const namedFile = ({ disk: { paths }, folder }: Site, file: string): string =>
  paths.resolve(folder, paths.fromPosixForm(file));

/** The absolute path of one that counts from the launch folder, or starts with `~/`. */
export function pathFromLaunch({ disk: { paths }, folder, home }: Site, written: string): string {
  const expanded = written.replace(/^~(?=[\\/])/, () => home);
  return paths.resolve(folder, expanded);
}

/** `file` under the launch folder's real path, if it was given under the link that the launch was made through. */
export function underRealFolder({ disk: { paths }, givenFolder, folder }: Site, file: string): string {
  const isUnderLink = !paths.contains(folder, file) && paths.contains(givenFolder, file);
  return isUnderLink ? paths.resolve(folder, paths.relative(givenFolder, file)) : file;
}

/** The other way round: the name under which an editor that came through that link knows `file`. */
export function underGivenFolder({ disk: { paths }, givenFolder, folder }: Site, file: string): string {
  const isUnderTarget = folder !== givenFolder && paths.contains(folder, file);
  return isUnderTarget ? paths.resolve(givenFolder, paths.relative(folder, file)) : file;
}
