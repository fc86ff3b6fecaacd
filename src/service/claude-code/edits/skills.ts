// Making a skill of a part of an instruction file.
import * as skills from '../../../features/claude-code/edits/extract-skill';
import type { At, Context } from '../../context';
import { claudeAt, wholeInventory } from '../launch';
import { type ExcerptParams, findExcerpt, findInstruction } from './find';
import { planning } from './planning';

type SkillParams = ExcerptParams & { readonly skill: skills.NewSkill };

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

export const extractToSkill = planning(async (launch, { part, skill }: SkillParams, context) => {
  const { source, span } = await findExcerpt(context, launch, part);
  return skills.planExtractSkill(await wholeInventory(context, launch), source, span, skill);
});
