import type { Feature } from '../../analysis/feature';
import { checksFor } from '../../analysis/findings/catalog';
import { checksToRun } from '../../analysis/findings/gather';
import { type BaselineEntry, entryFor, writeBaseline } from '../../analysis/findings/policy/baseline';
import { belongsInBaseline } from '../../analysis/findings/policy/dismissals';
import { isUsuallyChecked, type Run } from '../../analysis/findings/run';
import { withoutTwins } from '../../analysis/findings/run-checks';
import { filterAsync } from '../../base/collections';
import type { Plan } from '../../model/plan';
import type { Context } from '../context';
import { type CheckScope, inspectScope, type ScopedInspection } from './scope';

/** Whose entry it is. One without an assistant is taken to be for those that the project is usually checked for. */
function ownersOf(run: Run, { assistant, code }: BaselineEntry): Feature[] {
  if (assistant) return run.features.filter((feature) => feature.assistant.id === assistant);
  const possible = run.features.filter((feature) => checksFor(feature).some((check) => check.code === code));
  const usual = possible.filter((feature) => isUsuallyChecked(run, feature));
  return usual.length ? usual : possible;
}

/** Whether this run could have found what the entry holds. */
function looksFor(run: Run, entry: BaselineEntry): boolean {
  const owners = ownersOf(run, entry);
  const runsCode = (owner: Feature): boolean => checksToRun(run, owner).some(({ code }) => code === entry.code);
  return owners.length > 0 && owners.every(runsCode);
}

/** The entries about what this run did not look at: other folders, other files, another assistant. */
function entriesOutside({ run, baseline, covers }: ScopedInspection): Promise<BaselineEntry[]> {
  const { disk, folder } = run.site;
  return filterAsync(baseline.entries, async (entry) => {
    const path = disk.paths.resolve(baseline.folder, entry.path);
    const wasChecked = disk.paths.contains(folder, path) && looksFor(run, entry) && (await covers(path));
    return !wasChecked;
  });
}

interface NewBaseline {
  readonly plan: Plan;
  readonly stored: number;
  /** How many secrets it leaves to be reported. */
  readonly secrets: number;
}

export async function baseline(context: Context, scope: CheckScope): Promise<NewBaseline> {
  const inspection = await inspectScope(context, scope);
  const { run, findings, accepted } = inspection;
  const held = await filterAsync([...accepted, ...findings], (it) => belongsInBaseline(run, inspection.baseline, it));
  const entries = held.map((finding) => entryFor(run.site.disk.paths, inspection.baseline, finding));
  const change = writeBaseline(inspection.baseline, [...(await entriesOutside(inspection)), ...entries]);
  const { judgeOwnFile } = await import('../../analysis/edits/judge/verdict');
  return {
    plan: await judgeOwnFile(run.site, 'Write the baseline', change),
    stored: withoutTwins(held).length,
    secrets: withoutTwins(findings).filter(({ isSecret }) => isSecret).length,
  };
}
