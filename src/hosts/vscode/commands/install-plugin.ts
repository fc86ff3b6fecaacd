import { homedir } from 'node:os';
import { join } from 'node:path';
import { copyPlugin, PLUGIN_NAME } from '../../plugin-folder';
import { inform } from '../messages';
import type { Services } from '../services';

/** Claude Code loads a plugin in the user's skills folder without any setting, and a copy outlasts the extension's folder. */
export async function command({ extensionUri, server }: Services): Promise<void> {
  const target = join(await server.ask('addOns/userSkillsFolder', { launchFolder: homedir() }), PLUGIN_NAME);
  await copyPlugin(extensionUri.fsPath, target);
  await server.refresh([target]);
  void inform(`The plugin is in ${target}, for new conversations. It needs Node.js. To remove it, delete that folder.`);
}
