import { planInclude } from '../../../analysis/edits/settings';
import type { Services } from '../services';
import { pickInstruction, type Target } from './pickers';

export async function command(services: Services, target: Target): Promise<void> {
  const { source, cause } = await pickInstruction(
    services,
    target,
    'Stop Excluding',
    (it) => it.cause?.kind === 'excluded',
  );
  if (cause) await services.changes.apply(await planInclude(await services.session.launch(), { source, cause }));
}
