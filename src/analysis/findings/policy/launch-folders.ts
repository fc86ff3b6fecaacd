import type { Project } from '../../../workspace/scan';
import type { Site } from '../../../workspace/site';
import type { Graded } from '../finding';
import { asInvalidConfiguration } from './own-files';
import type { Policy } from './policy';

interface LaunchFolders {
  /** The folders below the launch folder that `launchFolders` names. */
  readonly packages: readonly string[];
  readonly problems: readonly Graded[];
}

export async function findLaunchFolders(site: Site, policy: Policy, project: Project): Promise<LaunchFolders> {
  const { launchFolders: globs = [], folder: base } = policy;
  if (!globs.length) return { packages: [], problems: [] };
  const { paths } = site.disk;
  const { shellGlob } = await import('../../../formats/shell-glob');
  const seesAllFolders = paths.same(base, project.root) && project.complete;
  const packages = new Set<string>();
  const problems: Graded[] = [];
  for (const [index, written] of globs.entries()) {
    const glob = written.replace(/^(!?)\.?\//, '$1').replace(/\/$/, '');
    if (glob === '' || glob === '.') continue;
    const matches = shellGlob(glob.replace(/^!/, ''));
    const named = project.folders.filter(({ path }) => matches(paths.relative(base, path)) === true);
    for (const { path } of named) {
      if (glob.startsWith('!')) packages.delete(path);
      else packages.add(path);
    }
    if (named.length || !seesAllFolders) continue;
    const place = policy.placeOf('launchFolders', index);
    problems.push(asInvalidConfiguration({ ...place, severity: 'warning', message: 'No folder matches this.' }));
  }
  packages.delete(project.root);
  return { packages: [...packages], problems };
}
