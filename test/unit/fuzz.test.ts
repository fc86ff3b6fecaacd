// Seeded and quick by default. `npm run fuzz` runs far longer, from a new seed.
import fc from 'fast-check';
import ignore from 'ignore';
import { expect, test } from 'vitest';
import { applyEdits, smallestEdit } from '../../src/base/text';
import { bodyOf, parseBody } from '../../src/formats/body';
import { lineOrigins, parseDocument } from '../../src/formats/document';
import { readMarkdown } from '../../src/formats/markdown';
import { parseSimpleYaml } from '../../src/formats/simple-yaml';
import { parseYaml } from '../../src/formats/yaml';
import { GitignoreList, isMatch } from '../../src/workspace/patterns/gitignore-list';
import { machine } from '../support/machine';
import { findingsOf } from '../support/plans';

const isLong = import.meta.env.MODE === 'fuzz';
const holds = (title, runs, property) =>
  test(
    title,
    () => fc.assert(property, isLong ? { numRuns: runs * 50 } : { numRuns: runs, seed: 20261231 }),
    isLong ? 0 : undefined,
  );
const madeOf = (pieces, maxLength) =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: 'max' }).map((parts) => parts.join(''));
const linesMadeOf = (line, maxLength) =>
  fc
    .tuple(fc.array(line, { maxLength, size: 'max' }), fc.constantFrom('\n', '\r\n'))
    .map(([lines, ending]) => lines.join('\n').replaceAll('\n', ending) + ending);

const pattern = madeOf(
  [
    'a',
    'B',
    'src',
    '.ts',
    '/',
    '/',
    '*',
    '**',
    '**/',
    '?',
    '!',
    '[ab]',
    '[',
    ']',
    '\\',
    '{',
    '}',
    ',',
    ' ',
    '#',
    '-',
    'é',
    '(',
    '+',
    '$',
  ],
  7,
);
const yamlValue = fc.oneof(
  pattern,
  pattern.map((it) => JSON.stringify(it)),
  pattern.map((it) => `'${it}'`),
  fc.constantFrom('', 'true', 'Null', '5', 'a: b', '[a, b]', '&x a', '*x', '|', 'src/**'),
);
const yaml = linesMadeOf(
  fc
    .tuple(
      fc.constantFrom(
        'paths: ',
        'paths:\n  - ',
        'paths:\n- ',
        '  - ',
        '  - ',
        '- ',
        '\t- ',
        'description: ',
        'globs:',
        '',
      ),
      yamlValue,
    )
    .map((it) => it.join('')),
  4,
);
const markdown = linesMadeOf(
  fc.oneof(
    fc.constantFrom(
      '',
      '',
      '',
      '```',
      '```',
      '  ```',
      '~~~',
      '````',
      '```js',
      '<!-- c -->',
      '<!--',
      '-->',
      '===',
      '---',
      '```\n@in.md\n```',
      '- a\n  ```\n  @in.md\n  ```',
    ),
    fc
      .tuple(
        fc.constantFrom('', '', '', '- ', '* ', '  ', '    ', '\t', '> ', '1. ', '# ', '  - '),
        madeOf(
          [
            '@a.md',
            ' @b_c.md',
            ' @d\\ e.md',
            'text',
            'text',
            ' ',
            ' ',
            '.',
            '`',
            '*',
            '_',
            '[',
            '](x)',
            '(',
            '<!-- c -->',
            '<b>',
            '&amp;',
            '#',
          ],
          4,
        ),
      )
      .map((it) => it.join('')),
  ),
  9,
);

holds(
  'the short path for simple YAML agrees with the library',
  3000,
  fc.property(yaml, (text) => {
    const pathsOf = ({ status, keys }) => [
      status,
      keys.map(({ name, span, strings }) => [name, span, /^(paths|globs)$/.test(name) && strings]),
    ];
    const simple = parseSimpleYaml(text, 4);
    fc.pre(!!simple);
    expect(pathsOf(simple)).toEqual(pathsOf(parseYaml(text, 4)));
  }),
);

holds(
  'lexing only the parts that matter agrees with lexing the whole',
  5000,
  fc.asyncProperty(markdown, async (source) => {
    expect(await parseBody(source, 0)).toEqual(bodyOf([readMarkdown(source, { start: 0, end: source.length })]));
  }),
);

holds(
  'every import and line is traced to its own place in the file',
  3000,
  fc.asyncProperty(markdown, async (source) => {
    const document = await parseDocument({ source });
    for (const { span, path } of document.mentions)
      expect(source.slice(span.start, span.start + 2)).toBe(`@${path[0]}`);
    const origins = lineOrigins(document);
    document.text
      .split('\n')
      .forEach((line, index) => expect(!line.trim() || source[origins[index]] === line[0]).toBe(true));
  }),
);

holds(
  'matching agrees with the ignore package',
  5000,
  fc.property(
    fc.array(pattern, { maxLength: 3 }),
    fc.array(madeOf(['a', 'b', 'SRC', '.ts', 'É', '[', '-'], 3).filter(Boolean), { minLength: 1, maxLength: 4 }),
    (lines, parts) => {
      const isValid = (line) => {
        try {
          return ignore().add([line]).test('a', true) && ignore().add(['a', line]).test('a') && true;
        } catch {
          return false;
        }
      };
      const path = parts.join('/');
      expect(isMatch(new GitignoreList(lines.map((text) => ({ text, owner: text }))).decide(path))).toBe(
        ignore().add(lines.filter(isValid)).ignores(path),
      );
    },
  ),
);

holds(
  'any rule gets findings with ranges inside it, and fixes that can be planned',
  300,
  fc.asyncProperty(yaml, fc.oneof(markdown, fc.string({ unit: 'binary' })), async (block, body) => {
    const source = `---\n${block}---\n${body}`;
    for (const { start, end, fixes } of await findingsOf(machine({ '.claude/rules/r.md': source, 'src/a.ts': '' }))) {
      expect(start.line <= end.line && end.line < source.split(/\r\n?|\n/).length).toBe(true);
      for (const { changes } of (await fixes?.()) ?? [])
        expect(changes.every(({ before, after }) => before !== after)).toBe(true);
    }
  }),
);

holds(
  'the smallest edit gives the new text',
  2000,
  fc.property(
    madeOf(['a', '\r\n', '\n', '😀', '😁'], 6),
    madeOf(['a', '\r\n', '\n', '😀', '😁'], 6),
    (before, after) => {
      const edit = smallestEdit(before, after);
      expect([applyEdits(before, [edit]), edit.text.isWellFormed()]).toEqual([after, true]);
    },
  ),
);
