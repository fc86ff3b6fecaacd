import { planExclude } from '../../../analysis/edits/settings';
import { canExclude } from '../../../assistants/claude-code/describe';
import type { Services } from '../services';
import { pickInstruction, type Target } from './pickers';

export async function command(services: Services, target: Target): Promise<void> {
  const { source } = await pickInstruction(
    services,
    target,
    'Exclude for Me',
    (it) => !!it.document && canExclude(it.source),
  );
  await services.changes.apply(await planExclude(await services.session.launch(), source));
}
