import { sharingOf } from '../../workspace/git/sharing';
import type { Site } from '../../workspace/site';

/** Whether it is one person's by its name or a folder's, such as CLAUDE.local.md. */
export const hasPersonalName = ({ disk: { paths, assistantFiles } }: Site, path: string): boolean =>
  paths.lineage(path).some((step) => assistantFiles.hasPersonalName(paths.name(step)));

/** An instruction file that is one person's by its own name. */
export function isLocalInstruction({ disk: { paths, assistantFiles } }: Site, path: string): boolean {
  const name = paths.name(path);
  return assistantFiles.hasPersonalName(name) && assistantFiles.isInstruction(name);
}

/** The assistants' folders in this person's home, and where their variables move them. */
export function homeFoldersOf({ disk, home, environment }: Site): string[] {
  const names = disk.assistantFiles.layouts.flatMap(({ home: own }) =>
    own ? [own.folder, environment.variables[own.variable ?? ''] || own.folder] : [],
  );
  return names.map((name) => disk.paths.resolve(home, name));
}

/** Without git there is no telling where the project ends, so only what is personal by its name or place counts. */
function looksPersonal(site: Site, path: string): boolean {
  const { disk, home, folder, environment } = site;
  const { paths } = disk;
  if (hasPersonalName(site, path)) return true;
  if (paths.contains(folder, path)) return false;
  const ownFolders = [...homeFoldersOf(site), environment.managedDir];
  const isAtOrAboveHome = paths.contains(paths.parent(path), home);
  return isAtOrAboveHome || ownFolders.some((own) => paths.contains(own, path));
}

/** Whether a teammate's clone would lack this file. Where git cannot say, it is taken to be the repository's. */
export async function isPersonal(site: Site, path: string, isFolder = false): Promise<boolean> {
  if (!site.git) return looksPersonal(site, path);
  if ((await sharingOf(site, path, isFolder)) !== 'private') return false;
  // A repository that ignores the whole project, such as one of a home folder's dot files, is not the project's.
  const ignoresProject = site.folder !== site.git.checkout && (await sharingOf(site, site.folder, true)) === 'private';
  return !ignoresProject || looksPersonal(site, path);
}

/** Whether this file's tokens are everyone's. A CLAUDE.local.md that is not ignored yet is still one person's. */
export async function isTeamCost(site: Site, path: string): Promise<boolean> {
  if (isLocalInstruction(site, path)) return (await sharingOf(site, path)) === 'tracked';
  return !(await isPersonal(site, path));
}
