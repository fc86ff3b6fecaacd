// The plugins on this machine that Claude Code never considers.
import { isRecord } from '../../../../base/collections';
import { LIMITS } from '../../../../base/limits';
import type { ClaudeConfig } from '../../settings/configuration';
import type { Choices } from './choices';
import { findFoldersWithManifest } from './folder-plugins';
import { findInstalls, loadInstalls } from './installs';
import { isInMarketplace } from './marketplaces';
import { type Plugin, readPlugin } from './plugin';
import { pluginsFolder } from './plugins-folder';

async function findNotEnabled(configuration: ClaudeConfig, id: string): Promise<Plugin[]> {
  const installs = await findInstalls(configuration, id);
  const install = installs.find(({ appliesHere, contents }) => appliesHere && contents === 'files');
  if (!install) return [];
  const files = await readPlugin(configuration.disk, install.folder);
  const place = install.place();
  return [{ ...files, id, scope: 'user', place, cause: { kind: 'not-enabled', place } }];
}

async function findClone(configuration: ClaudeConfig, folder: string, known: readonly Plugin[]): Promise<Plugin[]> {
  const { disk } = configuration;
  const realPath = await disk.realPathOf(folder);
  const inUse = await Promise.all(known.map((plugin) => disk.realPathOf(plugin.folder)));
  if (inUse.some((it) => disk.paths.contains(realPath, it)) || (await isInMarketplace(configuration, folder)))
    return [];
  const files = await readPlugin(disk, folder);
  const place = { path: files.manifest?.path ?? folder, line: 1 };
  return [{ ...files, id: files.name, scope: 'user', place, cause: { kind: 'cloned-plugin' } }];
}

/** Those that are installed and that no settings name, and clones in the plugins folder. `known` are all others. */
export async function findUnusedPlugins(
  configuration: ClaudeConfig,
  choices: Choices,
  known: readonly Plugin[],
): Promise<Plugin[]> {
  const { disk } = configuration;
  const top = pluginsFolder(configuration);
  if (!(await disk.exists(top))) return [];
  const installed = (await loadInstalls(configuration)).register?.at('plugins').value;
  const unnamed = Object.keys(isRecord(installed) ? installed : {}).filter((id) => !choices.has(id));
  const notEnabled = await Promise.all(unnamed.slice(0, LIMITS.plugins).map((id) => findNotEnabled(configuration, id)));
  const others = [...known, ...notEnabled.flat()];
  const folders = await findFoldersWithManifest(disk, top);
  const clones = await Promise.all(folders.map((folder) => findClone(configuration, folder, others)));
  return [...notEnabled, ...clones].flat();
}
