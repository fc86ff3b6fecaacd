import type { Site } from '../site';
import { ignoreStatus, type KnownChains } from './ignore';
import { findGitRoots } from './roots';
import { trackedFiles } from './tracked';

/**
 * `addable`: git does not track it, and would add it. `private`: ignored, or not in the checkout.
 * `unknown`: ignored, but git could not be asked whether it is tracked all the same.
 */
export type Sharing = 'tracked' | 'addable' | 'private' | 'unknown';

/** Of the entry of this name, which need not exist. Where the text behind a link counts, ask about the real path. */
export async function sharingOf(site: Site, path: string, isFolder = false, known?: KnownChains): Promise<Sharing> {
  const { git, disk } = site;
  if (!git || !disk.paths.contains(git.checkout, path)) return 'private';
  const steps = disk.paths.below(git.checkout, path);
  if (steps.some((step) => disk.paths.name(step) === '.git')) return 'private';

  const tracked = await trackedFiles(site);
  if (tracked.has(path)) return 'tracked';
  const submodule = steps.find((step) => tracked.entryAt(step)?.kind === 'submodule');
  const inner = submodule && (await findGitRoots(disk, submodule, git.port));
  if (inner && inner.checkout !== git.checkout) return sharingOf({ ...site, git: inner }, path, isFolder);

  if (!(await ignoreStatus(site, path, isFolder, known)).ignored) return 'addable';
  return tracked.unknownBecause && (await disk.exists(path)) ? 'unknown' : 'private';
}

/** Whether git tracks `path` or would add it. */
export async function isShared(site: Site, path: string, isFolder = false, known?: KnownChains): Promise<boolean> {
  const sharing = await sharingOf(site, path, isFolder, known);
  return sharing === 'tracked' || sharing === 'addable';
}
