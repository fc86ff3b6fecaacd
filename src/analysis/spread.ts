import { groupBy, sum } from '../base/collections';
import type { Spread } from '../model/diff';
import { parentOf } from '../workspace/project-folders';

export interface FolderCount {
  /** Ends in a slash. The launch folder is `./`. */
  readonly folder: string;
  readonly files: number;
}

function commonFolder(a: string, b: string): string {
  let common = a;
  while (!b.startsWith(common)) common = parentOf(common);
  return common;
}

/** Names one folder for each top-level folder: `app/views/a/`, `app/views/b/` and `test/` give `app/views/` and `test/`. */
export function spreadOver(counts: readonly FolderCount[]): Spread {
  const all = counts.map(({ folder }) => folder);
  const byTop = groupBy(all, (folder) => folder.slice(0, folder.indexOf('/')));
  const folders = byTop.has('.') ? ['./'] : [...byTop.values()].map((below) => below.reduce(commonFolder));
  return { files: sum(counts, ({ files }) => files), folders };
}
