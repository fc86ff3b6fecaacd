// A folder or a bare name that left git may live on: a script writes it, or a setting lists it.
import { memoize } from '../../base/cache';
import { escapeRegExp } from '../../base/text';
import { type Tracked, trackedFiles } from '../../workspace/git/tracked';
import type { Site } from '../../workspace/site';
import { TEXT } from '../../workspace/text-reader';

const SCRIPT_OR_SETTING =
  /(^|\/)((scripts|\.github\/workflows)\/[^/]+\.(ya?ml|sh|py|[cm]?[jt]s)|Makefile|package\.json|[^/]+\.config\.\w+)$/;

/** The nearest to the top are read. */
const MAX_FILES = 100;

const depthOf = (name: string): number => name.split('/').length;

const scriptsAndSettings = memoize((tracked: Tracked): string[] =>
  tracked.entries
    .filter(({ name }) => SCRIPT_OR_SETTING.test(name))
    .sort((a, b) => depthOf(a.name) - depthOf(b.name))
    .slice(0, MAX_FILES)
    .map((entry) => tracked.pathOf(entry)),
);

/** Whether one of the project's scripts, workflows or settings still has this path. */
export async function isKnownToTools(site: Site, path: string): Promise<boolean> {
  const mention = new RegExp(`(?<![\\w-]|\\w/)${escapeRegExp(path.replace(/^\.\//, ''))}(?<!\\w(?=[\\w-]))`);
  for (const file of scriptsAndSettings(await trackedFiles(site))) {
    const text = (await site.disk.read(file, TEXT)).value;
    if (text && mention.test(text.source)) return true;
  }
  return false;
}
