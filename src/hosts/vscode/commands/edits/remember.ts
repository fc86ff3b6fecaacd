import type { Params } from '../../../../service/service';
import type { Services } from '../../services';
import { type Choice, pick } from '../prompts';
import { Form } from './form';

const TYPES: readonly Choice<Params<'edits/remember'>['type']>[] = [
  { value: 'project', icon: 'project', label: 'project', description: 'ongoing work, decisions, constraints' },
  { value: 'feedback', icon: 'comment', label: 'feedback', description: 'how you want Claude to work' },
  { value: 'user', icon: 'person', label: 'user', description: 'your role, knowledge and preferences' },
  { value: 'reference', icon: 'link-external', label: 'reference', description: 'where to find something' },
];

export async function command(services: Services): Promise<void> {
  const { server, session } = services;
  const at = session.at();
  const form = new Form(services, 'Remember');
  const text = await form.ask({ name: 'text', prompt: 'What should Claude remember about this project?' });
  const type = await pick('Remember: what kind of note is it?', TYPES);
  const name = await form.ask({
    name: `name of ${text}`,
    prompt: 'A name for the note',
    value: await server.ask('edits/suggestName', { text, fallback: 'note' }),
    check: (typed) => server.ask('edits/noteNameProblem', { ...at, name: typed }),
  });
  await form.submit('edits/remember', { ...at, name, type, text });
}
