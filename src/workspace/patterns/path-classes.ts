import { getOrMake } from '../../base/collections';
import type { GitignoreList, Verdict } from './gitignore-list';
import { type KnownMatches, type LineClasses, verdictOf } from './line-classes';

/** Paths that every list treats alike. */
export interface PathClass<Item> {
  readonly id: number;
  /** The items with a line that matches. No other item can match these paths. */
  readonly items: ReadonlySet<Item>;
  /** For the list of one of the items. */
  decide<Owner>(list: GitignoreList<Owner>): Verdict<Owner>;
}

/** Groups paths into classes, so that each of many lists is tested once a class and not once a file. */
export class PathClasses<Item> {
  private readonly holders = new Map<string, Item[]>();
  private readonly pastLimits: readonly Item[];
  private readonly groupingOf: ReadonlyMap<GitignoreList<unknown>, LineClasses>;
  private readonly groupings: readonly LineClasses[];
  private readonly classes = new Map<string, PathClass<Item>>();

  /** `base` is the folder that the lists start at. */
  constructor(
    items: readonly Item[],
    listOf: (item: Item) => GitignoreList<unknown>,
    base: string,
    known: KnownMatches,
  ) {
    for (const item of items)
      for (const { text } of listOf(item).rules) getOrMake(this.holders, text, () => []).push(item);
    this.pastLimits = items.filter((item) => listOf(item).isPastLimits);
    this.groupingOf = known.groupingsFor(base, items.map(listOf));
    this.groupings = [...new Set(this.groupingOf.values())];
  }

  /** `folder` is relative to the base, and ends in a slash or is empty. */
  ofFile(folder: string, name: string): PathClass<Item> {
    let key = '';
    for (const grouping of this.groupings) key += `${grouping.ofFile(folder, name).id} `;
    return getOrMake(this.classes, key, () => this.newClass(folder, name));
  }

  private newClass(folder: string, name: string): PathClass<Item> {
    const lineClasses = new Map(this.groupings.map((grouping) => [grouping, grouping.ofFile(folder, name)]));
    const items = new Set(this.pastLimits);
    for (const { names } of lineClasses.values())
      for (const { lines } of names)
        for (const line of lines.keys()) this.holders.get(line)?.forEach((item) => items.add(item));
    const decide = <Owner>(list: GitignoreList<Owner>): Verdict<Owner> => {
      const grouping = this.groupingOf.get(list);
      const lineClass = grouping && lineClasses.get(grouping);
      return lineClass && verdictOf(list, lineClass);
    };
    return { id: this.classes.size, items, decide };
  }
}
