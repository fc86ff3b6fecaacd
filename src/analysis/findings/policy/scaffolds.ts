import type { Site } from '../../../workspace/site';
import { importNotLoaded } from '../../../features/claude-code/checks/loading/import-not-loaded';
import { staleReference } from '../repository/stale-reference';
import { patternMatchesNoFile } from '../patterns/pattern-matches-no-file';

const ABOUT_MISSING_FILES = [patternMatchesNoFile, staleReference, importNotLoaded].map(({ code }) => code);

const SCAFFOLDS_FOLDER = /(^|\/)[._]*(templates?|fixtures?|scaffolds?|testdata)_*(\/|$)/i;

/**
 * A folder of templates or fixtures with a `.claude` of its own is the start of some other project.
 * The files that its instructions name are not supposed to be there.
 */
export async function isExpectedInScaffold({ disk, folder }: Site, code: string, path: string): Promise<boolean> {
  const { paths } = disk;
  if (!ABOUT_MISSING_FILES.includes(code) || !paths.contains(folder, path)) return false;
  for (const owner of paths.below(folder, paths.parent(path))) {
    const isAmongScaffolds = SCAFFOLDS_FOLDER.test(paths.relative(folder, owner));
    if (isAmongScaffolds && (await disk.exists(paths.child(owner, '.claude')))) return true;
  }
  return false;
}
