// Giving the sections of an instruction file their homes.
import { measureBalances } from '../../../analysis/edits/balances';
import { judgePlan } from '../../../analysis/edits/judge';
import { claudeCode } from '../../../assistants/claude-code/assistant';
import { mapAsync } from '../../../base/collections';
import { planReorganisation } from '../../../features/claude-code/edits/reorganise';
import type { Balance, Home } from '../../../model/home';
import { extended, type Plan } from '../../../model/plan';
import type { At, Context } from '../../context';
import { judgeOptions } from '../../judge-options';
import { claudeAt, wholeInventory } from '../launch';
import { findExcerpt, findInstruction } from './find';
import type { ExcerptChoice } from './instructions';

export interface ChosenHome {
  readonly part: ExcerptChoice;
  readonly home: Home;
}

export interface WeighedPlan {
  readonly plan: Plan;
  readonly balances: readonly Balance[];
}

export async function reorganise(
  context: Context,
  params: At & { readonly path: string; readonly homes: readonly ChosenHome[] },
): Promise<WeighedPlan> {
  const { engine, pacer } = context;
  const launch = await claudeAt(context, params);
  const { source } = await findInstruction(context, launch, params.path);
  const placements = await mapAsync(params.homes, async ({ part, home }) => {
    const { span } = await findExcerpt(context, launch, { ...part, path: params.path });
    return { span, title: part.title, home };
  });
  const options = judgeOptions(context, launch, params);
  const inventory = await wholeInventory(context, launch);
  const draft = await planReorganisation(engine, inventory, source, placements, options);
  const project = await context.scans.get(launch);
  const { balances, sideEffects } = await measureBalances(engine, claudeCode, { launch, project, draft, pacer });
  const isRemoved = draft.changes.some(({ path, after }) => path === source.path && after === undefined);
  const reveal = isRemoved ? undefined : { path: source.path, line: params.homes[0]?.part.line ?? 1 };
  return { plan: await judgePlan(engine, launch, extended({ ...draft, reveal }, { sideEffects }), options), balances };
}
