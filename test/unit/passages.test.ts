import { describe, expect, it } from 'vitest';
import { comparePassages } from '../../src/analysis/passages';
import { parsePassages } from '../../src/formats/passages';

const SOURCE = `---
paths: src/**
---
# Top
Keep it
short.

<!-- hidden -->

## Never do
- drop the
  database
  1. [ ] even on staging
> quoted
> twice

| a | b |
|---|---|
| 1 |  2 |

# Next
\`\`\`sh
# no heading
make
\`\`\`
`;

const passages = (source) => parsePassages(source) ?? [];
const texts = (list) => list.map(({ text }) => text);

describe('passages', () => {
  it.each([
    ['LF', SOURCE],
    ['a BOM and CRLF', `\uFEFF${SOURCE.replaceAll('\n', '\r\n')}`],
  ])('have their kind, line, headings and span, with %s', (_name, source) => {
    const found = passages(source);
    expect(found.map(({ kind, line, headings, text }) => [kind, line, headings.join('/'), text])).toEqual([
      ['paragraph', 5, 'Top', 'Keep it short.'],
      ['item', 11, 'Top/Never do', 'drop the database'],
      ['item', 13, 'Top/Never do', 'even on staging'],
      ['paragraph', 14, 'Top/Never do', 'quoted twice'],
      ['row', 17, 'Top/Never do', 'a | b'],
      ['row', 19, 'Top/Never do', '1 | 2'],
      ['code', 22, 'Next', '# no heading\nmake'],
    ]);
    const written = found.map(({ start, end }) => source.slice(start, end).replaceAll('\r', ''));
    expect(written.slice(1, 3)).toEqual(['- drop the\n  database', '1. [ ] even on staging']);
    expect(written[5]).toBe('| 1 |  2 |');
  });

  it('are the same however they are wrapped or listed', () => {
    expect(texts(passages('* one\n  two\n\n3) 日本\n   語'))).toEqual(texts(passages('one two\n\n- 日本語')));
  });

  it('are undetermined past the limits', () => {
    expect(parsePassages(`${'>'.repeat(200)} deep`)).toBeUndefined();
  });

  it('are paired under their own heading first, and else by their words', () => {
    const { same, edited, lost, added } = comparePassages(
      passages('# A\n- twice\n- Run the tests in src/old.\n# B\n- twice\n- Never push.'),
      passages('# B\n- twice\n- Run the tests in src/new.\n- Use tabs.'),
    );
    expect(same.map(({ before }) => before.headings)).toEqual([['B']]);
    expect(edited.map(({ after }) => after.text)).toEqual(['Run the tests in src/new.']);
    expect(texts(lost)).toEqual(['twice', 'Never push.']);
    expect(texts(added)).toEqual(['Use tabs.']);
  });
});
