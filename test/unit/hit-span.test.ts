import { expect, test } from 'vitest';
import { Phrase } from '../../src/base/phrase';
import { findHitSpan } from '../../src/hosts/hit-span';

function marked(written, phrase, hit) {
  const { start, end } = findHitSpan(written, { source: 'note', ...hit }, new Phrase(phrase));
  return `${written.slice(0, start)}«${written.slice(start, end)}»${written.slice(end)}`;
}

test('a match is found as the file has it: indented, wrapped, with marks or decomposed', () => {
  const hit = { text: '- Café on **port**', column: 12 };
  expect(marked('  - Cafe\u0301 on **port**\r\n  8443.', 'port 8443', hit)).toBe(
    '  - Cafe\u0301 on **«port**\r\n  8443».',
  );
});

test("in a graph's line, it is the match in that fact, whatever JSON escapes", () => {
  const line = String.raw`{"name":"api","observations":["caf\u00e9 uses \"port\" 1","staging uses \"port\" 2"]}`;
  const inFact = (text, column) => marked(line, 'uses "port"', { source: 'knowledge-graph', text, column });
  expect(inFact('café uses "port" 1', 5)).toContain(String.raw`caf\u00e9 «uses \"port\"» 1`);
  expect(inFact('staging uses "port" 2', 8)).toContain(String.raw`staging «uses \"port\"» 2`);
});

test('a line that no longer has the phrase has no match', () => {
  expect(
    findHitSpan('port 9000\nport 8443', { text: 'port 8443', column: 0 }, new Phrase('port 8443')),
  ).toBeUndefined();
});
