// `permissions.blockReadsOutsideWorkingDirectories`, and the folders that count as inside.
import type { SettingPlace } from '../entries';
import { type ClaudeConfig, isTrusted, withHome } from '../settings/configuration';
import { type Layer, stringsIn, topSetting } from '../settings/layers';
import type { PathTest } from './filter';

/** A folder in `permissions.additionalDirectories`. */
export interface AccessFolder {
  readonly path: string;
  readonly place: SettingPlace;
}

export function accessFoldersIn(config: ClaudeConfig, layers: readonly Layer[]): AccessFolder[] {
  const { disk, folder } = config;
  return layers
    .flatMap((layer) => stringsIn(layer, 'permissions', 'additionalDirectories'))
    .map(({ text, place }) => ({ path: disk.paths.resolve(folder, withHome(config, text)), place }));
}

/** Whether `path` lies in the launch folder or an added one. Those of the project's shared settings need trust. */
export async function isInWorkingFolders(
  config: ClaudeConfig,
  addedFolders: readonly string[],
  path: string,
): Promise<boolean> {
  const { disk, folder, layers } = config;
  if (disk.paths.contains(folder, path)) return true;
  const heeded = layers.filter(({ scope }) => scope !== 'project' || isTrusted(config));
  const added = [...addedFolders, ...accessFoldersIn(config, heeded).map((it) => it.path)];
  const realPaths = await Promise.all(added.map((it) => disk.realPathOf(it)));
  return [...added, ...realPaths].some((it) => disk.paths.contains(it, path));
}

/** Where the block is set. Any settings file can turn it on, and none can turn it off. */
export const outsideReadsBlockedAt = ({ layers }: ClaudeConfig): SettingPlace | undefined =>
  layers
    .map((layer) => topSetting([layer], 'permissions', 'blockReadsOutsideWorkingDirectories'))
    .findLast((setting) => setting?.value === true)?.place;

/** Tests the real path of a file that a link or an import leads to. */
export async function outsideReadsTest(config: ClaudeConfig, addedFolders: readonly string[]): Promise<PathTest> {
  const place = outsideReadsBlockedAt(config);
  if (!place) return () => undefined;
  const { disk, folder, layers } = config;
  // A repository cannot give itself access.
  const trusted = layers.filter(({ scope }) => scope !== 'project');
  const named = [folder, ...addedFolders, ...accessFoldersIn(config, trusted).map(({ path }) => path)];
  const inside = await Promise.all(named.map((path) => disk.locate(path)));
  return (path) =>
    inside.some(({ realPath }) => disk.paths.contains(realPath, path)) ? undefined : { kind: 'reads-blocked', place };
}
