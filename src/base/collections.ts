interface Store<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** The value stored under `key`, made on first use. */
export function getOrMake<Key, Value>(store: Store<Key, Value>, key: Key, make: () => NoInfer<Value>): Value {
  let value = store.get(key);
  if (value === undefined) store.set(key, (value = make()));
  return value;
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) getOrMake(groups, keyOf(item), () => []).push(item);
  return groups as Map<Key, [Item, ...Item[]]>;
}

/** The first item of each key, in order. */
export function uniqueBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[] {
  const firsts = new Map<unknown, Item>();
  for (const item of items) {
    const key = keyOf(item);
    if (!firsts.has(key)) firsts.set(key, item);
  }
  return [...firsts.values()];
}

/** Like `flatMap`. Here and below, each item is awaited before the next one starts. */
export async function flatMapAsync<Item, Result>(
  items: Iterable<Item>,
  map: (item: Item) => readonly Result[] | Promise<readonly Result[]>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const item of items) for (const result of await map(item)) results.push(result);
  return results;
}

export const mapAsync = <Item, Result>(
  items: Iterable<Item>,
  map: (item: Item) => Promise<Result>,
): Promise<Result[]> => flatMapAsync(items, async (item) => [await map(item)]);

export const filterAsync = <Item>(items: Iterable<Item>, test: (item: Item) => unknown): Promise<Item[]> =>
  flatMapAsync(items, async (item) => ((await test(item)) ? [item] : []));

export async function findAsync<Item>(items: Iterable<Item>, test: (item: Item) => unknown): Promise<Item | undefined> {
  for (const item of items) if (await test(item)) return item;
  return undefined;
}

export const sum = <Item>(items: readonly Item[], valueOf: (item: Item) => number): number =>
  items.reduce((total, item) => total + valueOf(item), 0);

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Parsed JSON or YAML as an object. Any other value gives an empty one. */
export const asRecord = (value: unknown): Record<string, unknown> => (isRecord(value) ? value : {});

/** Follows `keys` into parsed JSON or YAML. */
export const valueAt = (value: unknown, ...keys: string[]): unknown =>
  keys.reduce((inner, key) => (isRecord(inner) && Object.hasOwn(inner, key) ? inner[key] : undefined), value);
