import type { Services } from '../../services';
import { extractionAt, type Target } from '../targets';
import { Form } from './form';
import { pickPart, type SectionTarget } from './pickers';

const TITLE = 'Extract to Skill';

export async function command(services: Services, target: Target | SectionTarget): Promise<void> {
  const { server, session } = services;
  const at = extractionAt(session, target);
  const part = await pickPart(services, at, target, TITLE);
  const form = new Form(services, TITLE, `${part.path} ${part.title}`);
  const description = await form.ask({
    name: 'description',
    prompt: 'When should Claude use it? It sees only this until then, as in "Use when releasing a version"',
    check: (typed) => server.ask('edits/skillDescriptionProblem', { ...at, description: typed }),
  });
  const name = await form.ask({
    name: 'name',
    prompt: 'A name for the skill, which you can also run as /name',
    value: await server.ask('edits/suggestSkillName', { ...at, part, title: part.title }),
    check: (typed) => server.ask('edits/skillNameProblem', { ...at, part, name: typed }),
  });
  await form.submit('edits/extractToSkill', { ...at, part, skill: { name, description } });
}
