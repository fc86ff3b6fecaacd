import { getOrMake } from '../../base/collections';
import type { GitignoreList, Rule } from './gitignore-list';
import { LiteralIndex } from './literals';
import type { Match } from './matcher';

interface Line {
  readonly id: number;
  /** One of the lists that hold it. */
  readonly list: GitignoreList<unknown>;
  readonly rule: Rule<unknown>;
  readonly literals: readonly string[];
}

/** The lines that one name of a path matches, by their text. */
type NameMatches = ReadonlyMap<string, Match>;

/** Paths whose folders and names match the same lines, such as `src/a.ts` and `src/b.ts`. */
export interface LineClass {
  readonly id: number;
  /** From the top folder down, without the names that match nothing. */
  readonly names: readonly NameMatches[];
  /** The classes one name deeper, keyed by the lines which that name matches. */
  readonly following: Map<string, LineClass>;
}

interface Folder {
  readonly own: LineClass;
  readonly files: Map<string, LineClass>;
}

/** Groups paths by the lines that they match. Each path is matched once, whoever asks. */
export class LineClasses {
  private readonly lines = new Map<string, Line>();
  private readonly index: LiteralIndex<Line>;
  private readonly folders = new Map<string, Folder>();
  private classCount = 0;

  constructor(lists: readonly GitignoreList<unknown>[]) {
    for (const list of lists)
      for (const rule of list.rules)
        getOrMake(this.lines, rule.text, () => ({ id: this.lines.size, list, rule, literals: rule.literals }));
    this.index = new LiteralIndex([...this.lines.values()]);
    this.folders.set('', { own: this.newClass([]), files: new Map() });
  }

  holds({ rules }: GitignoreList<unknown>): boolean {
    return rules.every(({ text }) => this.lines.has(text));
  }

  /** `folder` is relative, and ends in a slash or is empty. */
  ofFile(folder: string, name: string): LineClass {
    const { own, files } = this.folderAt(folder);
    return getOrMake(files, name, () => this.step(own, folder + name));
  }

  private folderAt(folder: string): Folder {
    return getOrMake(this.folders, folder, () => {
      const parent = folder.slice(0, folder.lastIndexOf('/', folder.length - 2) + 1);
      return { own: this.step(this.folderAt(parent).own, folder), files: new Map() };
    });
  }

  private step(from: LineClass, path: string): LineClass {
    const lowerCase = path.toLowerCase();
    const lines = new Map<string, Match>();
    let key = '';
    for (const { id, list, rule } of this.index.candidates(lowerCase).sort((a, b) => a.id - b.id)) {
      const match = list.matchOf(rule, path, lowerCase);
      if (!match) continue;
      lines.set(rule.text, match);
      key += ` ${id} ${match}`;
    }
    return lines.size ? getOrMake(from.following, key, () => this.newClass([...from.names, lines])) : from;
  }

  private newClass(names: readonly NameMatches[]): LineClass {
    return { id: this.classCount++, names, following: new Map() };
  }
}

/** What patterns have matched so far. It depends on no file, so launches that are much alike can share it. */
export class KnownMatches {
  private readonly groupings = new Map<string, LineClasses[]>();

  /**
   * Gives the grouping for each of the lists, which start at `base`. It holds all lines of that list, since a verdict
   * depends on which of them a path meets first.
   */
  groupingsFor(base: string, lists: readonly GitignoreList<unknown>[]): (list: GitignoreList<unknown>) => LineClasses {
    const known = getOrMake(this.groupings, base, () => []);
    const holderOf = (list: GitignoreList<unknown>): LineClasses | undefined => known.find((it) => it.holds(list));
    const unknown = lists.filter((list) => !holderOf(list));
    const added = new LineClasses(unknown);
    if (unknown.length) known.push(added);
    return (list) => holderOf(list) ?? added;
  }
}
