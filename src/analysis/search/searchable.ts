import type { Phrase } from '../../base/phrase';
import type { Hit } from '../../model/search';
import type { Place } from '../../model/stack';

/** A text to look through. */
export interface Searchable extends Pick<Hit, 'source' | 'path' | 'name' | 'item'> {
  readonly text: string;
  /** When the assistant would see a line of `text`, counted from 1. */
  seen(line: number): string;
  /** For a text that is not its file's, line for line. */
  placeOf?(line: number): Place | undefined;
}

export interface Gathered {
  readonly texts: readonly Searchable[];
  readonly problems?: readonly string[];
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

export function* hitsIn(searchable: Searchable, phrase: Phrase): Generator<Hit> {
  const { source, path, name, item } = searchable;
  for (const { line, text, column } of phrase.matchesIn(searchable.text)) {
    const place = searchable.placeOf?.(line) ?? { path, line };
    yield { source, ...place, ...excerptOf(text, column), name, seen: searchable.seen(line), item };
  }
}
