import { DistinctNames } from '../base/distinct-names';
import { platformOf } from '../base/platform';
import { Paths } from '../base/paths';

/** As this machine spells them. */
export const paths = new Paths(platformOf(process.platform));

/** For a message or a title: the name of each file or folder, with a folder where two of `among` share a name. */
export function namesOf(files: readonly string[], among = files): string[] {
  const names = new DistinctNames(among.map((path) => paths.withSlashes(path)));
  return [...new Set(files)].map((path) => names.name(paths.withSlashes(path)));
}
