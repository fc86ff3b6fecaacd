import type { Pacer } from '../../base/pacer';
import type { Phrase } from '../../base/phrase';
import type { Hit, SearchResult } from '../../model/search';
import type { Disk } from '../../workspace/disk';
import { maskText } from '../masking';
import { type Gathered, type Searchable } from './searchable';

interface Query {
  readonly disk: Disk;
  readonly phrase: Phrase;
  readonly most: number;
  readonly pacer: Pacer;
}

const EXCERPT = { length: 400, lead: 100 };

function excerptOf(line: string, column: number): Pick<Hit, 'text' | 'column'> {
  const indent = line.length - line.trimStart().length;
  const start = line.length > EXCERPT.length ? Math.max(indent, column - EXCERPT.lead) : indent;
  const before = start > indent ? '…' : '';
  const after = start + EXCERPT.length < line.length ? '…' : '';
  return {
    text: before + line.slice(start, start + EXCERPT.length).trimEnd() + after,
    column: column - start + before.length,
  };
}

function* hitsIn(searchable: Searchable, phrase: Phrase): Generator<Hit> {
  const { source, path, name, item } = searchable;
  for (const { line, text, column } of phrase.matchesIn(searchable.text)) {
    const place = searchable.placeOf?.(line) ?? { path, line };
    yield { source, ...place, ...excerptOf(text, column), name, seen: searchable.seen(line), item };
  }
}

/** Read as UTF-8, UTF-16 has a NUL after each letter, so no phrase would be found in it. */
function problemsOf({ texts, problems = [] }: Gathered): string[] {
  const garbled = texts.filter(({ text }) => text.includes('\0'));
  return [...problems, ...garbled.map(({ name }) => `${name}: it is not UTF-8 text`)];
}

/** A line that is reached in several ways, such as by two assistants, is one hit that says each of them. */
export async function searchThrough(gathered: readonly Gathered[], query: Query): Promise<SearchResult> {
  const { disk, phrase, most, pacer } = query;
  const problems = [...new Set(gathered.flatMap(problemsOf))];
  const found = new Map<string, { hit: Hit; ways: Set<string> }>();
  const result = (hasMore: boolean): SearchResult => {
    const hits = Array.from(found.values(), ({ hit, ways }) => ({ ...hit, seen: [...ways].join('; ') }));
    return { hits, hasMore, problems };
  };
  for (const searchable of gathered.flatMap(({ texts }) => texts)) {
    await pacer.pause();
    if (!phrase.isIn(searchable.text)) continue;
    // A hit inside a key would confirm a guess at it.
    const text = await maskText(disk, searchable);
    for (const hit of hitsIn({ ...searchable, text }, phrase)) {
      const { realPath } = await disk.locate(hit.path);
      const key = JSON.stringify([realPath, hit.line, hit.text, hit.item]);
      const known = found.get(key);
      if (known) known.ways.add(hit.seen);
      else if (found.size === most) return result(true);
      else found.set(key, { hit, ways: new Set([hit.seen]) });
    }
  }
  return result(false);
}
