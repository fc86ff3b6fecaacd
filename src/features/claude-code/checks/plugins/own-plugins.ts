// The plugins and catalogs that are written in this project, installed or not.
import { isInSamples } from '../../../../analysis/findings/expected-places';
import { CATALOG_PATH, placeInMarketplace } from '../../../../assistants/claude-code/listings/plugins/catalog';
import { itemsOf, type JsonValue, readJson } from '../../../../assistants/claude-code/listings/plugins/json-file';
import { type Plugin, readManifest, readPlugin } from '../../../../assistants/claude-code/listings/plugins/plugin';
import { loadPlugins } from '../../../../assistants/claude-code/listings/plugins/plugins';
import { memoize } from '../../../../base/cache';
import { uniqueBy } from '../../../../base/collections';
import { LIMITS } from '../../../../base/limits';
import type { ClaudeInput } from '../check';

interface Listed {
  readonly folder: string;
  readonly entry?: JsonValue;
}

/** The folders that hold a `.claude-plugin`. Templates and fixtures may be wrong on purpose. */
export function ownersOfManifests({ launch, search }: ClaudeInput): string[] {
  const folders = search?.project.folders.filter(({ relative }) => /(^|\/)\.claude-plugin\/$/.test(relative)) ?? [];
  return folders.filter(({ relative }) => !isInSamples(relative)).map(({ path }) => launch.disk.paths.parent(path));
}

export const ownCatalogs = memoize(async (input: ClaudeInput): Promise<JsonValue[]> => {
  const { disk } = input.launch;
  const reading = ownersOfManifests(input).map((owner) => readJson(disk, disk.paths.resolve(owner, CATALOG_PATH)));
  return (await Promise.all(reading)).flatMap((catalog) => catalog ?? []);
});

function listedIn({ launch }: ClaudeInput, catalog: JsonValue): Listed[] {
  const { paths } = launch.disk;
  const top = paths.parent(paths.parent(catalog.path));
  return itemsOf(catalog.at('plugins'))
    .slice(0, LIMITS.plugins)
    .flatMap((entry) => {
      const source = placeInMarketplace(catalog, entry);
      const folder = source && paths.resolve(top, source);
      return folder && paths.contains(top, folder) ? [{ folder, entry }] : [];
    });
}

export const ownPlugins = memoize(async (input: ClaudeInput): Promise<Plugin[]> => {
  const { disk } = input.launch;
  const listed = (await ownCatalogs(input)).flatMap((catalog) => listedIn(input, catalog));
  for (const folder of ownersOfManifests(input)) {
    if (!listed.some((it) => it.folder === folder) && (await readManifest(disk, folder))) listed.push({ folder });
  }
  const plugins = await Promise.all(listed.map(({ folder, entry }) => readPlugin(disk, folder, entry)));
  return uniqueBy(plugins, ({ name, folder }) => `${name} ${folder}`).map((files) => ({
    ...files,
    id: files.name,
    scope: 'project',
    place: { path: files.manifest?.path ?? files.folder, line: 1 },
  }));
});

/** The project's own, then those that the settings name or this machine holds. */
export async function pluginsToCheck(input: ClaudeInput): Promise<Plugin[]> {
  return [...(await ownPlugins(input)), ...(await loadPlugins(input.launch))];
}
