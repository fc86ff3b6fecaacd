// What each add-on's file declares.
import type { Phrase } from '../../../base/phrase';
import type { Item, Page } from '../../../model/add-on';
import type { Home, Setup } from './homes';

/** Memory of one sort on this disk. Its methods throw an `UnreadableStore` if it cannot be read. */
export interface Collection {
  readonly id: string;
  readonly title: string;
  /** When Claude sees one of its items. */
  readonly seen: string;
  page(offset: number, limit: number): Promise<Page>;
  item(id: string): Promise<Item | undefined>;
  holding(phrase: Phrase, most: number): Promise<Item[]>;
  /** The parts of it that could not be read, in sentences. */
  unread?(): Promise<readonly string[]>;
}

export interface Storage {
  readonly home: Home;
  readonly collections?: readonly Collection[];
  /** Its memory that is in no collection, in sentences. An add-on without collections has its `home` for that. */
  readonly elsewhere?: readonly string[];
}

export interface AddOnKind {
  readonly id: string;
  readonly name: string;
  /** Without the marketplace. */
  readonly pluginNames?: readonly string[];
  /** In a server's name, command line or address. */
  readonly serverSign: RegExp;
  /** In a hook's command line or address. */
  readonly hookSign?: RegExp;
  readonly injects?: string;
  storage(setup: Setup): Storage | Promise<Storage>;
}

export interface ItemList {
  readonly items: readonly Item[];
  readonly unread?: readonly string[];
}

export function listCollection(
  about: Pick<Collection, 'id' | 'title' | 'seen'>,
  load: () => Promise<ItemList>,
): Collection {
  return {
    ...about,
    async page(offset, limit) {
      const { items } = await load();
      return { items: items.slice(offset, offset + limit), total: items.length };
    },
    item: async (id) => (await load()).items.find((item) => item.id === id),
    holding: async (phrase, most) => (await load()).items.filter(({ text }) => phrase.isIn(text)).slice(0, most),
    unread: async () => (await load()).unread ?? [],
  };
}
