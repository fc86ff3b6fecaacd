// Remember, Rename Note and Forget Note.
import { shortened } from '../../../../base/display';
import type { Params } from '../../../../service/service';
import { confirm } from '../../messages';
import type { Services } from '../../services';
import { type Choice, pick } from '../prompts';
import type { Target } from '../targets';
import { Form } from './form';
import { pickNote } from './pickers';

const SHOWN_OF_AN_ENTRY = 300;
const TYPES: readonly Choice<Params<'edits/remember'>['type']>[] = [
  { value: 'project', icon: 'project', label: 'project', description: 'ongoing work, decisions, constraints' },
  { value: 'feedback', icon: 'comment', label: 'feedback', description: 'how you want Claude to work' },
  { value: 'user', icon: 'person', label: 'user', description: 'your role, knowledge and preferences' },
  { value: 'reference', icon: 'link-external', label: 'reference', description: 'where to find something' },
];

export async function remember(services: Services): Promise<void> {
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

export async function renameNote(services: Services, target: Target): Promise<void> {
  const at = services.session.at();
  const { path: note, stem } = await pickNote(services, target, 'Rename Note');
  const form = new Form(services, 'Rename Note', note);
  const name = await form.ask({
    name: 'name',
    prompt: 'The index and the links of other notes will follow',
    value: stem,
    check: (typed) => services.server.ask('edits/noteNameProblem', { ...at, note, name: typed }),
  });
  if (name !== stem && name !== `${stem}.md`) await form.submit('edits/renameNote', { ...at, note, name });
}

export async function forgetNote(services: Services, target: Target): Promise<void> {
  const at = services.session.at();
  const { path: note, stem } = await pickNote(services, target, 'Forget Note');
  const entries = await services.server.ask('edits/indexEntries', { ...at, note });
  const paragraphs = [
    entries.length ? 'The note is deleted, and MEMORY.md loses:' : 'The note is deleted.',
    ...entries.map((entry) => shortened(entry.replace(/\s+/g, ' '), SHOWN_OF_AN_ENTRY)),
    'Undo Last Change brings it back while this window is open.',
  ];
  if (!(await confirm(`Forget ${stem}?`, paragraphs, 'Forget'))) return;
  // Other memory may hold the same fact.
  const next = {
    title: 'Search All Memory',
    command: 'memoryStack.searchAll',
    arguments: [stem.replace(/[-_]+/g, ' ')],
  };
  await new Form(services, 'Forget Note').submit('edits/forget', { ...at, note }, { next });
}
