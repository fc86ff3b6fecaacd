// `check --fix`: the fixes that have one right answer.
import { allKinds } from '../../analysis/findings/catalog';
import type { Fix } from '../../analysis/findings/finding';
import { type FixableFinding, withoutTwins } from '../../analysis/findings/run-checks';
import { asRefusal, Refusal } from '../../base/refusal';
import { type Finding, type FindingKind, plainFinding } from '../../model/finding';
import { type Plan, realChanges } from '../../model/plan';
import type { At, Context } from '../context';
import { type Report, reportOn } from './report';
import { loadFeatures } from './request';
import { type DraftedFix, judgedFor, Round } from './round';
import { type CheckScope, inspectScope } from './scope';

export interface FixVerdict {
  readonly finding: Finding;
  /** Either a plan that needs nobody's consent, or why the fix is left to a person. */
  readonly plan?: Plan;
  readonly whyNot?: string;
}

export interface FixRound {
  /** At most one fix for each file. Each group is for one call of `judgeFixes`. */
  readonly groups: readonly (readonly DraftedFix[])[];
  /** The fixes that could not even be drafted. */
  readonly refused: readonly FixVerdict[];
  /** To pass to the next round. */
  readonly tried: readonly string[];
  /** Once there is no fix left to judge. It saves checking everything again. */
  readonly report?: Report;
}

async function draftSafeFix(kinds: readonly FindingKind[], { code, fixes }: FixableFinding): Promise<Fix | undefined> {
  const safeKinds = kinds.find((kind) => kind.code === code)?.fixes.filter(({ safe }) => safe) ?? [];
  const offered = safeKinds.length ? await fixes?.() : undefined;
  const fix = offered?.find(({ id }) => safeKinds.some((kind) => kind.id === id));
  return fix && realChanges(fix).length ? fix : undefined;
}

/** The next safe fixes. Judge and apply them, and ask again until there is a report. */
export async function safeFixes(context: Context, params: CheckScope & Pick<FixRound, 'tried'>): Promise<FixRound> {
  const inspection = await inspectScope(context, params);
  const kinds = allKinds(await loadFeatures(context));
  const tried = new Set(params.tried);
  const round = new Round(context.engine.disk);
  const refused: FixVerdict[] = [];
  for (const finding of withoutTwins(inspection.findings)) {
    const key = JSON.stringify([finding.id, finding.start]);
    const fix = tried.has(key) ? undefined : await draftSafeFix(kinds, finding).catch(asRefusal);
    if (!fix) continue;
    if (fix instanceof Refusal) refused.push({ finding: plainFinding(finding), whyNot: fix.message });
    else if (!(await round.add({ finding: plainFinding(finding), fix }))) continue;
    tried.add(key);
  }
  const groups = await round.groupForJudge();
  return { groups, refused, tried: [...tried], report: groups.length ? undefined : await reportOn(inspection) };
}

export async function judgeFixes(
  context: Context,
  params: At & { readonly group: readonly DraftedFix[] },
): Promise<FixVerdict[]> {
  const { group } = params;
  const { judgeEachFix } = await import('./judge-fix');
  const at = { ...params, assistant: group[0] && judgedFor(group[0]) };
  const fixes = group.map(({ fix }) => fix);
  const verdicts = await judgeEachFix(context, at, fixes);
  return group.map(({ finding }, index) => {
    const verdict = verdicts[index];
    if (verdict instanceof Refusal) return { finding, whyNot: verdict.message };
    const whyNot = verdict?.sideEffects.join(' ');
    return whyNot ? { finding, whyNot } : { finding, plan: verdict };
  });
}

/** Reads the files anew, after the asker has written these. */
export async function written({ engine }: Context, { paths }: { readonly paths: readonly string[] }): Promise<void> {
  await engine.disk.refresh(paths);
}
