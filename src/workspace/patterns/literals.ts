import { getOrMake } from '../../base/collections';

const KEY_LENGTH = 4;
const KEY_BITS = 7;
const KEY_MASK = 2 ** (KEY_LENGTH * KEY_BITS) - 1;
const PLAIN_RUN = /[\w./@~-]+/g;

/**
 * The line up to its first escape or unusual `[…]`. After those, the written characters may not be the matched ones.
 */
const certainStartOf = (line: string): string =>
  line.includes('\\\\') ? '' : line.replace(/\[!?[\w.-]+\]/g, '?').replace(/[[\\][^]*/, '');

/**
 * The lower-case texts that every matching path contains, in order: `src` and `.ts` are in each match of `src/*.ts`.
 */
export function literalsOf(line: string): string[] {
  const certain = line.includes('[') || line.includes('\\') ? certainStartOf(line) : line;
  return (
    certain
      .replace(/^!?\uFEFF?\/|\*\*\//g, '*')
      .toLowerCase()
      .match(PLAIN_RUN) ?? []
  );
}

/** The lower-case text that every match ends in, but for a folder's slash: `.ts` for `src/*.ts`. Empty if unsure. */
export function endingOf(line: string, literals: readonly string[]): string {
  const last = literals.at(-1) ?? '';
  const isCertain = !/[[\\]|\*\/$/.test(line) && line.toLowerCase().endsWith(last);
  return isCertain ? last : '';
}

export const hasEnding = (lowerCasePath: string, ending: string): boolean =>
  lowerCasePath.endsWith(ending) ||
  (lowerCasePath.endsWith('/') && lowerCasePath.endsWith(ending, lowerCasePath.length - 1));

/** A quick test before the real one: most patterns fail it, and are then never compiled or run. */
export function holdsInOrder(lowerCasePath: string, literals: readonly string[]): boolean {
  let at = 0;
  for (const literal of literals) {
    at = lowerCasePath.indexOf(literal, at);
    if (at < 0) return false;
    at += literal.length;
  }
  return true;
}

/** A number for each run of four characters in `text`. */
export function keysOf(text: string): number[] {
  const keys: number[] = [];
  let key = 0;
  for (let at = 0; at < text.length; at++) {
    key = ((key << KEY_BITS) | (text.charCodeAt(at) % 2 ** KEY_BITS)) & KEY_MASK;
    if (at >= KEY_LENGTH - 1) keys.push(key);
  }
  return keys;
}

export interface Needy {
  readonly literals: readonly string[];
}

/** An index of patterns by their rarest four literal characters, so that a path is tested against only a few. */
export class LiteralIndex<Item extends Needy> {
  private readonly filed = new Map<number, Item[]>();
  private readonly unfiled: Item[] = [];

  constructor(items: readonly Item[]) {
    const uses = new Map<number, number>();
    const usesOf = (key: number): number => uses.get(key) ?? 0;
    for (const { literals } of items) for (const key of literals.flatMap(keysOf)) uses.set(key, usesOf(key) + 1);
    for (const item of items) {
      const keys = item.literals.flatMap(keysOf);
      const rarest = keys.length ? keys.reduce((best, key) => (usesOf(key) < usesOf(best) ? key : best)) : undefined;
      (rarest === undefined ? this.unfiled : getOrMake(this.filed, rarest, () => [])).push(item);
    }
  }

  /** The items whose literals the path holds, in no order. */
  candidates(lowerCasePath: string): Item[] {
    const found = this.unfiled.filter(({ literals }) => holdsInOrder(lowerCasePath, literals));
    const seen: Item[][] = [];
    for (const key of keysOf(lowerCasePath)) {
      const items = this.filed.get(key);
      if (!items || seen.includes(items)) continue;
      seen.push(items);
      for (const item of items) if (holdsInOrder(lowerCasePath, item.literals)) found.push(item);
    }
    return found;
  }
}
