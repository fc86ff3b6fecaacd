// The plugins that come from no marketplace: those in a skills folder, and those that a variable names.
import { filterAsync, flatMapAsync } from '../../../../base/collections';
import type { Place, Scope } from '../../../../model/stack';
import type { Disk } from '../../../../workspace/disk';
import { type ClaudeConfig, isTrusted, withHome } from '../../settings/configuration';
import { SKILL_FILE } from '../built-in';
import type { PluginCause } from '../causes';
import { type Choices, disabledBy } from './choices';
import { DEFAULT_FOLDERS } from './manifest';
import { INLINE, SKILLS_FOLDER } from './catalog';
import { banOn } from './marketplaces';
import { type Plugin, type PluginFiles, readManifest, readPlugin } from './plugin';

/** With one of these, a folder is one plugin even without a manifest. */
const SIGNS_OF_PLUGIN: readonly string[] = [...Object.values(DEFAULT_FOLDERS), 'hooks', '.mcp.json', SKILL_FILE];

export async function findFoldersWithManifest(disk: Disk, top: string): Promise<string[]> {
  const folders = ((await disk.list(top)) ?? []).map(({ name }) => disk.paths.child(top, name));
  return filterAsync(folders, (folder) => readManifest(disk, folder));
}

function offByDefault({ manifest }: PluginFiles): PluginCause | undefined {
  const byDefault = manifest?.at('defaultEnabled');
  if (byDefault?.value !== false) return undefined;
  return { kind: 'switched-off', by: { name: 'defaultEnabled', place: byDefault.place() } };
}

/** Such a plugin is on unless the settings or its manifest say otherwise. */
function asChosen(files: PluginFiles, marketplace: string, scope: Scope, choices: Choices, namedAt?: Place): Plugin {
  const id = `${files.name}@${marketplace}`;
  const choice = choices.get(id);
  const cause = disabledBy(choice) ?? files.cause ?? (choice ? undefined : offByDefault(files));
  const place = choice?.place ?? namedAt ?? { path: files.manifest?.path ?? files.folder, line: 1 };
  return { ...files, id, scope, place, cause };
}

/** A folder with a manifest, among the user's skills or the launch folder's, is a plugin too. */
export async function findSkillsFolderPlugins(config: ClaudeConfig, choices: Choices): Promise<Plugin[]> {
  const { disk, configDir } = config;
  const own = disk.paths.child(configDir, 'skills');
  const plugins: Plugin[] = [];
  for (const skills of new Set([own, disk.paths.resolve(config.folder, '.claude/skills')])) {
    const scope = skills === own ? 'user' : 'project';
    for (const folder of await findFoldersWithManifest(disk, skills)) {
      const plugin = asChosen(await readPlugin(disk, folder), SKILLS_FOLDER, scope, choices);
      let cause = plugin.cause ?? banOn(config, { source: SKILLS_FOLDER });
      if (scope === 'project' && !isTrusted(config)) cause ??= { kind: 'not-trusted' };
      plugins.push({ ...plugin, isInSkillsFolder: true, cause });
    }
  }
  return plugins;
}

/** The folder itself, or the plugins in it. */
async function findPluginFolders(disk: Disk, folder: string): Promise<string[]> {
  const listing = await disk.list(folder);
  if (!listing) return [];
  const isPlugin = listing.some(({ name }) => SIGNS_OF_PLUGIN.includes(name)) || (await readManifest(disk, folder));
  return isPlugin ? [folder] : findFoldersWithManifest(disk, folder);
}

/** Those of `CLAUDE_CODE_PLUGIN_DIRS`. A relative path in it does not count. */
export async function findInlinePlugins(config: ClaudeConfig, choices: Choices): Promise<Plugin[]> {
  const { disk } = config;
  const variable = config.variable('CLAUDE_CODE_PLUGIN_DIRS');
  const written = variable?.value.split(disk.paths.platform === 'win32' ? ';' : ':') ?? [];
  const named = written.map((it) => withHome(config, it.trim())).filter((it) => disk.paths.isAbsolute(it));
  const folders = await flatMapAsync(named, (it) => findPluginFolders(disk, disk.paths.resolve(it)));
  const plugins = await Promise.all([...new Set(folders)].map((folder) => readPlugin(disk, folder)));
  return plugins.map((files) => asChosen(files, INLINE, 'user', choices, variable?.place));
}
