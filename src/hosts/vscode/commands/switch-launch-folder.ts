import type { Services } from '../services';
import { pickLaunchFolder } from './pickers';

export async function command({ session }: Services): Promise<void> {
  const automatic = {
    value: undefined,
    icon: 'sync',
    label: 'Automatic',
    description: 'the workspace folder that holds the active file',
  };
  await session.chooseFolder(await pickLaunchFolder(session, 'Switch Launch Folder', [automatic]));
}
