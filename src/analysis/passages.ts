// Compares two sets of passages: which are the same, edited, lost or added.
import { groupBy } from '../base/collections';
import type { Passage } from '../formats/passages';

/** A passage, perhaps with more of the caller's own, such as its path. */
type Comparable = Pick<Passage, 'text' | 'headings'> & { readonly path?: string };

export interface Pair<Item> {
  readonly before: Item;
  readonly after: Item;
}

/** Each passage of either side is in exactly one list. Copies count: of two that become one, one is lost. */
export interface PassageChanges<Item> {
  /** With the same text, perhaps in another file or under other headings. */
  readonly same: readonly Pair<Item>[];
  readonly edited: readonly Pair<Item>[];
  readonly lost: readonly Item[];
  readonly added: readonly Item[];
}

/** An edited passage shares at least this part of its words with the old one. */
const LEAST_LIKENESS = 0.5;
/** Past so many words to compare, the remaining passages count as lost and added. */
const MOST_WORDS_COMPARED = 5_000_000;
/** Chinese and Japanese have no spaces, so each character is a word. */
const WORD = /[\u3040-\u9FFF]|(?:(?![\u3040-\u9FFF])[\p{L}\p{M}\p{N}])+/gu;

/** What has to be equal for two passages to be paired, the closest match first. */
const KEYS: readonly ((passage: Comparable) => string)[] = [
  ({ text, headings, path }) => [path, ...headings, text].join('\0'),
  ({ text, headings }) => `${headings.at(-1)}\0${text}`,
  ({ text, path }) => `${path}\0${text}`,
  ({ text }) => text,
];

export const wordsIn = (text: string): Set<string> => new Set(text.toLowerCase().match(WORD) ?? [text]);

/** From 0 to 1. */
function likeness(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const word of a) shared += Number(b.has(word));
  return (2 * shared) / (a.size + b.size);
}

/** As when an assistant's limit cut a passage off, and now lets all of it through. */
const goesOnIn = (before: Comparable, after: Comparable): boolean =>
  after.text.startsWith(before.text) && before.headings.join('\0') === after.headings.join('\0');

/** Takes the pairs out of `lost` and `added`. */
function takeSame<Item extends Comparable>(lost: Set<Item>, added: Set<Item>): Pair<Item>[] {
  const pairs: Pair<Item>[] = [];
  for (const keyOf of KEYS) {
    const waiting = groupBy([...added].reverse(), keyOf);
    for (const before of lost) {
      const after = waiting.get(keyOf(before))?.pop();
      if (!after) continue;
      pairs.push({ before, after });
      lost.delete(before);
      added.delete(after);
    }
  }
  return pairs;
}

/** Takes the pairs out of `lost` and `added`, the most alike first. */
function takeEdited<Item extends Comparable>(lost: Set<Item>, added: Set<Item>): Pair<Item>[] {
  const news = [...added].map((after) => ({ after, words: wordsIn(after.text) }));
  const candidates: (Pair<Item> & { score: number })[] = [];
  let compared = 0;
  for (const before of lost) {
    const oldWords = wordsIn(before.text);
    compared += oldWords.size * news.length;
    if (compared > MOST_WORDS_COMPARED) break;
    for (const { after, words } of news) {
      const score = likeness(oldWords, words);
      if (score >= LEAST_LIKENESS || goesOnIn(before, after)) candidates.push({ before, after, score });
    }
  }
  const pairs: Pair<Item>[] = [];
  for (const { before, after } of candidates.sort((a, b) => b.score - a.score)) {
    if (!lost.has(before) || !added.has(after)) continue;
    pairs.push({ before, after });
    lost.delete(before);
    added.delete(after);
  }
  return pairs;
}

export function comparePassages<Item extends Comparable>(
  before: readonly Item[],
  after: readonly Item[],
): PassageChanges<Item> {
  const lost = new Set(before);
  const added = new Set(after);
  const same = takeSame(lost, added);
  const edited = takeEdited(lost, added);
  return { same, edited, lost: [...lost], added: [...added] };
}
