import { uniqueBy, valueAt } from '../../../base/collections';
import { LIMITS } from '../../../base/limits';
import type { Disk, Reader } from '../../../workspace/disk';
import type { FileFault } from '../../../workspace/file-system';
import type { SettingPlace } from '../entries';
import { parseManagedSettings, parseSettings, type SettingsFile } from './settings-file';

export type LayerScope = 'user' | 'project' | 'local' | 'managed';

export interface Layer {
  readonly path: string;
  readonly scope: LayerScope;
  readonly file?: SettingsFile;
  readonly fault?: FileFault;
  /** What Claude Code takes from it. */
  readonly values: Readonly<Record<string, unknown>>;
}

export interface Setting {
  readonly value: unknown;
  readonly layer: Layer;
  readonly place: SettingPlace;
}

export interface SettingsFolders {
  readonly home: string;
  readonly configDir: string;
  readonly managedDir: string;
  readonly folder: string;
  readonly projectRoot: string;
}

export const SETTINGS: Reader<SettingsFile> = { maxBytes: LIMITS.settingsBytes, parse: parseSettings };

const MANAGED_SETTINGS: Reader<SettingsFile> = { maxBytes: LIMITS.settingsBytes, parse: parseManagedSettings };

async function readLayer(disk: Disk, path: string, scope: LayerScope): Promise<Layer> {
  const { value: file, fault } = await disk.read(path, scope === 'managed' ? MANAGED_SETTINGS : SETTINGS);
  return { path, scope, file, fault, values: file?.values ?? {} };
}

/** Lowest first, missing files included. */
export async function loadLayers(disk: Disk, folders: SettingsFolders): Promise<Layer[]> {
  const { home, configDir, managedDir, folder, projectRoot } = folders;
  const { paths } = disk;
  const dropIns = paths.child(managedDir, 'managed-settings.d');
  const dropInNames = ((await disk.list(dropIns)) ?? [])
    .map(({ name }) => name)
    .filter((name) => /^[^.].*\.json$/.test(name));
  const readsRootLocal = paths.platform !== 'win32' && !paths.same(projectRoot, home);
  const localFolders = readsRootLocal ? [folder, projectRoot] : [folder];
  const files: (readonly [string, LayerScope])[] = [
    [paths.child(configDir, 'settings.json'), 'user'],
    [paths.resolve(folder, '.claude/settings.json'), 'project'],
    ...localFolders.map((owner) => [paths.resolve(owner, '.claude/settings.local.json'), 'local'] as const),
    [paths.child(managedDir, 'managed-settings.json'), 'managed'],
    ...dropInNames.map((name) => [paths.child(dropIns, name), 'managed'] as const),
  ];
  return Promise.all(uniqueBy(files, ([path]) => paths.key(path)).map(([path, scope]) => readLayer(disk, path, scope)));
}

export const placeIn = (layer: Layer, keys: (string | number)[]): SettingPlace => ({
  path: layer.path,
  line: 1,
  span: { start: 0, end: 0 },
  ...layer.file?.places.of(keys),
});

/** The value from the highest layer that has one. */
export function topSetting(layers: readonly Layer[], ...keys: string[]): Setting | undefined {
  const layer = layers.findLast(({ values }) => valueAt(values, ...keys) !== undefined);
  return layer && { layer, value: valueAt(layer.values, ...keys), place: placeIn(layer, keys) };
}

export interface ListedString {
  readonly text: string;
  readonly place: SettingPlace;
}

export function stringsIn(layer: Layer, ...keys: string[]): ListedString[] {
  const list = valueAt(layer.values, ...keys);
  if (!Array.isArray(list)) return [];
  return list.flatMap((text: unknown, index) =>
    typeof text === 'string' && text ? [{ text, place: placeIn(layer, [...keys, index]) }] : [],
  );
}
