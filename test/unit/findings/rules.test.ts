import { test } from 'vitest';
import { describeFindings, RULE, rule, patterns, scopedToSource } from '../../support/findings';
import { APP, scoped } from '../../support/machine';

const FOUND = {
  'rule-always-loads': [
    [{ [RULE]: '---\rpaths: src/**\r---\rbody\r' }, '---'],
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
    [patterns('../other/**'), '../other/**'],
    [patterns('C:/work/src/**')],
    [patterns(`${'{a,b}'.repeat(10)}.ts`)],
  ],
  'pattern-matches-no-file': [
    [patterns('src/**', 'gone/**'), 'gone/**'],
    ...['src/gen/**', 'src/**/b.ts', 'src/**'].map((text) => [
      { [`src/${RULE}`]: scoped(text) },
      text,
      { loads: { 'src/gen/b.ts': `src/${RULE}` } },
    ]),
  ],
  'pattern-wider-than-written': [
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
    [patterns('lib/**', '!**/*.spec.js'), '!**/*.spec.js'],
  ],
};

const NEAR_MISSES = {
  'rule-always-loads': [
    rule('globs: src/**\nalwaysApply: true'),
    rule('applyTo: "**"'),
    rule('description: general'),
    rule('paths: []'),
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
  ],
  'pattern-wider-than-written': [
    patterns('src/**'),
    patterns('gen/**'),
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
