import { loadStore } from '../../engine/project/memory-store';
import { Refusal } from '../../engine/refactor/plan';
import { findOtherMemories, planRecover } from '../../engine/refactor/recover';
import { age, count } from '../../present/text';
import type { Services } from '../services';
import { pick } from './prompts';

export async function command({ session, changes }: Services): Promise<void> {
  const launch = await session.launch();
  const others = await findOtherMemories(launch);
  if (!others.length) throw new Refusal('No other path has auto memory.');
  const choices = others.map(({ folder, name, files, modified }) => ({ value: folder, icon: 'folder', label: name, description: `${count(files, 'file')} · ${age(modified)}` }));
  const folder = await pick('Recover Memory', choices, 'The path that this project had before. Its notes are copied in; nothing is overwritten');
  await changes.apply(await planRecover(launch, await loadStore(launch.disk, launch.autoMemory.folder), folder));
}
