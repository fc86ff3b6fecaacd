import type { Services } from '../../services';
import { pick } from '../prompts';
import { Form } from './form';

export async function command(services: Services): Promise<void> {
  const at = services.session.at();
  const enabled = !(await services.server.ask('notes/state', at)).enabled;
  const form = new Form(services, `Turn auto memory ${enabled ? 'on' : 'off'}`);
  const scope = await pick(form.title, [
    { value: 'local', label: 'For this project', description: 'in your local settings' },
    { value: 'user', label: 'For all projects', description: 'in your user settings' },
  ] as const);
  await form.submit('edits/setAutoMemory', { ...at, scope, enabled });
}
