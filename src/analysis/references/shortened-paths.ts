// People shorten paths: `utils/dates.ts` may well mean `src/utils/dates.ts`.
import { memoize } from '../../base/cache';
import { getOrMake } from '../../base/collections';
import { folderOfName, leafOfName } from '../../base/paths';
import type { Tracked } from '../../workspace/git/tracked';

const lastPartOf = (name: string): string => leafOfName(name).toLowerCase();

/** Files, and the folders above them, by the end of their names. */
export class PathEndings {
  private readonly byLastPart = new Map<string, Set<string>>();

  constructor(files: readonly string[]) {
    for (const file of files) {
      for (let name = file; name; name = folderOfName(name)) {
        const names = getOrMake(this.byLastPart, lastPartOf(name), () => new Set());
        if (names.has(name)) break;
        names.add(name);
      }
    }
  }

  has(name: string): boolean {
    return !!this.byLastPart.get(lastPartOf(name))?.has(name);
  }

  hasName(name: string): boolean {
    return this.byLastPart.has(lastPartOf(name));
  }

  endingIn(path: string): string[] {
    const ending = `/${path.replace(/^\.?\/|\/$/g, '')}`;
    return [...(this.byLastPart.get(lastPartOf(ending)) ?? [])].filter((name) => `/${name}`.endsWith(ending));
  }

  /** The name that differs from `name` in letter case alone. */
  inOtherCase(name: string): string | undefined {
    const isSpeltOtherwise = (it: string): boolean => it !== name && it.toLowerCase() === name.toLowerCase();
    return [...(this.byLastPart.get(lastPartOf(name)) ?? [])].find(isSpeltOtherwise);
  }
}

export const trackedEndings = memoize(({ entries }: Tracked) => new PathEndings(entries.map(({ name }) => name)));

export const formerEndings = memoize((removed: readonly string[]) => new PathEndings(removed));

/** As `core/money.ts` does for `core/src/money.ts`. */
export function skipsFolders(tracked: Tracked, path: string): boolean {
  const parts = path.split('/').filter((part) => !/^\.*$/.test(part));
  const holdsAll = (name: string): boolean => parts.every((part) => name.split('/').includes(part));
  return trackedEndings(tracked)
    .endingIn(parts.at(-1) ?? '')
    .some(holdsAll);
}

export const endsTrackedPath = (tracked: Tracked, path: string): boolean =>
  trackedEndings(tracked).endingIn(path).length > 0;
