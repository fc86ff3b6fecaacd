// Places where what looks like a mistake is to be expected.
import { ignoreStatus } from '../../workspace/git/ignore';
import { trackedFiles } from '../../workspace/git/tracked';
import type { Site } from '../../workspace/site';

const SIDE_FOLDER = /^(?:\.[^.].*|assets|vendor(?:ed)?|third[-_]party|(?:__)?fixtures(?:__)?|testdata)$/;

/** Whether `folder` is in a skill, another tool's dot folder, vendored code or test data. Nobody starts an assistant there. */
export async function isSideFolder({ disk, folder: top }: Site, folder: string): Promise<boolean> {
  const { paths } = disk;
  for (const step of paths.contains(top, folder) ? paths.below(top, folder) : []) {
    if (SIDE_FOLDER.test(paths.name(step)) || (await disk.exists(paths.child(step, 'SKILL.md')))) return true;
  }
  return false;
}

/** Whether an install, a build or a fuller checkout may still bring this missing path. */
export async function mayComeLater(site: Site, path: string): Promise<boolean> {
  const { disk } = site;
  const packages = disk.paths.lineage(path).find((step) => disk.paths.name(step) === 'node_modules');
  if (packages) return !(await disk.exists(packages));
  return (await ignoreStatus(site, path, false)).ignored || (await trackedFiles(site)).isKeptElsewhere(path);
}
