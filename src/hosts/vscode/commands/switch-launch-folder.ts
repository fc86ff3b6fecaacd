import type { Services } from '../services';
import { pickLaunchFolder } from './pick-launch-folder';

export async function command(services: Services): Promise<void> {
  const automatic = {
    value: undefined,
    icon: 'sync',
    label: 'Automatic',
    description: 'the workspace folder that holds the active file',
  };
  await services.session.chooseFolder(await pickLaunchFolder(services, 'Switch Launch Folder', [automatic]));
}
