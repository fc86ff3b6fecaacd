import { Refusal } from '../../../../base/refusal';
import type { Services } from '../../services';
import { fileFor, type Target, titleFor } from '../targets';
import { askRule } from './ask-rule';
import { Form } from './form';
import { pickInstruction } from './pickers';

export async function newRule(services: Services, target: Target): Promise<void> {
  const file = fileFor(services.session, target);
  if (!file) throw new Refusal('Open the file that the rule is for.');
  const at = services.session.at(file);
  const form = new Form(services, titleFor('New Rule', file), file);
  const rule = await askRule(form, at, { origin: { file } });
  await form.submit('edits/newRule', { ...at, rule });
}

const changeExclusion =
  (title: string, action: 'exclude' | 'include') =>
  async (services: Services, target: Target): Promise<void> => {
    const at = services.session.at();
    const path = await pickInstruction(services, at, target, title, action);
    await new Form(services, title).submit(`edits/${action}`, { ...at, path });
  };

export const exclude = changeExclusion('Exclude for Me', 'exclude');

export const include = changeExclusion('Stop Excluding', 'include');
