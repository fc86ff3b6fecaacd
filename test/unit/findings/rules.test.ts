import { expect, test } from 'vitest';
import { CODE, describeFindings, RULE, rule, patterns, scopedToSource } from '../../support/findings';
import { removed, tracked } from '../../support/git';
import { APP, machine, scoped } from '../../support/machine';
import { findingsOf, judged } from '../../support/plans';

const HISTORY = {
  ...tracked(RULE, ...Object.keys(CODE)),
  ...removed({
    'old/b.ts': 'src/gen/b.ts',
    old: 'src/gen',
    'src/made/b.ts': 'src/gen/b.ts',
    'src/made': 'src/gen',
    'gone/a.rb': null,
    'src/first.ts': 'src/gen/b.ts',
    'src/lost.ts': null,
    '.claude/skills/s/example.py': null,
  }),
};
const SKILL = '.claude/skills/s/SKILL.md';
const skill = (...list) => ({ [SKILL]: scoped(...list).replace('paths', 'description: Ships it.\npaths') });
const followsMove = { loads: { 'src/gen/b.ts': RULE } };

const FOUND = {
  'rule-always-loads': [
    [{ [RULE]: '---\rpaths: src/**\r---\rbody\r' }, '---', { ...scopedToSource, keeps: '---\nbody\n' }],
    [{ [RULE]: '---\rglobs: src/**\r---\rbody\r' }, '---', scopedToSource],
    [{ [RULE]: 'paths:\n  - "src/**"\n---\nbody\n' }, 'paths', { ...scopedToSource, keeps: '---\nbody' }],
    [{ [RULE]: 'paths: src/**\n\nbody\n' }, 'paths', { ...scopedToSource, keeps: '\nbody' }],
    ...['', ' []', ' ""'].map((empty) => [rule(`paths:${empty}\nglobs: src/**`), 'globs', scopedToSource]),
    [rule('paths:\n  - **/*.ts # code'), '**/*.ts # code', { ...scopedToSource, keeps: '# code' }],
    [rule('paths:\n  - {src,x}/**'), '{src,x}/**', scopedToSource],
    [rule('paths:\n  - "src/**",\n  - "x/**"'), '  - "src/**",', scopedToSource],
    [rule('paths:\n  - "src/**\n'), undefined, scopedToSource],
    [rule('paths:\n  - "src/**"\n - "x/**"'), undefined, scopedToSource],
    [rule('paths: "src/**", "x/**"'), undefined, scopedToSource],
    [rule('paths:src/**'), 'paths', scopedToSource],
    [rule('description: note:\npaths: src/**'), 'description: note:', scopedToSource],
    [
      rule('globs: src/**\nalwaysApply: false'),
      'globs',
      { ...scopedToSource, keeps: 'globs: src/**\nalwaysApply: false' },
    ],
    [rule('globs:\n  - **/*.ts'), '**/*.ts', { ...scopedToSource, keeps: 'globs:' }],
    [rule('applyTo: "**/*.ts"'), 'applyTo', { ...scopedToSource, keeps: 'applyTo' }],
    [rule('path: src/**'), 'path', scopedToSource],
    [rule('Paths:\n  - src/**'), 'Paths', scopedToSource],
    [{ [RULE]: `\n${scoped('src/**')}` }, '---', scopedToSource],
    [{ [RULE]: `# Title\n\n${scoped('src/**')}` }, '---', { ...scopedToSource, keeps: '# Title' }],
    [{ [RULE]: `<!-- generated -->\n${scoped('src/**')}` }, '---', { ...scopedToSource, keeps: '<!-- generated -->' }],
    [
      { [RULE]: '---\npaths:\n  - src/**\n\n# Title\n\nbody\n' },
      '---',
      { ...scopedToSource, keeps: '# Title\n\nbody' },
    ],
    [{ [RULE]: '---yaml\npaths: src/**\n---\nbody\n' }, '---yaml', scopedToSource],
    [rule('description: a --- b\npaths: src/**'), '---'],
    [rule('metadata:\n  paths: src/**'), 'paths'],
  ],
  'pattern-never-matches': [
    ...[
      './src/**',
      `${APP}/src/**`,
      '~/app/src/**',
      'src\\*.ts',
      '*.@(ts|tsx)',
      '*.+(ts|tsx)',
      '*.(ts|tsx)',
      'src/** x/**',
      '*.ts;*.tsx',
      '“src/**”',
    ].map((pattern) => [
      patterns(pattern),
      JSON.stringify(pattern).includes('\\') ? JSON.stringify(pattern) : pattern,
      scopedToSource,
    ]),
    [rule('paths: x/**, ./src/**'), './src/**', { ...scopedToSource, keeps: 'x/**, ' }],
    [rule('paths: |\n  src/**\n  x/**'), undefined, scopedToSource],
    [{ ...patterns('app/[id]/**'), 'app/[id]/page.tsx': '' }, 'app/[id]/**', { loads: { 'app/[id]/page.tsx': RULE } }],
    [
      rule('paths: [**/*.ts, **/*.css]'),
      '[**/*.ts, **/*.css]',
      { ...scopedToSource, keeps: '["**/*.ts", "**/*.css"]' },
    ],
    [rule('paths: [src/*.{ts,css}]'), '[src/*.{ts,css}]', scopedToSource],
    [rule('paths: ["x/**", **/*.ts]'), undefined, { ...scopedToSource, keeps: '["x/**", "**/*.ts"]' }],
    [skill('./src/**'), './src/**', { keeps: '"/src/**"' }],
    [patterns('../other/**'), '../other/**'],
    [patterns('C:/work/src/**')],
    [patterns(`${'{a,b}'.repeat(10)}.ts`)],
  ],
  'pattern-matches-no-file': [
    [patterns('src/**', 'gone/**'), 'gone/**'],
    [skill('*.py'), '*.py'],
    [patterns('*.rb', '*.py', 'app/**'), '*.rb'],
    [{ ...HISTORY, ...patterns('lib/**', 'gone/*.{rb,erb}') }, 'gone/*.{rb,erb}'],
    [{ ...HISTORY, ...patterns('*.py', 'old/**') }, 'old/**', { ...followsMove, keeps: 'src/gen/**' }],
    [{ ...HISTORY, ...patterns('lib/**', 'old/*.ts') }, 'old/*.ts', { ...followsMove, keeps: 'src/gen/*.ts' }],
    [{ ...HISTORY, ...patterns('src/{made,next}/**') }, undefined, { ...followsMove, keeps: 'src/{gen,next}/**' }],
    [patterns('gen/*.ts'), 'gen/*.ts', { ...followsMove, keeps: 'src/gen/*.ts' }],
    ...['src/gen/**', 'src/**/b.ts', 'src/**'].map((text) => [
      { [`src/${RULE}`]: scoped(text) },
      text,
      { loads: { 'src/gen/b.ts': `src/${RULE}` } },
    ]),
  ],
  'pattern-wider-than-written': [
    [{ ...skill('src/**'), 'lib/src/d.ts': '' }, 'src/**', { keeps: '/src/**' }],
    [
      { ...patterns('src/**'), 'lib/src/d.ts': '' },
      'src/**',
      { loads: { 'src/a.ts': RULE }, skips: { 'lib/src/d.ts': RULE } },
    ],
  ],
  'negation-has-no-effect': [
    [
      patterns('!**/*.test.ts', '**/*.ts'),
      '!**/*.test.ts',
      { loads: { 'src/a.ts': RULE }, skips: { 'src/a.test.ts': RULE } },
    ],
    [
      patterns('src/**/*.ts', '!src/gen/**'),
      '!src/gen/**',
      { loads: { 'src/a.ts': RULE }, skips: { 'src/gen/b.ts': RULE } },
    ],
    [
      rule('paths:\n  - "*.ts"\n  - !a.test.ts'),
      '!a.test.ts',
      { loads: { 'src/a.ts': RULE }, skips: { 'src/a.test.ts': RULE } },
    ],
    [patterns('src/**', '!**/*.test.ts'), '!**/*.test.ts'],
    [skill('src/**', '!**/*.test.ts'), '!**/*.test.ts'],
    [patterns('lib/**', '!**/*.spec.js'), '!**/*.spec.js'],
  ],
};

const NEAR_MISSES = {
  'rule-always-loads': [
    rule('globs: src/**\nalwaysApply: true'),
    rule('applyTo: "**"'),
    rule('description: general'),
    rule('paths: []'),
    { [RULE]: 'description: how we work\n\npaths: are short\n' },
    { [RULE]: '---\rdescription: general\r---\rbody\r' },
    rule('paths: **/*.ts'),
    rule('globs: x\npaths: src/**'),
    rule('description: "never closed'),
    { [RULE]: '# How to\n\n```\n---\npaths: src/**\n---\n```\n' },
    { 'CLAUDE.md': '---\nglobs: src/**\n---\nx' },
  ],
  'pattern-never-matches': [
    {
      ...patterns(
        'my docs/**',
        'app/(shop)/**',
        'app/\\[id\\]/**',
        '*.[jt]s',
        '/src/**',
        '*.{ts, tsx}',
        'v1.x notes/**',
      ),
      'my docs/a': '',
      'app/(shop)/a': '',
      'app/[id]/a': '',
      'v1.x notes/a': '',
    },
    { ...patterns('/home/dev/**'), 'home/dev/a.ts': '' },
  ],
  'pattern-matches-no-file': [
    {
      ...patterns('dist/**/*.js', '.env*', 'node_modules/x/**'),
      '.gitignore': 'dist\n.env\n',
      'dist/deep/a.js': '',
      '.env': '',
      'node_modules/x/a.js': '',
    },
    { '~/.claude/rules/r.md': scoped('*.py') },
    patterns('*.{ts,tsx,mts}', 'src/**/*.vue', 'Dockerfile'),
    { ...HISTORY, ...patterns('src/**', 'test/**', 'spec/**/*.ts', '**/gone/**') },
    { ...patterns('dist/**/*.js'), '.gitignore': 'dist/\n' },
    { ...patterns('.env*'), '.gitignore': '.env\n' },
    { ...patterns('docs/**/*.md'), ...tracked(RULE, '-docs/guide/a.md') },
    { ...patterns('src/**', 'docs/**'), ...tracked(RULE, '-docs/a.md') },
  ],
  'pattern-wider-than-written': [
    patterns('src/**'),
    patterns('gen/**'),
    { ...patterns('src/**', 'lib/**'), 'lib/src/d.ts': '' },
    { ...patterns('/src/**', '**/src/**', 'src/gen/**'), 'lib/src/gen/d.ts': '' },
  ],
  'negation-has-no-effect': [
    patterns('**/*.ts', '!**/*.test.ts'),
    patterns('src/*', '!src/gen'),
    patterns('*.ts', '!*.test.ts', 'a.test.ts'),
    patterns('*.ts', '!*.spec.ts'),
  ],
};

describeFindings(FOUND, NEAR_MISSES);

test.each([
  [['*.py'], 'information', 'No file matches these paths, so this never loads. Ignored folders were not searched.'],
  [['*.rb'], 'warning', 'No file matches these paths, so this never loads. It once matched gone/a.rb.'],
  [['old/**'], 'warning', 'No file matches these paths, so this never loads. old was moved to src/gen.'],
  [['gen/*.ts'], 'warning', expect.stringContaining('It would match src/gen/b.ts if it started at src/.')],
  [['lib/**', 'gone/**'], 'information', 'There is no folder gone any more.'],
  [['lib/**', 'old/**'], 'warning', 'old was moved to src/gen, and this no longer loads for its files.'],
  [['lib/**', '**/made/**'], 'warning', 'src/made was moved to src/gen, and this no longer loads for its files.'],
  [['lib/**', 'src/first.ts'], 'warning', 'src/first.ts was moved to src/gen/b.ts, and this no longer loads for it.'],
  [['lib/**', 'src/lost.ts', 'src/planned.ts'], 'hint', 'There is no file src/lost.ts any more.'],
  [['src/**', 'old/**'], 'information', 'old was moved to src/gen, which is matched anyway.'],
])('with history, %j is graded %s', async (list, severity, message) => {
  expect(await findingsOf(machine({ ...CODE, ...HISTORY, ...patterns(...list) }))).toMatchObject([
    { severity, message },
  ]);
});

test('one finding speaks for a kit of rules that never matched', async () => {
  const kit = (names) => Object.fromEntries(names.map((name) => [`.claude/rules/${name}.md`, scoped(`*.${name}`)]));
  const gradesOf = async (names) => (await findingsOf(machine(kit(names)))).map(({ severity }) => severity);
  expect(await gradesOf(['c', 'go', 'py', 'rb'])).toEqual(Array(4).fill('information'));
  expect(await gradesOf(['c', 'go', 'py', 'rb', 'rs'])).toEqual(['information', ...Array(4).fill('hint')]);
});

test('in a scaffold for other projects, missing files are hints and misspelt patterns are not', async () => {
  const files = { [`templates/app/${RULE}`]: scoped('*.py'), 'templates/app/.claude/rules/s.md': scoped('./a/**') };
  const elsewhere = { 'web/templates/CLAUDE.md': '@gone.md' };
  expect((await findingsOf(machine({ ...files, ...elsewhere }))).map(({ code, severity }) => [code, severity])).toEqual(
    [
      ['pattern-matches-no-file', 'hint'],
      ['pattern-never-matches', 'warning'],
      ['import-not-loaded', 'warning'],
    ],
  );
});

test('mending lone CRs keeps the other line endings', async () => {
  const [finding] = await findingsOf(machine({ ...CODE, [RULE]: '---\rpaths: src/**\r---\rbody\r\n' }));
  expect(await finding.fixes()).toMatchObject([{ changes: [{ after: '---\npaths: src/**\n---\nbody\r\n' }] }]);
});

test('a move that git has not been told of is a warning too', async () => {
  const system = machine({ ...CODE, ...tracked(RULE, 'api/a.ts'), ...patterns('api/**') });
  expect(await findingsOf(system)).toMatchObject([{ severity: 'warning' }]);
});

test('scoping a rule is refused if it would then match nothing', async () => {
  const system = machine({ ...CODE, ...rule('globs: "*.py"') });
  const [finding] = await findingsOf(system);
  await expect(judged(system, (await finding.fixes())[0])).rejects.toThrow(/r\.md/);
});
