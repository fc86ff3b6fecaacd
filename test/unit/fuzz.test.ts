// Seeded and quick by default. `npm run fuzz` runs far longer, from a new seed.
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { Paths } from '../../src/base/paths';
import { applyEdits, smallestEdit } from '../../src/base/text';
import { bodyOf, lineOrigins, parseBody, parseDocument } from '../../src/formats/document';
import { markdownReader } from '../../src/formats/markdown';
import { shellGlob } from '../../src/formats/shell-glob';
import { parseSimpleYaml } from '../../src/formats/simple-yaml';
import { parseYaml } from '../../src/formats/yaml';
import { GitignoreList, isMatch } from '../../src/workspace/patterns/gitignore-list';
import { machine } from '../support/machine';
import { findingsOf } from '../support/plans';
import fc from 'fast-check';
import ignore from 'ignore';
import micromatch from 'micromatch';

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
      keys.map(({ name, span, strings, value }) => [name, span, value, /^(paths|globs)$/.test(name) && strings]),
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
    expect(await parseBody(source, 0)).toEqual(bodyOf([markdownReader(source)({ start: 0, end: source.length })]));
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

const words = (text) => text.split(' ');
const pathMadeOf = (pieces) =>
  fc
    .array(
      madeOf(pieces, 3).filter((name) => !/^\.*$/.test(name)),
      { minLength: 1, maxLength: 4 },
    )
    .map((names) => names.join('/'));

/** The package throws on a line that gives no valid expression, which to Claude Code matches nothing. */
function compiles(line) {
  try {
    return !!ignore().add([line]).test('a');
  } catch {
    return false;
  }
}

function agreesWithIgnore(lines, paths, ignoreCase) {
  const list = new GitignoreList(
    lines.map((text) => ({ text, owner: text })),
    ignoreCase,
  );
  const reference = ignore({ ignoreCase }).add(lines.filter(compiles));
  for (const path of paths) expect([path, isMatch(list.decide(path))]).toEqual([path, reference.ignores(path)]);
}

const ODD_PIECES = [
  ' ',
  '\t',
  '\uFEFF',
  ...words('a b d 1 / * * ** ? [ ] ] [a-c] [c-a] [!a] - ^ . | ( ) + \\ \\ \\\\ ! # {'),
];

for (const [kind, line, mostLines, names] of [
  ['any pattern', pattern, 3, words('a b SRC .ts É [ -')],
  ['wildcards and folders', madeOf(words('a a b / / * ** **/ /** ? ! [ab]'), 6), 3, words('a b A')],
  ['escapes and brackets', madeOf(ODD_PIECES, 5), 1, [' ', ...words('a b d 1 * ? [ ] \\ ! # . ^ -')]],
  ['long lists', madeOf(words('abab baba ab / * ! .tsx'), 4), 40, words('abab baba ab .tsx')],
]) {
  holds(
    `matching agrees with the ignore package: ${kind}`,
    mostLines > 3 ? 200 : 1500,
    fc.property(
      fc.array(line, { maxLength: mostLines, size: 'max' }),
      fc.array(pathMadeOf(names), { minLength: 8, maxLength: 8 }),
      fc.boolean(),
      agreesWithIgnore,
    ),
  );
}

holds(
  'an exclude agrees with micromatch',
  1500,
  fc.property(
    madeOf(words('a b . / / * ** **/ /** ? ! [ab] [^a] [ {a,b} { } , !( +( *( @( ( | ) ) +'), 7).filter(Boolean),
    fc.array(pathMadeOf(words('a b A . (')), { minLength: 8, maxLength: 8 }),
    (glob, paths) => {
      const matches = shellGlob(glob);
      const reference = micromatch.matcher(glob, { dot: true, windows: false });
      for (const path of paths.flatMap((it) => [it, `/${it}`]))
        expect([path, matches(path)]).toEqual([path, reference(path)]);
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

const anyPath = madeOf(words('/ / / a b . .. .md'), 6);

holds(
  'the short cuts for plain paths agree with Node.js',
  2000,
  fc.property(anyPath, anyPath, (first, second) => {
    const paths = new Paths('linux');
    const [from, to] = [first, second].map((path) => posix.resolve('/', path));
    expect([paths.resolve(from, second), paths.relative(from, to)]).toEqual([
      posix.resolve(from, second),
      posix.relative(from, to),
    ]);
    expect([paths.parent(first), paths.name(first), paths.extension(first)]).toEqual([
      posix.dirname(first),
      posix.basename(first),
      posix.extname(first),
    ]);
  }),
);
