import type { Site } from '../site';
import { ignoreSettingsOf } from './ignore-settings';
import { trackedFiles } from './tracked';

/** Who says that a file has no execute bit: the disk, or git where the disk keeps no such bit. Undefined if neither does. */
export async function findMissingExecuteBit(site: Site, path: string): Promise<'disk' | 'git' | undefined> {
  const { disk, git } = site;
  const { mode, realPath } = await disk.locate(path);
  const diskKeepsBits = disk.paths.platform !== 'win32' && (!git || (await ignoreSettingsOf(site, git)).fileMode);
  if (diskKeepsBits && mode !== undefined) return mode & 0o111 ? undefined : 'disk';
  const entry = (await trackedFiles(site)).entryAt(realPath);
  return entry?.kind === 'file' && !entry.isExecutable ? 'git' : undefined;
}
