import type { Services } from '../../services';
import type { Target } from '../targets';
import { Form } from './form';
import { pickInstruction } from './pickers';

export async function command(services: Services, target: Target): Promise<void> {
  const at = services.session.at();
  const form = new Form(services, 'Stop Excluding');
  const path = await pickInstruction(services, at, target, form.title, 'include');
  await form.submit('edits/include', { ...at, path });
}
