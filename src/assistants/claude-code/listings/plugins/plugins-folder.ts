// The folder in which Claude Code keeps marketplaces, installed plugins and its lists of both.
import type { ClaudeConfig } from '../../settings/configuration';
import { type JsonValue, readJson } from './json-file';

export function pluginsFolder(configuration: ClaudeConfig): string {
  const { disk, folder, configDir } = configuration;
  const chosen = configuration.variable('CLAUDE_CODE_PLUGIN_CACHE_DIR')?.value;
  return chosen ? disk.paths.resolve(folder, chosen) : disk.paths.child(configDir, 'plugins');
}

export const readRegister = (configuration: ClaudeConfig, name: string): Promise<JsonValue | undefined> =>
  readJson(configuration.disk, configuration.disk.paths.child(pluginsFolder(configuration), name));

/**
 * Where a path in one of those lists leads. One that is not there, as when a container mounts another home, is looked
 * for in this machine's plugins folder.
 */
export async function locateRecorded(configuration: ClaudeConfig, recorded: string): Promise<string | undefined> {
  const { disk } = configuration;
  const asWritten = disk.paths.isAbsolute(recorded) ? disk.paths.resolve(recorded) : undefined;
  if (asWritten && (await disk.exists(asWritten))) return asWritten;
  const isAbsoluteSomewhere = /^([\\/]|[a-z]:)/i.test(recorded);
  const inside = /.*\/plugins\/((?:cache|marketplaces)\/.+)/.exec(recorded.replaceAll('\\', '/'))?.[1];
  return inside && isAbsoluteSomewhere ? disk.paths.resolve(pluginsFolder(configuration), inside) : asWritten;
}
