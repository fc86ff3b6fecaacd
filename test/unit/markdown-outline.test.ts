import { describe, expect, test } from 'vitest';
import { parseOutline } from '../../src/formats/markdown-outline';

const SAVED_AS = {
  LF: (text) => text,
  'BOM and CRLF': (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
  CR: (text) => text.replaceAll('\n', '\r'),
};

describe.each(Object.keys(SAVED_AS))('a file with %s', (form) => {
  function read(text) {
    const source = SAVED_AS[form](text);
    const at = ({ start, end }) => source.slice(start, end).replace(/\r\n?/g, '\n');
    return { ...parseOutline(source), at };
  }

  test('has sections of both kinds of heading, and none in a fence, a comment or a quote', () => {
    const { sections, at } = read('# A\n\n````sh\n```\n# no\n````\n\nB\n---\n<!--\n# no\n-->\n> # no\n\n# C #\nc');
    expect(sections.map((it) => [it.title, it.level, at(it.heading)])).toEqual([
      ['A', 1, '# A'],
      ['B', 2, 'B\n---'],
      ['C', 1, '# C #'],
    ]);
    expect(at(sections[1])).toBe('B\n---\n<!--\n# no\n-->\n> # no\n\n');
    expect(sections[0].end).toBe(sections[2].start);
  });

  test('has fences and code spans at any depth', () => {
    const { fences, codeSpans, listItems, at } = read('- a `x`\n\t- ```\n\t  `no`\n\t  ```\n\n> `` y` ``\n\n~~~\nopen');
    expect(fences.map(at)).toEqual(['```\n\t  `no`\n\t  ```', '~~~\nopen']);
    expect(codeSpans.map((it) => [at(it), at(it.textSpan)])).toEqual([
      ['`x`', 'x'],
      ['`` y` ``', 'y`'],
    ]);
    expect(listItems.map((it) => at(it).slice(0, 3))).toEqual(['- a', '- `']);
  });

  test('has links of each kind, with their targets', () => {
    const { links, at } = read(
      '> - [![i](i.png)](a(1).md "t") `[no](no.md)`\n>   [b](<b c.md>) [x][Ref] [ref] [none]\n\n[ref]: r.md#top\n[ref]: again.md\n\n[a](z.md)',
    );
    expect(links.map((it) => [it.kind, at(it), it.targetSpan ? at(it.targetSpan) : it.label])).toEqual([
      ['inline', '[![i](i.png)](a(1).md "t")', 'a(1).md'],
      ['inline', '![i](i.png)', 'i.png'],
      ['inline', '[b](<b c.md>)', 'b c.md'],
      ['reference', '[x][Ref]', 'ref'],
      ['reference', '[ref]', 'ref'],
      ['definition', '[ref]: r.md#top', 'r.md#top'],
      ['definition', '[ref]: again.md', 'again.md'],
      ['inline', '[a](z.md)', 'z.md'],
    ]);
  });
});

test('front matter is no heading', () => {
  expect(parseOutline('---\na: b\n---\n# A').sections).toMatchObject([{ title: 'A', start: 13 }]);
});
