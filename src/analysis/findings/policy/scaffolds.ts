import type { Site } from '../../../workspace/site';

const SCAFFOLDS_FOLDER = /(^|\/)[._]*(templates?|fixtures?|scaffolds?|testdata)_*(\/|$)/i;

/** Whether a relative path leads through a folder of templates or fixtures. */
export const isInSamples = (relative: string): boolean => SCAFFOLDS_FOLDER.test(relative);

/**
 * A folder of templates or fixtures with an assistant's folder of its own is the start of some other project.
 * The files that its instructions name are not supposed to be there.
 */
export async function isInScaffold({ disk, folder }: Site, path: string): Promise<boolean> {
  const { paths, assistantFiles } = disk;
  if (!paths.contains(folder, path)) return false;
  for (const owner of paths.below(folder, paths.parent(path))) {
    if (!isInSamples(paths.relative(folder, owner))) continue;
    if ((await disk.list(owner))?.some(({ name }) => assistantFiles.isOwn(`${name}/`))) return true;
  }
  return false;
}
