// Places where what looks like a mistake is to be expected.
import { findAsync } from '../../base/collections';
import { ignoreStatus } from '../../workspace/git/ignore';
import { trackedFiles } from '../../workspace/git/tracked';
import type { Site } from '../../workspace/site';

const SIDE_FOLDER = /^(?:\.[^.].*|assets|vendor(?:ed)?|third[-_]party|(?:__)?fixtures(?:__)?|testdata)$/;

/** Whether `folder` is in a skill, another tool's dot folder, vendored code or test data. Nobody starts an assistant there. */
export async function isSideFolder({ disk, folder: top }: Site, folder: string): Promise<boolean> {
  const { paths } = disk;
  const isSide = async (step: string): Promise<boolean> =>
    SIDE_FOLDER.test(paths.name(step)) || disk.exists(paths.child(step, 'SKILL.md'));
  return paths.contains(top, folder) && !!(await findAsync(paths.below(top, folder), isSide));
}

/** Whether an install, a build or a fuller checkout may still bring this missing path. */
export async function mayComeLater(site: Site, path: string): Promise<boolean> {
  const { disk } = site;
  const packages = disk.paths.lineage(path).find((step) => disk.paths.name(step) === 'node_modules');
  if (packages) return !(await disk.exists(packages));
  return (await ignoreStatus(site, path, false)).ignored || (await trackedFiles(site)).isKeptElsewhere(path);
}

const SCAFFOLDS_FOLDER =
  /(^|[/._-])(templates?|fixtures?|scaffold(s|ing)?|skeletons?|boilerplates?|starters?|testdata)_*(\/|$)|(^|\/)template-/i;

const AMONG_TEST_DATA = /(^|\/)(tests?|spec|e2e)\/(.*\/)?(cases|data|resources|samples|mocks?)[/_-]./;

/** Whether a relative path leads through a folder of templates or fixtures. */
export const isInSamples = (relative: string): boolean =>
  SCAFFOLDS_FOLDER.test(relative) || AMONG_TEST_DATA.test(relative);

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
