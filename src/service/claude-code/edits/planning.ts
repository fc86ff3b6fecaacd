import { judgePlan } from '../../../analysis/edits/judge';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import type { Draft, Plan } from '../../../model/plan';
import type { At, Context } from '../../context';
import { judgeOptions } from '../../judge-options';
import { claudeAt } from '../launch';

/** Makes a question that is answered with a plan: what `draft` gives for Claude Code's launch, once it is judged. */
export function planning<Params>(draft: (launch: ClaudeLaunch, params: Params, context: Context) => Promise<Draft>) {
  return async (context: Context, params: At & Params): Promise<Plan> => {
    const launch = await claudeAt(context, params);
    const drafted = await draft(launch, params, context);
    return judgePlan(context.engine, launch, drafted, judgeOptions(context, launch, params));
  };
}
