// The commands that write without a prompt.
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Params } from '../../../service/service';
import { copyPlugin, PLUGIN_NAME } from '../../plugin-folder';
import { Done } from '../changes/changes';
import { inform } from '../messages';
import type { Services } from '../services';

export async function applyFix({ server, changes }: Services, params: Params<'findings/plan'>): Promise<void> {
  // Claude may have written since the finding was made, and a watcher may not have told yet.
  await server.refresh();
  await changes.apply(await server.ask('findings/plan', params));
}

export async function applyRemedy({ server, changes }: Services, params: Params<'remedies/plan'>): Promise<void> {
  await server.refresh();
  await changes.apply(await server.ask('remedies/plan', params));
}

/** From a notification it gets that change; from a view's menu, a row or nothing. */
export const undo = ({ changes }: Services, target?: unknown): Promise<void> =>
  changes.undo(target instanceof Done ? target : undefined);

/** Claude Code loads a plugin in the user's skills folder without any setting, and a copy outlasts the extension's folder. */
export async function installPlugin({ extensionUri, server }: Services): Promise<void> {
  const target = join(await server.ask('addOns/userSkillsFolder', { launchFolder: homedir() }), PLUGIN_NAME);
  await copyPlugin(extensionUri.fsPath, target);
  await server.refresh([target]);
  void inform(`The plugin is in ${target}, for new conversations. It needs Node.js. To remove it, delete that folder.`);
}
