// A memory file can link to, or import, a file in which an assistant keeps its keys. Their text is never shown.
import type { Environment } from '../base/environment';
import type { Paths } from '../base/paths';
import type { AssistantFiles } from './assistant-files';
import type { Location } from './locations';

/** The part of `Disk` that is needed here. `Disk` itself asks before each read. */
interface Locator {
  readonly paths: Paths;
  readonly assistantFiles: AssistantFiles;
  locate(path: string): Promise<Location>;
}

/** What stands in place of their text. */
export const WITHHELD_TEXT = '(This file holds credentials, so Memory Stack does not show its text.)';

export async function holdsCredentials(disk: Locator, environment: Environment, realPath: string): Promise<boolean> {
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
