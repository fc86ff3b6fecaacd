// The folder in which Claude Code keeps marketplaces, installed plugins and its lists of both.
import type { ClaudeConfig } from '../../settings/configuration';
import { splitId } from './choices';
import { type JsonValue, readJson } from './json-file';

export function pluginsFolder(config: ClaudeConfig): string {
  const { disk, folder, configDir } = config;
  const chosen = config.variable('CLAUDE_CODE_PLUGIN_CACHE_DIR')?.value;
  return chosen ? disk.paths.resolve(folder, chosen) : disk.paths.child(configDir, 'plugins');
}

/** Where the copies of the plugin `name@marketplace` are installed, each in a folder named after its version. */
export function cacheFolder(config: ClaudeConfig, id: string): string {
  const { name, marketplace } = splitId(id);
  return config.disk.paths.resolve(pluginsFolder(config), `cache/${marketplace}/${name}`);
}

export const readRegister = (config: ClaudeConfig, name: string): Promise<JsonValue | undefined> =>
  readJson(config.disk, config.disk.paths.child(pluginsFolder(config), name));

/**
 * Where a path in one of those lists leads. One that is not there, as when a container mounts another home, is looked
 * for in this machine's plugins folder.
 */
export async function locateRecorded(config: ClaudeConfig, recorded: string): Promise<string | undefined> {
  const { disk } = config;
  const asWritten = disk.paths.isAbsolute(recorded) ? disk.paths.resolve(recorded) : undefined;
  if (asWritten && (await disk.exists(asWritten))) return asWritten;
  const isAbsoluteSomewhere = /^([\\/]|[a-z]:)/i.test(recorded);
  const inside = /.*\/plugins\/((?:cache|marketplaces)\/.+)/.exec(recorded.replaceAll('\\', '/'))?.[1];
  return inside && isAbsoluteSomewhere ? disk.paths.resolve(pluginsFolder(config), inside) : asWritten;
}
