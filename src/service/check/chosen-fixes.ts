// `check --apply`: a fix that a person names, for every finding of its code.
import type { FixableFinding } from '../../analysis/findings/run-checks';
import { withoutTwins } from '../../analysis/findings/run-checks';
import { asRefusal, Refusal } from '../../base/refusal';
import { plainFinding } from '../../model/finding';
import { type FileChange, type Plan, realChanges } from '../../model/plan';
import type { Context } from '../context';
import { Scans } from '../scans';
import type { FixVerdict } from './safe-fixes';
import { type CheckScope, inspectScope } from './scope';

interface ChosenFix extends CheckScope {
  readonly code: string;
  /** The id of a kind of fix. Without it, the first that each finding offers. */
  readonly fix?: string;
}

export interface ChosenFixes {
  /** A plan here may have side effects. */
  readonly verdicts: readonly FixVerdict[];
  /** Those of all the plans, one for each file. */
  readonly changes: readonly FileChange[];
}

async function planFix(context: Context, params: ChosenFix, finding: FixableFinding): Promise<Plan> {
  const offered = (await finding.fixes?.()) ?? [];
  const id = params.fix ?? offered[0]?.id;
  const [fix, ...alike] = offered.filter((it) => it.id === id);
  if (!fix) throw new Refusal(params.fix ? 'That fix does not fit it.' : 'It has no fix.');
  const doubts = alike.map(({ title }) => `"${title}" might be meant instead.`);
  const { judgeFix } = await import('./judge-fix');
  const at = { ...params, assistant: finding.assistant };
  return judgeFix(context, at, { ...fix, sideEffects: [...(fix.sideEffects ?? []), ...doubts] });
}

/** Each fix is made and judged over those before it, which may have mended its finding already. Nothing is written. */
export async function chosenFixes(given: Context, params: ChosenFix): Promise<ChosenFixes> {
  const { plannedEngine } = await import('../../analysis/edits/judge/engines');
  const findAll = async (context: Context): Promise<FixableFinding[]> =>
    withoutTwins((await inspectScope(context, params)).findings).filter(({ code }) => code === params.code);
  const changes = new Map<string, FileChange>();
  const verdicts: FixVerdict[] = [];
  let context = given;
  let findings = await findAll(context);
  for (const wanted of findings.map(({ id }) => id)) {
    const finding = findings.find(({ id }) => id === wanted);
    if (!finding) continue;
    const plan = await planFix(context, params, finding).catch(asRefusal);
    if (plan instanceof Refusal) {
      verdicts.push({ finding: plainFinding(finding), whyNot: plan.message });
      continue;
    }
    verdicts.push({ finding: plainFinding(finding), plan });
    for (const change of plan.changes) {
      const { realPath } = await context.engine.disk.locate(change.path);
      changes.set(realPath, { ...(changes.get(realPath) ?? change), after: change.after });
    }
    const engine = await plannedEngine(given.engine, [...changes.values()], new Set());
    context = { ...given, engine, scans: new Scans() };
    findings = await findAll(context);
  }
  return { verdicts, changes: realChanges({ title: '', changes: [...changes.values()] }) };
}
