import { shortened } from '../../../../base/display';
import { confirm } from '../../messages';
import type { Services } from '../../services';
import type { Target } from '../targets';
import { Form } from './form';
import { pickNote } from './pickers';

const TITLE = 'Forget Note';
const SHOWN_OF_AN_ENTRY = 300;

export async function command(services: Services, target: Target): Promise<void> {
  const at = services.session.at();
  const { path: note, stem } = await pickNote(services, target, TITLE);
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
  await new Form(services, TITLE).submit('edits/forget', { ...at, note }, { next });
}
