// Notes that say, word for word, what another file says. What only means the same is not ours to tell.
import type { MemoryStore, Note } from '../../../assistants/claude-code/memory/store';
import { getOrMake, groupBy, sum, uniqueBy } from '../../../base/collections';
import { withoutBom } from '../../../base/text';
import { findFrontMatter } from '../../../formats/front-matter';
import { parsePassages } from '../../../formats/passages';
import type { StoredNote } from './notes';

const bodyOf = ({ source = '' }: Note): string =>
  withoutBom(source.slice(findFrontMatter(source)?.bodyStart))
    .replace(/\s+/g, ' ')
    .trim();

/** By a note's path: the notes with the same body, one from each store. The note itself is the first. */
export function groupCopies<Store extends MemoryStore>(stores: readonly Store[]): Map<string, StoredNote<Store>[]> {
  const all = stores.flatMap((store) => store.notes.filter(({ isLink }) => !isLink).map((note) => ({ store, note })));
  const groups = groupBy(all, ({ note }) => bodyOf(note));
  groups.delete('');
  const storeOf = ({ store }: StoredNote): MemoryStore => store;
  const copies = new Map<string, StoredNote<Store>[]>();
  for (const group of groups.values())
    for (const copy of group) copies.set(copy.note.path, uniqueBy([copy, ...group], storeOf));
  return copies;
}

export const findCopies = <Store extends MemoryStore>(stores: readonly Store[], path: string): StoredNote<Store>[] =>
  groupCopies(stores).get(path) ?? [];

export interface Text {
  readonly path: string;
  readonly source: string;
}

interface Sentence {
  readonly text: string;
  /** The same whatever its case and emphasis. */
  readonly key: string;
  readonly line: number;
}

export interface Repeat<File extends Text> {
  readonly file: File;
  readonly line: number;
  /** The first sentence that both have. */
  readonly sentence: string;
  readonly isWhole: boolean;
}

/** A shorter sentence, such as "Ask first.", may be about anything. */
const SHORTEST_SENTENCE = 20;

function splitSentences(source: string): Sentence[] {
  return (parsePassages(source) ?? []).flatMap(({ kind, text, line }) =>
    (kind === 'code' ? [text] : text.split(/(?<=[.!?])\s+|(?<=。)(?!$)/)).map((sentence) => ({
      text: sentence,
      key: sentence
        .normalize('NFC')
        .toLowerCase()
        .replace(/[`*]|[.!。]$/g, ''),
      line,
    })),
  );
}

/** Finds a file that has a note's first sentence, which is its fact, or else half of its text. The earliest file wins. */
export function repeatFinder<File extends Text>(files: readonly File[]): (note: Text) => Repeat<File> | undefined {
  const linesBySentence = new Map<string, Map<File, number>>();
  for (const file of files) {
    for (const { key, line } of splitSentences(file.source).toReversed()) {
      if (key.length >= SHORTEST_SENTENCE) getOrMake(linesBySentence, key, () => new Map()).set(file, line);
    }
  }
  const size = (sentences: readonly Sentence[]): number => sum(sentences, ({ key }) => key.length);
  return ({ path, source }) => {
    const sentences = splitSentences(source);
    const holders = new Set(sentences.flatMap(({ key }) => [...(linesBySentence.get(key)?.keys() ?? [])]));
    for (const file of files.filter((it) => holders.has(it) && it.path !== path)) {
      const shared = sentences.filter(({ key }) => linesBySentence.get(key)?.has(file));
      const [first] = shared;
      if (!first || (first !== sentences[0] && 2 * size(shared) < size(sentences))) continue;
      const line = linesBySentence.get(first.key)?.get(file) ?? 1;
      return { file, line, sentence: first.text, isWhole: shared.length === sentences.length };
    }
    return undefined;
  };
}
