import type { Services } from '../../services';
import { extractionAt, type Target } from '../targets';
import { askRule } from './ask-rule';
import { Form } from './form';
import { pickPart, type SectionTarget } from './pickers';

const TITLE = 'Extract to Rule';

export async function command(services: Services, target: Target | SectionTarget): Promise<void> {
  const at = extractionAt(services.session, target);
  const part = await pickPart(services, at, target, TITLE);
  const form = new Form(services, TITLE, `${part.path} ${part.title}`);
  const rule = await askRule(form, at, { origin: { part }, named: part.title });
  await form.submit('edits/extractToRule', { ...at, part, rule });
}
