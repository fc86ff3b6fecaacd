import { getOrMake } from '../../base/collections';
import type { GitignoreList } from './gitignore-list';
import type { KnownMatches, LineClasses } from './line-classes';

/** Paths that every list treats alike. */
export interface PathClass<Item> {
  readonly id: number;
  /** The items with a line that matches. No other item can match these paths. */
  readonly items: ReadonlySet<Item>;
}

/** Groups paths into classes, so that each of many lists is tested once a class and not once a file. */
export class PathClasses<Item> {
  private readonly holders = new Map<string, Item[]>();
  private readonly pastLimits: readonly Item[];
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
    this.groupings = known.groupingsFor(base, items.map(listOf));
  }

  /** `folder` is relative to the base, and ends in a slash or is empty. */
  ofFile(folder: string, name: string): PathClass<Item> {
    let key = '';
    for (const grouping of this.groupings) key += `${grouping.ofFile(folder, name).id} `;
    return getOrMake(this.classes, key, () => {
      const items = new Set(this.pastLimits);
      for (const grouping of this.groupings)
        for (const line of grouping.ofFile(folder, name).lines) this.holders.get(line)?.forEach((it) => items.add(it));
      return { id: this.classes.size, items };
    });
  }
}
