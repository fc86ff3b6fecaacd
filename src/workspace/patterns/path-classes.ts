import { getOrMake } from '../../base/collections';
import { GitignoreList } from './gitignore-list';
import { LiteralIndex } from './literals';

/** One distinct line, with every item whose list holds it. */
interface SharedLine<Item> {
  readonly id: number;
  readonly alone: GitignoreList<undefined>;
  readonly literals: readonly string[];
  readonly items: Item[];
}

/**
 * Paths whose folders and names match the same lines, such as `src/a.ts` and `src/b.ts`. Every list treats them alike.
 */
export interface PathClass<Item> {
  readonly id: number;
  /** The items with a line that matches. No other item can match these paths. */
  readonly items: ReadonlySet<Item>;
  /** The classes one name deeper, keyed by the lines which that name matches. */
  readonly following: Map<string, PathClass<Item>>;
}

/** Groups paths into classes, so that each of many lists is tested once a class and not once a file. */
export class PathClasses<Item> {
  private readonly index: LiteralIndex<SharedLine<Item>>;
  private readonly folders = new Map<string, PathClass<Item>>();
  private classCount = 0;

  constructor(items: readonly Item[], listOf: (item: Item) => GitignoreList<unknown>) {
    const lines = new Map<string, SharedLine<Item>>();
    for (const item of items) {
      for (const { text, literals } of listOf(item).rules) {
        const alone = (): GitignoreList<undefined> => new GitignoreList([{ text, owner: undefined }]);
        getOrMake(lines, text, () => ({ id: lines.size, alone: alone(), literals, items: [] })).items.push(item);
      }
    }
    this.index = new LiteralIndex([...lines.values()]);
    this.folders.set('', this.newClass(items.filter((item) => listOf(item).isPastLimits)));
  }

  /** `folder` is relative to the base, and ends in a slash or is empty. */
  ofFile(folder: string, name: string): PathClass<Item> {
    return this.step(this.ofFolder(folder), folder + name, 'file');
  }

  private ofFolder(folder: string): PathClass<Item> {
    return getOrMake(this.folders, folder, () => {
      const parent = folder.slice(0, folder.lastIndexOf('/', folder.length - 2) + 1);
      return this.step(this.ofFolder(parent), folder, 'folder');
    });
  }

  private step(from: PathClass<Item>, path: string, kind: 'file' | 'folder'): PathClass<Item> {
    const lowerCase = path.toLowerCase();
    const met = this.index.candidates(lowerCase).filter(({ alone }) => alone.decideEntry(path, lowerCase));
    if (!met.length) return from;
    const ids = met.map(({ id }) => id).sort((a, b) => a - b);
    return getOrMake(from.following, `${kind} ${ids.join()}`, () =>
      this.newClass([...from.items, ...met.flatMap(({ items }) => items)]),
    );
  }

  private newClass(items: readonly Item[]): PathClass<Item> {
    return { id: this.classCount++, items: new Set(items), following: new Map() };
  }
}
