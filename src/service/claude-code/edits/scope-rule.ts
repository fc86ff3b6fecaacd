import { planScopeRule } from '../../../features/claude-code/edits/scope-rule';
import type { Plan } from '../../../model/plan';
import type { Context, FileParams } from '../../context';
import { claudeAt } from '../launch';
import { findInstruction, judged } from './find';

export async function scopeRule(
  context: Context,
  params: FileParams & { readonly patterns: readonly string[] },
): Promise<Plan> {
  const launch = await claudeAt(context, params);
  const rule = await findInstruction(context, launch, params.file);
  return judged(context, launch, params, planScopeRule(launch, rule, params.patterns));
}
