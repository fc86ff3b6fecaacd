import type { Services } from '../../services';
import type { Target } from '../targets';
import { Form } from './form';
import { pickNote } from './pickers';

const TITLE = 'Rename Note';

export async function command(services: Services, target: Target): Promise<void> {
  const at = services.session.at();
  const { path: note, stem } = await pickNote(services, target, TITLE);
  const form = new Form(services, TITLE, note);
  const name = await form.ask({
    name: 'name',
    prompt: 'The index and the links of other notes will follow',
    value: stem,
    check: (typed) => services.server.ask('edits/noteNameProblem', { ...at, note, name: typed }),
  });
  if (name !== stem && name !== `${stem}.md`) await form.submit('edits/renameNote', { ...at, note, name });
}
