import { DistinctNames } from '../../base/distinct-names';
import { paths } from '../lsp/launch-folders';

/** For a message or a title: the name of each file or folder, with a folder where two of `among` share a name. */
export function namesOf(files: readonly string[], among = files): string[] {
  const names = new DistinctNames(among.map((path) => paths.withSlashes(path)));
  return [...new Set(files)].map((path) => names.name(paths.withSlashes(path)));
}
