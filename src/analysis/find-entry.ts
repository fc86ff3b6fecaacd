import { findAsync, uniqueBy } from '../base/collections';
import { Refusal } from '../base/refusal';
import type { Entry } from '../model/stack';
import { PathNames } from '../workspace/path-names';
import { pathFromLaunch, type Site, underRealFolder } from '../workspace/site';

type Named = Pick<Entry, 'path' | 'name'>;

const OWN_RULES_FOLDER = /^~\/[^/]+\/rules\//;

export const pathMeantBy = (site: Site, given: string): string => underRealFolder(site, pathFromLaunch(site, given));

/** The entry that is the file at `path`, under any of its names. */
export async function entryAt<Item extends Named>(
  { disk }: Site,
  entries: readonly Item[],
  path: string,
): Promise<Item | undefined> {
  const named = entries.find((entry) => disk.paths.same(entry.path, path));
  if (named) return named;
  const { realPath } = await disk.locate(path);
  const files = entries.filter((it) => disk.paths.isAbsolute(it.path));
  return findAsync(files, async (entry) => disk.paths.same((await disk.locate(entry.path)).realPath, realPath));
}

/** The one entry that a short name means: `api.md` or `api` for a rule, or the name of a skill. */
export function entryNamed<Item extends Named>(site: Site, entries: readonly Item[], given: string): Item | undefined {
  const { paths } = site.disk;
  const isMeant = ({ name, path }: Item): boolean =>
    [name, name.replace(OWN_RULES_FOLDER, ''), paths.name(path)].some((it) => it === given || it === `${given}.md`);
  const meant = uniqueBy(entries.filter(isMeant), ({ path }) => paths.key(path));
  if (meant.length <= 1) return meant[0];
  const names = new PathNames(site);
  throw new Refusal(
    `"${given}" names several files. Choose one: ${meant.map(({ path }) => names.path(path)).join(', ')}.`,
  );
}
