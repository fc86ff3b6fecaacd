// The plugin runs a copy of the command line in its own folder. The .vsix holds that code once, in dist.
import { existsSync } from 'node:fs';
import { cp, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { valueAt } from '../base/collections';
import { Refusal } from '../base/refusal';

export const PLUGIN_NAME = 'memory-stack';

/** Not `cli-explain.js` and the code cache, which only save milliseconds. */
const COMMAND_LINE_FILE = /^(cli(?!-explain).*|package\.json|THIRD-PARTY-NOTICES\.txt)$/;

/** `root` is the folder of the extension or of a built clone. */
export async function addCommandLine(root: string, plugin: string): Promise<void> {
  const names = (await readdir(join(root, 'dist'))).filter((name) => COMMAND_LINE_FILE.test(name));
  for (const name of names) await cp(join(root, 'dist', name), join(plugin, 'dist', name));
}

async function holdsOurPlugin(folder: string): Promise<boolean> {
  try {
    const manifest = await readFile(join(folder, '.claude-plugin', 'plugin.json'), 'utf8');
    return valueAt(JSON.parse(manifest), 'name') === PLUGIN_NAME;
  } catch {
    return false;
  }
}

/** Writes over an earlier copy, and over nothing else. */
export async function copyPlugin(root: string, target: string): Promise<void> {
  if (existsSync(target) && !(await holdsOurPlugin(target)))
    throw new Refusal(`${target} is there already, and is not this plugin. Rename it, and try again.`);
  await cp(join(root, 'plugin'), target, { recursive: true });
  await addCommandLine(root, target);
}
