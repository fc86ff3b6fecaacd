import { planForget } from '../../../analysis/edits/notes';
import { confirm } from '../messages';
import type { Services } from '../services';
import { pickNote, type Target } from './pickers';

export async function command(services: Services, target: Target): Promise<void> {
  const { launch, store, note } = await pickNote(services, target, 'Forget Note');
  const plan = await planForget(launch.disk, store, note);
  const detail =
    'The note and its index line are removed. "Memory Stack: Undo Last Change" brings them back while this window is open.';
  if (await confirm(`Forget ${note.stem}?`, detail, 'Forget')) await services.changes.apply(plan);
}
