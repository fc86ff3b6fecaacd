import { judgePlan } from '../../analysis/edits/judge';
import type { Fix } from '../../analysis/findings/finding';
import type { Plan } from '../../model/plan';
import { type At, type Context, launchAt } from '../context';

export async function judgeFix(context: Context, at: At, fix: Fix): Promise<Plan> {
  const { assistant, launch } = await launchAt(context, { ...at, assistant: fix.judgedFor ?? at.assistant });
  const project = await context.scans.unlessCancelled(launch);
  return judgePlan(context.engine, launch, fix, { assistant, project, pacer: context.pacer });
}
