import { age, count } from '../../../../base/display';
import { Refusal } from '../../../../base/refusal';
import type { Services } from '../../services';
import { pick } from '../prompts';
import { Form } from './form';

export async function command(services: Services): Promise<void> {
  const at = services.session.at();
  const form = new Form(services, 'Recover Memory');
  const others = await services.server.ask('edits/otherMemories', at);
  if (!others.length) throw new Refusal('No other path has auto memory.');
  const choices = others.map(({ folder, name, files, modified }) => ({
    value: folder,
    icon: 'folder',
    label: name,
    description: `${count(files, 'file')} · ${age(modified)}`,
  }));
  const hint = 'The path that this project had before. Its notes are copied in; nothing is overwritten';
  await form.submit('edits/recover', { ...at, folder: await pick(form.title, choices, hint) });
}
