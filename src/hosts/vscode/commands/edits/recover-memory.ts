import { findOtherMemories, planRecover } from '../../../analysis/edits/recover';
import { loadStore } from '../../../assistants/claude-code/memory/store';
import { age, count } from '../../../base/display';
import { Refusal } from '../../../base/refusal';
import type { Services } from '../services';
import { pick } from './prompts';

export async function command({ session, changes }: Services): Promise<void> {
  const launch = await session.launch();
  const others = await findOtherMemories(launch);
  if (!others.length) throw new Refusal('No other path has auto memory.');
  const choices = others.map(({ folder, name, files, modified }) => ({
    value: folder,
    icon: 'folder',
    label: name,
    description: `${count(files, 'file')} · ${age(modified)}`,
  }));
  const folder = await pick(
    'Recover Memory',
    choices,
    'The path that this project had before. Its notes are copied in; nothing is overwritten',
  );
  await changes.apply(await planRecover(launch, await loadStore(launch.disk, launch.autoMemory.folder), folder));
}
