// A memory file can link to, or import, a file in which an assistant keeps its keys. Their text is never shown.
import type { Environment } from '../base/environment';
import type { Disk } from './disk';

/** What stands in place of their text. */
export const WITHHELD_TEXT = '(This file holds credentials, so Memory Stack does not show its text.)';

export async function holdsCredentials(disk: Disk, environment: Environment, realPath: string): Promise<boolean> {
  const { paths } = disk;
  const { layouts } = disk.assistantFiles;
  const name = paths.name(realPath);
  if (layouts.some(({ credentialName }) => credentialName?.test(name))) return true;
  if (paths.extension(name) !== '.json' || name.includes('settings')) return false;
  const usualPlaces = layouts.flatMap((layout) => layout.credentialFiles?.(paths, environment) ?? []);
  // They may be links themselves, into a folder of dotfiles.
  const places = await Promise.all(usualPlaces.map((path) => disk.locate(path)));
  return places.some((place) => paths.same(place.realPath, realPath));
}
