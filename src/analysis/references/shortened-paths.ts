import { memoize } from '../../base/cache';
import { getOrMake } from '../../base/collections';
import type { Tracked } from '../../workspace/git/tracked';

const indexByLastPart = memoize(({ entries }: Tracked): Map<string, Set<string>> => {
  const index = new Map<string, Set<string>>();
  for (const entry of entries) {
    for (let name = entry.name; name; name = name.slice(0, Math.max(0, name.lastIndexOf('/')))) {
      const names = getOrMake(index, name.slice(name.lastIndexOf('/') + 1), () => new Set());
      if (names.has(name)) break;
      names.add(name);
    }
  }
  return index;
});

/** People shorten paths: `utils/dates.ts` may well mean `src/utils/dates.ts`. */
export function endsTrackedPath(tracked: Tracked, path: string): boolean {
  const ending = `/${path.replace(/^\.?\/|\/$/g, '')}`;
  const names = indexByLastPart(tracked).get(ending.slice(ending.lastIndexOf('/') + 1)) ?? [];
  return [...names].some((name) => `/${name}`.endsWith(ending));
}
