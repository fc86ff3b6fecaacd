// Where a hit stands in its file. A hit knows only its line, and its text may be masked or taken out of JSON.
import type { Phrase } from '../base/phrase';
import type { Span } from '../base/text';
import type { Hit } from '../model/search';

/** With its accents, or with the rest of its Korean syllable. */
const CHARACTER = /[^][\p{M}\u1160-\u11FF]*/gu;
const IN_JSON = new RegExp(String.raw`\\u[\da-fA-F]{4}|\\["\\/bfnrt]|${CHARACTER.source}`, 'gu');

/** The text as the search reads it, and the offset in `written` of each of its code units. */
function decode(written: string, isJson: boolean): { text: string; origins: number[] } {
  let text = '';
  const origins: number[] = [];
  for (const { 0: unit, index } of written.matchAll(isJson ? IN_JSON : CHARACTER)) {
    text += isJson && /^\\[ -~]/.test(unit) ? (JSON.parse(`"${unit}"`) as string) : unit.normalize('NFC');
    while (origins.length < text.length) origins.push(index);
  }
  return { text, origins };
}

/** How many characters around `at` are those around the match of the hit. */
function likeness(text: string, at: number, { text: excerpt, column }: Pick<Hit, 'text' | 'column'>): number {
  let [before, after] = [0, 0];
  while (before < column && text[at - before - 1] === excerpt[column - before - 1]) before++;
  while (column + after < excerpt.length && text[at + after] === excerpt[column + after]) after++;
  return before + after;
}

/** `written` starts with the hit's line. One line of a graph holds many facts, and several may match. */
export function findHitSpan(
  written: string,
  hit: Pick<Hit, 'text' | 'column' | 'source'>,
  phrase: Phrase,
): Span | undefined {
  const { text, origins } = decode(written, hit.source === 'knowledge-graph');
  const lineEnd = `${written}\n`.indexOf('\n');
  const [best] = phrase
    .spansIn(text)
    .filter(({ start }) => (origins[start] ?? 0) < lineEnd)
    .sort((a, b) => likeness(text, b.start, hit) - likeness(text, a.start, hit));
  return best && { start: origins[best.start] ?? 0, end: origins[best.end] ?? written.length };
}
