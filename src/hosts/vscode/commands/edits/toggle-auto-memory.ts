import { planAutoMemory } from '../../../analysis/edits/settings';
import type { Services } from '../services';
import { pick } from './prompts';

export async function command({ session, changes }: Services): Promise<void> {
  const enabled = !(await session.launch()).autoMemory.enabled;
  const scope = await pick(`Turn auto memory ${enabled ? 'on' : 'off'}`, [
    { value: 'local', label: 'For this project', description: 'in your local settings' },
    { value: 'user', label: 'For all projects', description: 'in your user settings' },
  ] as const);
  await changes.apply(await planAutoMemory(await session.launch(), scope, enabled));
}
