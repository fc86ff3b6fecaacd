import { getOrMake } from '../../base/collections';
import type { GitignoreList, Rule, Verdict } from './gitignore-list';
import { LiteralIndex } from './literals';

interface Line {
  readonly id: number;
  /** One of the lists that hold it. */
  readonly list: GitignoreList<unknown>;
  readonly rule: Rule<unknown>;
  readonly literals: readonly string[];
}

/** Paths whose folders and names match the same lines, such as `src/a.ts` and `src/b.ts`. */
export interface LineClass {
  readonly id: number;
  /** The lines that match the path or a folder above it. */
  readonly lines: readonly string[];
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
    return getOrMake(files, name, () => this.step(own, folder + name, 'file'));
  }

  private folderAt(folder: string): Folder {
    return getOrMake(this.folders, folder, () => {
      const parent = folder.slice(0, folder.lastIndexOf('/', folder.length - 2) + 1);
      return { own: this.step(this.folderAt(parent).own, folder, 'folder'), files: new Map() };
    });
  }

  private step(from: LineClass, path: string, kind: 'file' | 'folder'): LineClass {
    const lowerCase = path.toLowerCase();
    const met = this.index.candidates(lowerCase).filter(({ list, rule }) => list.matchOf(rule, path, lowerCase));
    if (!met.length) return from;
    const ids = met.map(({ id }) => id).sort((a, b) => a - b);
    return getOrMake(from.following, `${kind} ${ids.join()}`, () =>
      this.newClass([...from.lines, ...met.map(({ rule }) => rule.text)]),
    );
  }

  private newClass(lines: readonly string[]): LineClass {
    return { id: this.classCount++, lines, following: new Map() };
  }
}

/** What patterns have matched so far. It depends on no file, so launches that are much alike can share it. */
export class KnownMatches {
  private readonly groupings = new Map<string, LineClasses[]>();
  private readonly verdicts = new Map<GitignoreList<unknown>, Map<string, Verdict<unknown>>>();

  /**
   * Groupings for lists that start at `base`. One of them holds all lines of each list, since a verdict depends on
   * which of its lines a path meets first.
   */
  groupingsFor(base: string, lists: readonly GitignoreList<unknown>[]): LineClasses[] {
    const known = getOrMake(this.groupings, base, () => []);
    const holderOf = (list: GitignoreList<unknown>): LineClasses | undefined => known.find((it) => it.holds(list));
    const unknown = lists.filter((list) => !holderOf(list));
    if (unknown.length) known.push(new LineClasses(unknown));
    return [...new Set(lists.flatMap((list) => holderOf(list) ?? []))];
  }

  decide<Owner>(list: GitignoreList<Owner>, file: string): Verdict<Owner> {
    const byFile = getOrMake(this.verdicts, list, () => new Map());
    return getOrMake(byFile, file, () => list.decide(file)) as Verdict<Owner>;
  }
}
