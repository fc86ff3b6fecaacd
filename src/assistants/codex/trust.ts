import type { Paths } from '../../base/paths';
import { type Layer, namesUnder, type Setting, topSetting } from './layers';

/** Those that may have a trust level, the deciding one first. */
type Folders = readonly (string | undefined)[];

/** Codex compares `[projects]` keys as text, so a trailing slash or a path through a symbolic link does not match. */
function projectKeys(paths: Paths, layers: readonly Layer[], folders: Folders): string[] {
  const spelling = (path: string): string =>
    paths.platform === 'win32' ? path.replace(/^\\\\\?\\/, '').toLowerCase() : path;
  const written = namesUnder(layers, 'projects');
  return folders.flatMap((folder) => written.filter((key) => folder && spelling(key) === spelling(folder)));
}

const levelOf = (layers: readonly Layer[], key: string): Setting | undefined =>
  topSetting(layers, 'projects', key, 'trust_level');

/** Whether a `.codex/config.toml` counts. The first of `folders` that has a trust level decides. */
export function trustsConfig(paths: Paths, layers: readonly Layer[], folders: Folders): boolean {
  const levels = projectKeys(paths, layers, folders).flatMap((key) => levelOf(layers, key) ?? []);
  return levels[0]?.value === 'trusted';
}

/** The setting that keeps the project's files out. The first of `folders` with an entry decides, even an empty one. */
export function distrustOf(paths: Paths, layers: readonly Layer[], folders: Folders): Setting | undefined {
  const [key] = projectKeys(paths, layers, folders);
  const level = key === undefined ? undefined : levelOf(layers, key);
  return level?.value === 'untrusted' ? level : undefined;
}
