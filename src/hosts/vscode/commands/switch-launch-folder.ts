import { paths } from '../../lsp/launch-folders';
import type { Services } from '../services';
import { pickLaunchFolder } from './pick-launch-folder';

export async function command(services: Services): Promise<void> {
  const { session } = services;
  const root = session.folders.rootOf(session.subject.file);
  const title = root ? `Switch Launch Folder of ${paths.name(root)}` : 'Switch Launch Folder';
  const automatic = {
    value: undefined,
    icon: 'sync',
    label: 'Automatic',
    description: 'the workspace folder that holds the file',
  };
  session.chooseFolder(await pickLaunchFolder(services, title, [automatic]));
}
