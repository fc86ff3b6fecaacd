// Bare names in a list whose heading or item names their folder: "### Jobs (`src/jobs/`)", then "- `mail.py`".
import { groupBy } from '../../base/collections';
import type { Reference } from '../../formats/references';
import type { Tracked } from '../../workspace/git/tracked';
import { isEntry } from './neighbours';
import type { ReferringFile } from './referring-files';
import { endsTrackedPath, trackedEndings } from './shortened-paths';

const FOLDER = /(?<![^\s`(*])\.?\w[\w./-]{0,200}\/(?![^\s`)*:])/g;

const LIST_REACH = 4000;

/** How deep a line lies in a list or a table. Any other line lies above them all. */
const depthOf = (line: string): number => /^\s*(?=[-*+] |\d+\. |\|)/.exec(line)?.[0].length ?? -1;

/** The one folder that the item, the heading or the words above its list name. */
export function listedFolderOf(file: ReferringFile, reference: Reference): string | undefined {
  const { kind, path, span } = reference;
  const { start, end } = span;
  const isMarked = kind === 'code' || (kind === 'prose' && file.text.source.endsWith('- **', start));
  if (!isMarked || !/^\w[^/]*\/?$/.test(path) || !isEntry(file, reference)) return undefined;
  // A link or a glob says itself where it starts.
  if (kind === 'code' && /^(`\]\(|\*)/.test(file.text.source.slice(end, end + 3))) return undefined;
  const above = file.text.source.slice(Math.max(0, start - LIST_REACH), start).split('\n');
  const depth = depthOf(above.pop() ?? '');
  const folders = above.findLast((line) => line.trim() && depthOf(line) < depth)?.match(FOLDER);
  return folders?.length === 1 ? folders[0] : undefined;
}

/** Gives each such name its folder, as a line of a tree has one, unless most of the list lies elsewhere. */
export function withListedFolders(tracked: Tracked, file: ReferringFile, all: readonly Reference[]): Reference[] {
  return [...groupBy(all, (it) => listedFolderOf(file, it))].flatMap(([under, names]) => {
    if (!under || !endsTrackedPath(tracked, under)) return names;
    const placesOf = ({ path }: Reference): string[] => trackedEndings(tracked).endingIn(path);
    const isBelow = (it: Reference): boolean => placesOf(it).some((name) => `/${name}`.includes(`/${under}`));
    const others = new Set(names.filter((it) => !isBelow(it)));
    const elsewhere = [...others].filter((it) => placesOf(it).length > 0);
    if (elsewhere.length > names.length - others.size) return names;
    return names.map((it) => (others.has(it) ? { ...it, under } : it));
  });
}
