import { isPersonal } from '../../analysis/findings/personal-files';
import { toShow, withoutTwins } from '../../analysis/findings/run-checks';
import { type Finding, plainFinding } from '../../model/finding';
import { type Site, topFolderOf } from '../../workspace/site';
import type { Context } from '../context';
import { type CheckScope, inspectScope, type ScopedInspection } from './scope';

export interface Reported extends Finding {
  /** With `code` and `pathInCheckout`, it names the finding from one run to the next. */
  readonly fingerprint: string;
  /** Where a code host shows the text. Absent for a file that is not the repository's. */
  readonly pathInCheckout?: string;
}

export interface Report {
  readonly findings: readonly Reported[];
  /** How many more the baseline holds. */
  readonly accepted: number;
  /** The real path of the launch folder. */
  readonly folder: string;
}

/** The file that holds the text, or else the link by which it leaves the checkout. */
async function pathInCheckout(site: Site, path: string): Promise<string | undefined> {
  const { disk } = site;
  const { paths } = disk;
  const root = topFolderOf(site);
  const candidates = [(await disk.locate(path)).realPath];
  for (const step of paths.lineage(path).reverse()) {
    if (step === root || !paths.contains(root, step)) break;
    candidates.push(paths.child((await disk.locate(paths.parent(step))).realPath, paths.name(step)));
  }
  const inside = candidates.find((candidate) => paths.contains(root, candidate));
  return inside && !(await isPersonal(site, inside)) ? paths.relative(root, inside) || '.' : undefined;
}

export async function reportOn({ run, findings, accepted }: ScopedInspection): Promise<Report> {
  const reported: Reported[] = [];
  for (const finding of toShow(findings)) {
    const { fingerprint, path } = finding;
    reported.push({ ...plainFinding(finding), fingerprint, pathInCheckout: await pathInCheckout(run.site, path) });
  }
  return { findings: reported, accepted: withoutTwins(accepted).length, folder: run.site.folder };
}

export const report = async (context: Context, scope: CheckScope): Promise<Report> =>
  reportOn(await inspectScope(context, scope));
