// Extract to Rule and Extract to Skill.
import type { ExcerptChoice } from '../../../../service/claude-code/edits';
import type { At } from '../../../../service/context';
import type { Services } from '../../services';
import { extractionAt, type Target } from '../targets';
import { askRule } from './ask-rule';
import { Form } from './form';
import { pickPart, type SectionTarget } from './pickers';

export async function extractToRule(services: Services, target: Target | SectionTarget): Promise<void> {
  const at = extractionAt(services.session, target);
  const part = await pickPart(services, at, target, 'Extract to Rule');
  const form = new Form(services, 'Extract to Rule', `${part.path} ${part.title}`);
  const rule = await askRule(form, at, { origin: { part }, named: part.title });
  await form.submit('edits/extractToRule', { ...at, part, rule });
}

export async function askSkillName(form: Form, at: At, part: ExcerptChoice): Promise<string> {
  const { server } = form.services;
  return form.ask({
    name: 'skill',
    prompt: 'A name for the skill, which you can also run as /name',
    value: await server.ask('edits/suggestSkillName', { ...at, part, title: part.title }),
    check: (name) => server.ask('edits/skillNameProblem', { ...at, part, name }),
  });
}

export async function extractToSkill(services: Services, target: Target | SectionTarget): Promise<void> {
  const { server, session } = services;
  const at = extractionAt(session, target);
  const part = await pickPart(services, at, target, 'Extract to Skill');
  const form = new Form(services, 'Extract to Skill', `${part.path} ${part.title}`);
  const description = await form.ask({
    name: 'description',
    prompt: 'When should Claude use it? It sees only this until then, as in "Use when releasing a version"',
    check: (typed) => server.ask('edits/skillDescriptionProblem', { ...at, description: typed }),
  });
  const name = await askSkillName(form, at, part);
  await form.submit('edits/extractToSkill', { ...at, part, skill: { name, description } });
}
