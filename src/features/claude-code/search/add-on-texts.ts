import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { shortened } from '../../../base/display';
import type { Phrase } from '../../../base/phrase';
import { UnreadableStore } from '../../../base/unreadable-store';
import type { Item } from '../../../model/add-on';
import type { AddOnKind, Collection } from '../add-ons/add-on';
import { findAddOns } from '../add-ons/add-ons';
import type { Gathered, Searchable } from '../../../analysis/search/searchable';

function searchableOf(kind: AddOnKind, collection: Collection, item: Item): Searchable {
  const { id, title, text, path, source } = item;
  return {
    source: kind.id,
    path,
    name: `${kind.name}: ${shortened(title, 60)}`,
    text,
    seen: () => collection.seen,
    placeOf: (line) => ({ path, line: typeof source === 'number' ? source : line }),
    item: source === undefined ? { addOn: kind.id, collection: collection.id, id } : undefined,
  };
}

/** A database is too large to hand over whole, so this gives only the items with `phrase`, at most `most` from each collection. */
export async function addOnTexts(launch: ClaudeLaunch, phrase: Phrase, most: number): Promise<Gathered[]> {
  const gathered: Gathered[] = [];
  for (const { kind, isOn, home, collections, elsewhere = [] } of await findAddOns(launch)) {
    if (!isOn) continue;
    const problems = collections.length ? [...elsewhere] : [home.sentence];
    for (const collection of collections) {
      try {
        const items = await collection.holding(phrase, most);
        gathered.push({ texts: items.map((item) => searchableOf(kind, collection, item)) });
        problems.push(...((await collection.unread?.()) ?? []));
      } catch (error) {
        if (!(error instanceof UnreadableStore)) throw error;
        problems.push(error.message);
      }
    }
    gathered.push({ texts: [], problems: problems.map((problem) => `${kind.name}: ${problem}`) });
  }
  return gathered;
}
