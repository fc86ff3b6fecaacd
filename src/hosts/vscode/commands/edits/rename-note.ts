import { nameProblem } from '../../../analysis/edits/names';
import { planRename } from '../../../analysis/edits/notes';
import type { Services } from '../services';
import { pickNote, type Target } from './pickers';
import { ask } from './prompts';

export async function command(services: Services, target: Target): Promise<void> {
  const { launch, store, note } = await pickNote(services, target, 'Rename Note');
  const name = await ask('Rename Note', 'The index and the links of other notes will follow', note.stem, nameProblem);
  if (name !== note.stem) await services.changes.apply(await planRename(launch.disk, store, note, name));
}
