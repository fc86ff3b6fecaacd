import { getOrMake, groupBy } from '../../base/collections';
import type { GitignoreList, Rule } from './gitignore-list';
import type { KnownMatches, LineClass, LineClasses } from './line-classes';

/** An item whose list matches, with the line that decides, or one whose list is past our limits. */
export interface ItemMatch<Item, Owner> {
  readonly item: Item;
  readonly verdict: Rule<Owner> | 'undetermined';
}

/** Paths that every list treats alike. */
export interface PathClass<Item, Owner = unknown> {
  readonly id: number;
  readonly matches: readonly ItemMatch<Item, Owner>[];
}

/** By the text of a line, the items that hold it. */
type Holders<Item, Owner> = ReadonlyMap<string, readonly { readonly item: Item; readonly rule: Rule<Owner> }[]>;

/** As `GitignoreList.decide` has it: at each name the last line counts, and the first name that is not taken back. */
function findMatches<Item, Owner>({ names }: LineClass, holders: Holders<Item, Owner>): ItemMatch<Item, Owner>[] {
  const matches = new Map<Item, ItemMatch<Item, Owner>>();
  for (const lines of names) {
    const lastRules = new Map<Item, Rule<Owner>>();
    for (const text of lines.keys())
      for (const { item, rule } of holders.get(text) ?? [])
        if (rule.position > (lastRules.get(item)?.position ?? -1)) lastRules.set(item, rule);
    for (const [item, rule] of lastRules) {
      const verdict = lines.get(rule.text) === 'undetermined' ? 'undetermined' : rule;
      if (!matches.has(item) && (verdict === 'undetermined' || !rule.negative)) matches.set(item, { item, verdict });
    }
  }
  return [...matches.values()];
}

/** Groups paths into classes, so that each of many lists is decided once a class and not once a file. */
export class PathClasses<Item, Owner = unknown> {
  private readonly pastLimits: readonly ItemMatch<Item, Owner>[];
  private readonly groupings: readonly { readonly lines: LineClasses; readonly holders: Holders<Item, Owner> }[];
  private readonly classes = new Map<string, PathClass<Item, Owner>>();

  /** `base` is the folder that the lists start at. */
  constructor(items: readonly Item[], listOf: (item: Item) => GitignoreList<Owner>, base: string, known: KnownMatches) {
    const groupingOf = known.groupingsFor(base, items.map(listOf));
    this.pastLimits = items.filter((it) => listOf(it).isPastLimits).map((item) => ({ item, verdict: 'undetermined' }));
    this.groupings = [...groupBy(items, (item) => groupingOf(listOf(item)))].map(([lines, ofGrouping]) => {
      const holders = ofGrouping.flatMap((item) => listOf(item).rules.map((rule) => ({ item, rule })));
      return { lines, holders: groupBy(holders, ({ rule }) => rule.text) };
    });
  }

  /** `folder` is relative to the base, and ends in a slash or is empty. */
  ofFile(folder: string, name: string): PathClass<Item, Owner> {
    let key = '';
    for (const { lines } of this.groupings) key += `${lines.ofFile(folder, name).id} `;
    return getOrMake(this.classes, key, () => {
      const matches = this.groupings.map(({ lines, holders }) => findMatches(lines.ofFile(folder, name), holders));
      return { id: this.classes.size, matches: this.pastLimits.concat(...matches) };
    });
  }
}
