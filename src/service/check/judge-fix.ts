// In a file of its own, so that a check without fixes does not load the judge.
import { type JudgeOptions, judgePlan } from '../../analysis/edits/judge';
import { judgeEach, type Verdict } from '../../analysis/edits/judge/together';
import type { Fix } from '../../analysis/findings/finding';
import type { Launch } from '../../assistants/assistant';
import { asRefusal, Refusal } from '../../base/refusal';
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

export async function isRefused(context: Context, at: At, fix: Fix): Promise<boolean> {
  const { launch, options } = await prepare(context, atFor(fix, at));
  return (await judgePlan(context.engine, launch, fix, options).catch(asRefusal)) instanceof Refusal;
}

export async function judgeEachFix(context: Context, at: At, fixes: readonly Fix[]): Promise<Verdict[]> {
  const { launch, options } = await prepare(context, at);
  return judgeEach(context.engine, launch, fixes, options);
}
