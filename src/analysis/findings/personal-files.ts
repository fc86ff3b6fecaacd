import { CLAUDE_LOCAL_MD } from '../../assistants/claude-code/names';
import { sharingOf } from '../../workspace/git/sharing';
import type { Site } from '../../workspace/site';

const LOCAL_NAMES = [CLAUDE_LOCAL_MD, 'settings.local.json', 'agent-memory-local'];

/** Without git there is no telling where the project ends, so only what is personal by its name or place counts. */
function looksPersonal({ disk: { paths }, home, folder, environment }: Site, path: string): boolean {
  const steps = paths.lineage(path);
  if (steps.some((step) => LOCAL_NAMES.includes(paths.name(step)))) return true;
  if (paths.contains(folder, path)) return false;
  const ownFolders = [paths.child(home, '.claude'), paths.child(home, '.codex'), environment.managedDir];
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
  if (site.disk.paths.name(path) === CLAUDE_LOCAL_MD) return (await sharingOf(site, path)) === 'tracked';
  return !(await isPersonal(site, path));
}
