// A skill inside a plugin's folder is listed as `plugin:skill`, whether or not the plugin is installed.
import { getOrMake, isRecord } from '../../../base/collections';
import { parseJson } from '../../../formats/json';
import type { Site } from '../../../workspace/site';
import { TEXT } from '../../../workspace/text-reader';
import { PLUGIN_FOLDERS } from '../names';
import { readFile } from '../reading';

async function readPluginName(site: Site, folder: string): Promise<string | undefined> {
  const { paths } = site.disk;
  for (const name of PLUGIN_FOLDERS) {
    if (!(await site.disk.exists(paths.child(folder, name)))) continue;
    const { value: file } = await readFile(site, paths.resolve(folder, name, 'plugin.json'), TEXT);
    if (!file) continue;
    const manifest = parseJson(file.source);
    const written = isRecord(manifest) ? (manifest.name ?? '') : undefined;
    if (typeof written !== 'string') return undefined;
    return written.trim() ? written : paths.name(folder);
  }
  return undefined;
}

/** Gives the name of the nearest plugin at or above a folder. */
export function pluginFinder(site: Site): (folder: string) => Promise<string | undefined> {
  const known = new Map<string, Promise<string | undefined>>();
  const find = (folder: string): Promise<string | undefined> =>
    getOrMake(known, folder, async () => {
      const parent = site.disk.paths.parent(folder);
      return (await readPluginName(site, folder)) ?? (parent === folder ? undefined : find(parent));
    });
  return find;
}
