// In a file of its own, so that a check without fixes does not load the judge.
import { type JudgeOptions, judgePlan } from '../../analysis/edits/judge';
import { judgeEach, type Verdict } from '../../analysis/edits/judge/together';
import type { Fix, FixChoice } from '../../analysis/findings/finding';
import type { Launch } from '../../assistants/assistant';
import { flatMapAsync } from '../../base/collections';
import { ignoreRefusal } from '../../base/refusal';
import type { Plan } from '../../model/plan';
import { type At, type Context, launchAt } from '../context';
import { judgeOptions } from '../judge-options';

async function prepare(context: Context, at: At): Promise<{ launch: Launch; options: JudgeOptions }> {
  const { assistant, launch } = await launchAt(context, at);
  return { launch, options: { assistant, project: await context.scans.unlessCancelled(launch), pacer: context.pacer } };
}

const atFor = (fix: Fix, at: At): At => ({ ...at, assistant: fix.judgedFor ?? at.assistant });

export async function judgeFix(context: Context, at: At, fix: Fix): Promise<Plan> {
  const { launch, options } = await prepare(context, atFor(fix, at));
  return judgePlan(context.engine, launch, fix, { ...judgeOptions(context, launch, at), ...options });
}

/** Those that the judge would not refuse. */
export const choicesAmong = (context: Context, at: At, fixes: readonly Fix[]): Promise<FixChoice[]> =>
  flatMapAsync(fixes, async (fix) => {
    const { launch, options } = await prepare(context, atFor(fix, at));
    const plan = await judgePlan(context.engine, launch, fix, options).catch(ignoreRefusal);
    return plan ? [{ id: fix.id, title: fix.title }] : [];
  });

export async function judgeEachFix(context: Context, at: At, fixes: readonly Fix[]): Promise<Verdict[]> {
  const { launch, options } = await prepare(context, at);
  return judgeEach(context.engine, launch, fixes, options);
}
