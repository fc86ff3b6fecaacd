// In a file of its own, so that a check without fixes does not load the judge.
import { type JudgeOptions, judgePlan } from '../../analysis/edits/judge';
import { judgeEach, type Verdict } from '../../analysis/edits/judge/together';
import type { Fix } from '../../analysis/findings/finding';
import type { Launch } from '../../assistants/assistant';
import type { Plan } from '../../model/plan';
import { type At, type Context, launchAt } from '../context';

async function prepare(context: Context, at: At): Promise<{ launch: Launch; options: JudgeOptions }> {
  const { assistant, launch } = await launchAt(context, at);
  return { launch, options: { assistant, project: await context.scans.unlessCancelled(launch), pacer: context.pacer } };
}

export async function judgeFix(context: Context, at: At, fix: Fix): Promise<Plan> {
  const { launch, options } = await prepare(context, { ...at, assistant: fix.judgedFor ?? at.assistant });
  return judgePlan(context.engine, launch, fix, options);
}

export async function judgeEachFix(context: Context, at: At, fixes: readonly Fix[]): Promise<Verdict[]> {
  const { launch, options } = await prepare(context, at);
  return judgeEach(context.engine, launch, fixes, options);
}
