import type { Paths } from '../../base/paths';
import { IMPORTABLE_EXTENSIONS } from './names';
import type { ClaudeConfig } from './settings/configuration';

export function isImportable(paths: Paths, path: string): boolean {
  const extension = paths.extension(path);
  return !extension || IMPORTABLE_EXTENSIONS.has(extension);
}

/** `folder` is the real folder of the importing file. */
export function importTarget({ disk: { paths }, home }: ClaudeConfig, folder: string, path: string): string {
  if (path.startsWith('~/')) return paths.resolve(home, `./${path.slice(2)}`);
  return paths.resolve(folder, paths.fromPosixForm(path));
}
