// A cheap stand-in for passages. It tells which files are worth lexing.
import { memoize } from '../../../base/cache';
import { sum } from '../../../base/collections';

/** A parsed document, or a file's text as it stands. */
export interface Text {
  readonly text: string;
}

/** Shorter text, such as `npm test`, is the same in two files by chance. */
export const SHORTEST_BLOCK = 40;

/** A blank line, a list mark, a table row, a heading or a code fence. */
const BOUNDARY = /\n[ \t]*(?:[-*+] |\d+[.)] |(?=[\r\n|])|(?:#|```).*)/;

/** The distinct paragraphs, items and rows of some length, without their white space. */
export const roughBlocksOf = memoize(({ text }: Text): ReadonlySet<string> => {
  const written = `\n${text}`.split(BOUNDARY).filter((block) => block.length >= SHORTEST_BLOCK);
  return new Set([...new Set(written)].map((block) => block.replace(/\s+/g, '')));
});

export const lengthOfAll = (blocks: Iterable<string>): number => sum([...blocks], ({ length }) => length);

/** How much of `document` stands in `other` too, from 0 to 1. */
export function shareIn(document: Text, other: Text): number {
  const blocks = [...roughBlocksOf(document)];
  return lengthOfAll(blocks.filter((block) => roughBlocksOf(other).has(block))) / (lengthOfAll(blocks) || 1);
}
