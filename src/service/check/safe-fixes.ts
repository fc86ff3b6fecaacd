// `check --fix`: the fixes that have one right answer.
import { allKinds } from '../../analysis/findings/catalog';
import type { Fix } from '../../analysis/findings/finding';
import { type FixableFinding, withoutTwins } from '../../analysis/findings/run-checks';
import { groupBy } from '../../base/collections';
import { asRefusal, Refusal } from '../../base/refusal';
import { type Finding, type FindingKind, plainFinding } from '../../model/finding';
import { type Plan, realChanges } from '../../model/plan';
import type { At, Context } from '../context';
import { type Report, reportOn } from './report';
import { loadFeatures } from './request';
import { type CheckScope, inspectScope } from './scope';

interface SafeFix {
  readonly finding: Finding;
  readonly fix: Fix;
}

export interface FixVerdict {
  readonly finding: Finding;
  /** Either a plan that needs nobody's consent, or why the fix is left to a person. */
  readonly plan?: Plan;
  readonly whyNot?: string;
}

export interface FixRound {
  /** At most one fix for each file. Each group is for one call of `judgeFixes`. */
  readonly groups: readonly (readonly SafeFix[])[];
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

const judgedFor = ({ fix, finding }: SafeFix): string | undefined => fix.judgedFor ?? finding.assistant;

/** One assistant's self-contained fixes are a group, and every other fix is a group of its own. */
async function groupForJudge(fixes: readonly SafeFix[]): Promise<SafeFix[][]> {
  const { isSelfContained } = await import('../../analysis/edits/judge/together');
  return [...groupBy(fixes, (it) => (isSelfContained(it.fix) ? judgedFor(it) : it)).values()];
}

/** The next safe fixes. Judge and apply them, and ask again until there is a report. */
export async function safeFixes(
  context: Context,
  params: CheckScope & { readonly tried: readonly string[] },
): Promise<FixRound> {
  const inspection = await inspectScope(context, params);
  const kinds = allKinds(await loadFeatures(context));
  const tried = new Set(params.tried);
  const takenFiles = new Set<string>();
  const fixes: SafeFix[] = [];
  const refused: FixVerdict[] = [];
  for (const finding of withoutTwins(inspection.findings)) {
    const key = JSON.stringify([finding.id, finding.start]);
    const fix = tried.has(key) ? undefined : await draftSafeFix(kinds, finding).catch(asRefusal);
    if (!fix) continue;
    if (fix instanceof Refusal) refused.push({ finding: plainFinding(finding), whyNot: fix.message });
    else {
      const files = await Promise.all(fix.changes.map(({ path }) => context.engine.disk.locate(path)));
      if (files.some(({ realPath }) => takenFiles.has(realPath))) continue;
      for (const { realPath } of files) takenFiles.add(realPath);
      fixes.push({ finding: plainFinding(finding), fix });
    }
    tried.add(key);
  }
  if (fixes.length) return { groups: await groupForJudge(fixes), refused, tried: [...tried] };
  return { groups: [], refused, tried: [...tried], report: await reportOn(inspection) };
}

export async function judgeFixes(
  context: Context,
  params: At & { readonly group: readonly SafeFix[] },
): Promise<FixVerdict[]> {
  const { group } = params;
  const { judgeEachFix } = await import('./judge-fix');
  const at = { ...params, assistant: group[0] && judgedFor(group[0]) };
  const verdicts = await judgeEachFix(
    context,
    at,
    group.map(({ fix }) => fix),
  );
  return group.map(({ finding }, index) => {
    const verdict = verdicts[index];
    if (verdict instanceof Refusal) return { finding, whyNot: verdict.message };
    return verdict?.sideEffects.length
      ? { finding, whyNot: verdict.sideEffects.join(' ') }
      : { finding, plan: verdict };
  });
}

/** Reads the files anew, after the asker has written these. */
export async function written({ engine }: Context, { paths }: { readonly paths: readonly string[] }): Promise<void> {
  await engine.disk.refresh(paths);
}
