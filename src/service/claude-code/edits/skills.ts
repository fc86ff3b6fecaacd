// Making a skill of a part of an instruction file.
import * as skills from '../../../features/claude-code/edits/extract-skill';
import type { Plan } from '../../../model/plan';
import type { At, Context } from '../../context';
import { claudeAt } from '../launch';
import { type ExcerptParams, findExcerpt, findInstruction, judged } from './find';

export async function skillNameProblem(
  context: Context,
  params: ExcerptParams & { readonly name: string },
): Promise<string | undefined> {
  const launch = await claudeAt(context, params);
  const { source } = await findInstruction(context, launch, params.part.path);
  return skills.skillNameProblem(launch, source, params.name);
}

export async function suggestSkillName(
  context: Context,
  params: ExcerptParams & { readonly title: string },
): Promise<string> {
  const launch = await claudeAt(context, params);
  const { source } = await findInstruction(context, launch, params.part.path);
  return skills.suggestSkillName(launch, source, params.title);
}

export async function skillDescriptionProblem(
  context: Context,
  params: At & { readonly description: string },
): Promise<string | undefined> {
  return skills.descriptionProblem(await claudeAt(context, params), params.description);
}

export async function extractToSkill(
  context: Context,
  params: ExcerptParams & { readonly skill: skills.NewSkill },
): Promise<Plan> {
  const launch = await claudeAt(context, params);
  const { source, span } = await findExcerpt(context, launch, params.part);
  return judged(context, launch, params, skills.planExtractSkill(launch, source, span, params.skill));
}
