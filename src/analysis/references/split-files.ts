// A file that was split into a folder of its own name, as `schema.ts` into `schema/`.
import { trackedFiles } from '../../workspace/git/tracked';
import type { Site } from '../../workspace/site';

/** With one of these, a folder is imported or run just as the file was. */
const ENTRY_NAMES = ['index', '__init__', 'mod', 'main'];

/** Git takes the largest part of a split file for its new name, or finds none. */
export async function findFolderInPlaceOf(site: Site, file: string, renamedTo?: string): Promise<string | undefined> {
  const { paths } = site.disk;
  const extension = /(?<=.)\.\w+$/.exec(paths.name(file))?.[0];
  if (!extension) return undefined;
  const folder = file.slice(0, -extension.length);
  if (renamedTo) {
    const keptItsName = paths.name(renamedTo) === paths.name(file);
    const isInFolder = paths.contains(folder, paths.parent(renamedTo));
    if (isInFolder) return keptItsName ? undefined : folder;
    // A file of its name elsewhere may be a mere namesake, so the folder is the better lead.
    if (!keptItsName) return undefined;
  }
  const tracked = await trackedFiles(site);
  return ENTRY_NAMES.some((name) => tracked.has(paths.resolve(folder, name + extension))) ? folder : undefined;
}
