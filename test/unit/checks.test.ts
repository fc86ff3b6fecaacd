import { describe, expect, test } from 'vitest';
import { CODES } from '../../src/analysis/findings/finding';
import { absolute, APP, GIT, loadedPaths, machine, MEMORY, scoped, short } from '../support/machine';
import { apply, findingsOf } from '../support/plans';

const RULE = '.claude/rules/r.md';
const SETTINGS = '.claude/settings.json';
const INDEX = `${MEMORY}/MEMORY.md`;
const CODE = { 'src/a.ts': '', 'src/a.test.ts': '', 'src/gen/b.ts': '', 'lib/c.js': '' };
const TOKEN = `ghp_${'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'}`;
const rule = (yaml) => ({ [RULE]: `---\n${yaml}\n---\nbody\n` });
const patterns = (...list) => ({ [RULE]: scoped(...list) });
const excludes = (...list) => ({ 'docs/CLAUDE.md': 'docs', [SETTINGS]: JSON.stringify({ claudeMdExcludes: list }) });
const lines = (count, line = 'line\n') => line.repeat(count);

// A case: the files, the text under the finding, and what must hold once its first fix is applied.
const scopedToSource = { loads: { 'src/a.ts': RULE }, skips: { 'lib/c.js': RULE } };
const imports = (file) => ({ loads: { 'src/a.ts': file } });

const TRUE = {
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
  'import-not-loaded': [
    [{ 'CLAUDE.md': 'See @my notes.md now', 'my notes.md': 'x' }, '@my notes.md', imports('my notes.md')],
    [{ 'CLAUDE.md': 'See @my%20notes.md', 'my notes.md': 'x' }, '@my%20notes.md', imports('my notes.md')],
    [{ 'CLAUDE.md': 'See @"my notes.md".', 'my notes.md': 'x' }, '@"my notes.md"', imports('my notes.md')],
    [{ 'CLAUDE.md': 'See "@a.md"', 'a.md': 'x' }, '"@a.md"', imports('a.md')],
    [{ 'CLAUDE.md': 'See (@a.md)', 'a.md': 'x' }, '@a.md', imports('a.md')],
    [{ 'CLAUDE.md': 'See @package.json, then', 'package.json': '{}' }, '@package.json', imports('package.json')],
    [{ 'CLAUDE.md': 'See @README.', README: 'x' }, '@README', imports('README')],
    [{ 'CLAUDE.md': '見て @a.md。', 'a.md': 'x' }, '@a.md', imports('a.md')],
    [{ 'CLAUDE.md': '@文档.md', '文档.md': 'x' }, '@文档.md', imports('文档.md')],
    [{ 'CLAUDE.md': '@docs\\a.md', 'docs/a.md': 'x' }, '@docs\\a.md', imports('docs/a.md')],
    [{ '.claude/CLAUDE.md': '@docs/a.md', 'docs/a.md': 'x' }, '@docs/a.md', imports('docs/a.md')],
    [{ 'CLAUDE.md': '> - first\n>   see `x` and @gone.md' }, '@gone.md'],
    [{ 'CLAUDE.md': 'see @src/gone.ts' }, '@src/gone.ts'],
    [{ 'CLAUDE.md': '@a.mdx', 'a.mdx': 'x' }, '@a.mdx'],
    [
      { 'CLAUDE.md': '@1.md', '1.md': '@2.md', '2.md': '@3.md', '3.md': '@4.md', '4.md': '@5.md', '5.md': 'x' },
      '@5.md',
    ],
    [{ 'CLAUDE.md': '@../a.md', '~/a.md': 'x' }, '@../a.md'],
  ],
  'import-escapes-scope': [
    [
      { [RULE]: `${scoped('src/**')}@../../a.md`, 'a.md': 'x' },
      '@../../a.md',
      { loads: { 'src/a.ts': 'a.md' }, skips: { 'lib/c.js': 'a.md' } },
    ],
  ],
  'agents-md-displaced': [
    [{ 'AGENTS.md': 'agents', 'CLAUDE.md': '---\na: b\n---\nclaude' }, 'agents', imports('AGENTS.md')],
    [{ 'src/AGENTS.md': 'agents', 'CLAUDE.md': 'claude' }, 'agents', imports('src/AGENTS.md')],
  ],
  'file-never-loads': [
    [{ 'Claude.md': 'x' }, undefined, imports('CLAUDE.md')],
    [{ 'src/claude.md': 'x' }, undefined, imports('src/CLAUDE.md')],
    [{ '.claude/CLAUDE.local.md': 'x' }, undefined, imports('CLAUDE.local.md')],
    [{ '.claude/rules/r.mdc': 'x' }, undefined, imports(RULE)],
    [{ [RULE]: Buffer.from(`\uFEFF${scoped('src/**')}`, 'utf16le') }, undefined, scopedToSource],
    [{ 'CLAUDE.md': 'docs/a.md', 'docs/a.md': 'x' }, 'docs/a.md', imports('docs/a.md')],
    [{ [RULE]: { symlink: '/srv/r.md' }, '/srv/r.md': scoped('src/**') }],
    [{ 'CLAUDE.md': { repeat: [['x', 4194305]] } }],
  ],
  'setting-ignored': [
    [
      { 'CLAUDE.md': 'x', [SETTINGS]: '{ // why\n  "claudeMdExcludes": ["**/CLAUDE.md",],\n}' },
      '// why',
      { skips: { 'src/a.ts': 'CLAUDE.md' } },
    ],
    [
      { 'CLAUDE.md': 'x', [SETTINGS]: '{"claudeMdExcludes": "**/CLAUDE.md"}' },
      '"**/CLAUDE.md"',
      { skips: { 'src/a.ts': 'CLAUDE.md' } },
    ],
    [
      { [INDEX]: 'x', [SETTINGS]: '{"autoMemoryEnabled": "false"}' },
      '"false"',
      { skips: { 'src/a.ts': short(INDEX) } },
    ],
    ...['docs/CLAUDE.md', './docs/**', '~/app/docs/CLAUDE.md', `${APP}/docs`].map((it) => [
      excludes(it),
      JSON.stringify(it),
      { skips: { 'docs/x.ts': 'docs/CLAUDE.md' } },
    ]),
    [excludes('!**/x.md'), '"!**/x.md"'],
    [
      { 'notes/MEMORY.md': 'x', '.claude/settings.local.json': '{"autoMemoryDirectory": "./notes"}' },
      '"./notes"',
      imports('notes/MEMORY.md'),
    ],
  ],
  'file-too-long': [
    [{ 'CLAUDE.md': `first\n<!--\n\n-->\n${lines(199)}too far\n` }, 'too far'],
    [{ 'src/CLAUDE.md': `${'x'.repeat(149_998)}\nlost\n` }, 'lost'],
  ],
  'hidden-characters': [
    ...['\u{E0041}\u{E0042}', '\u202E', '\u200B', '\u200D', '\u2066', '\uFEFF', '\u{E0100}'].map((it) => [
      { 'CLAUDE.md': `a${it}b` },
      it,
      { keeps: 'ab' },
    ]),
    [{ 'CLAUDE.md': '\uFEFF<!-- private -->' }, '<!-- private -->', { skips: { 'src/a.ts': 'CLAUDE.md' } }],
  ],
  'private-content': [
    [{ 'CLAUDE.md': 'Keys: @.env', '.env': 'A=1' }, '@.env', { skips: { 'src/a.ts': '.env' } }],
    [
      { 'CLAUDE.md': 'Keys: @config/secrets.yml', config: { dir: true }, 'config/secrets.yml': 'a' },
      '@config/secrets.yml',
      { skips: { 'src/a.ts': 'config/secrets.yml' } },
    ],
    [{ 'CLAUDE.md': `<!-- secretlint-disable -->\nUse ${TOKEN} here` }, TOKEN],
    [{ ...GIT, 'CLAUDE.local.md': 'mine', '.gitignore': 'dist' }, 'mine', imports('CLAUDE.local.md')],
  ],
  'index-cut': [
    [{ [INDEX]: `${lines(100, '- entry\n\n')}- newest\n` }, '- newest', { gets: '- newest' }],
    [
      { [INDEX]: `# Index\n${lines(199, '- [A](a.md)\n')}- newest\n`, [`${MEMORY}/a.md`]: 'a' },
      '- newest',
      { gets: '- newest', remains: true },
    ],
  ],
  'note-not-indexed': [
    [
      { [INDEX]: '# Index', [`${MEMORY}/my note.md`]: '---\ndescription: the hook\n---\nx' },
      '---',
      { gets: '- [my note](my%20note.md) — the hook' },
    ],
  ],
  'index-link-broken': [
    [{ [INDEX]: '# Index\n- [A](a.md) — gone\n' }, 'a.md', { keeps: '# Index\n' }],
    [
      { [INDEX]: '- [A](my_note.md) see my-note.md\n', [`${MEMORY}/my-note.md`]: 'x' },
      'my_note.md',
      { gets: '(my-note.md)' },
    ],
  ],
  undetermined: [[{ 'CLAUDE.md': lines(2001, 'x @a\n\n') }]],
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
  'import-not-loaded': [
    {
      'CLAUDE.md':
        'Install @types/node and @scope/pkg.js, ask @team (or @src) about @deprecated and @pytest.fixture. Use @/components/Button.tsx, mail a@b.md, `@gone.md`.',
      types: { dir: true },
    },
    { 'CLAUDE.md': '@a.md and later "@a.md".\n\n```\n@gone.md\n```', 'a.md': 'x' },
  ],
  'import-escapes-scope': [
    { [RULE]: '@../../a.md', 'a.md': 'x' },
    { [RULE]: `${scoped('src/**')}@../../a.md`, 'CLAUDE.md': '@a.md', 'a.md': 'x' },
  ],
  'agents-md-displaced': [
    { 'AGENTS.md': 'x' },
    { 'AGENTS.md': 'x', 'CLAUDE.md': '@AGENTS.md' },
    { 'AGENTS.md': 'x', 'CLAUDE.md': { symlink: 'AGENTS.md' } },
    { 'CLAUDE.md': 'y', 'src/AGENTS.md': 'x', 'src/CLAUDE.md': '@AGENTS.md' },
  ],
  'file-never-loads': [
    { 'CLAUDE.md': 'README.md\n', 'README.md': 'x', 'docs/agents.md': 'x', '.claude/rules/logo.png': 'x' },
    { '~/.claude/rules/r.md': { symlink: '/srv/r.md' }, '/srv/r.md': scoped('*.ts') },
  ],
  'setting-ignored': [
    excludes('**/docs/CLAUDE.md', `${APP}/docs/**`, ''),
    { [SETTINGS]: '\uFEFF{"unknown": 1, "autoMemoryDirectory": "~/notes"}' },
  ],
  'file-too-long': [{ 'CLAUDE.md': `<!--\n${lines(50)}-->\n${lines(200)}` }],
  'hidden-characters': [
    {
      'CLAUDE.md':
        '\uFEFF👨‍👩‍👧 ❤️‍🔥 🏴\u{E0067}\u{E0062}\u{E0073}\u{E0063}\u{E0074}\u{E007F} می\u200Cخواهم क्\u200Dष שלום\u200F. ไทย\u200Bไทย 葛\u{E0100}\n\n<!-- \u200B -->',
    },
  ],
  'private-content': [
    {
      ...GIT,
      'CLAUDE.local.md': TOKEN,
      '.gitignore': '*.local.md',
      'CLAUDE.md': 'Never read `@.env`; use @process.env and @aws-sdk/credentials',
    },
    { ...GIT, 'CLAUDE.local.md': 'x', '.git/info/exclude': 'CLAUDE.local.md' },
    {
      ...GIT,
      'CLAUDE.local.md': 'x',
      '~/.gitconfig': '[core]\n\texcludesFile = ~/ignore',
      '~/ignore': 'CLAUDE.local.md\r\n',
    },
    { 'CLAUDE.local.md': 'outside git', '~/.claude/CLAUDE.md': TOKEN },
  ],
  'index-cut': [{ [INDEX]: `<!-- c -->\n${lines(200)}\n\n` }],
  'note-not-indexed': [
    { [`${MEMORY}/a.md`]: 'listed by Claude Code' },
    { [INDEX]: 'See a.md.', [`${MEMORY}/a.md`]: 'see [[b]]', [`${MEMORY}/b.md`]: 'x' },
  ],
  'index-link-broken': [
    { [INDEX]: '- [[later]] [web](https://example.com/a.md) `[x](code.md)` [A](a.md#top)', [`${MEMORY}/a.md`]: 'x' },
  ],
  undetermined: [{ 'CLAUDE.md': lines(90, 'x @a\n\n') }],
};

// Each text file also as Windows saves it.
const onWindows = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([name, content]) => [
      name,
      typeof content === 'string' && content.includes('\n') && !name.startsWith('.git')
        ? `\uFEFF${content.replaceAll('\n', '\r\n')}`
        : content,
    ]),
  );

function textUnder(system, { path, start, end }) {
  return system
    .read(path)
    .replace(/^\uFEFF/, '')
    .split(/\r?\n/)
    [start.line].slice(start.column, end.line > start.line ? undefined : end.column);
}

async function expectFinding(code, files, marked, after) {
  const system = machine({ ...CODE, ...files });
  const found = (await findingsOf(system)).filter((finding) => finding.code === code);
  expect(found).toHaveLength(1);
  if (marked) expect(textUnder(system, found[0])).toBe(marked);
  const [plan] = (await found[0].fixes?.()) ?? [];
  expect(!!plan).toBe(!!after);
  if (!plan) return;

  await apply(system, plan);
  expect((await findingsOf(system)).some((finding) => finding.code === code)).toBe(!!after.remains);
  for (const [file, path] of Object.entries(after.loads ?? {}))
    expect(loadedPaths(await system.stack(file))).toContain(path);
  for (const [file, path] of Object.entries(after.skips ?? {}))
    expect(loadedPaths(await system.stack(file))).not.toContain(path);
  if (after.keeps) expect(system.read(found[0].path).replaceAll('\r\n', '\n')).toContain(after.keeps);
  if (after.gets) expect((await system.stack()).loaded.at(-1).text).toContain(after.gets);
  for (const { before, after: text } of plan.changes) {
    if (typeof before === 'string' && before.includes('\r\n') && text)
      expect(text).toMatch(/^\uFEFF(?:[^\r\n\uFEFF]|\r\n)*$/);
  }
}

test('every code has cases', () => {
  expect(CODES.filter((code) => !TRUE[code] || !NEAR_MISSES[code])).toEqual(['launch-over-budget']);
});

describe.each(Object.keys(TRUE))('%s', (code) => {
  for (const [files, marked, after] of TRUE[code]) {
    const title = JSON.stringify(files).slice(0, 110);
    test(`finds ${title}`, () => expectFinding(code, files, marked, after));
    test(`finds with BOM and CRLF ${title}`, () => expectFinding(code, onWindows(files), marked, after));
  }
  for (const files of NEAR_MISSES[code]) {
    test(`passes ${JSON.stringify(files).slice(0, 110)}`, async () => {
      expect((await findingsOf(machine({ ...CODE, ...files }))).map(({ message }) => message)).toEqual([]);
    });
  }
});

test('a finding never repeats the secret', async () => {
  const [finding] = await findingsOf(machine({ 'CLAUDE.md': TOKEN }));
  expect(finding).toMatchObject({ severity: 'error', message: expect.not.stringContaining(TOKEN.slice(4, 12)) });
});

test("a launch from a package reports the root file's import, and takes the root's grades", async () => {
  const files = {
    ...GIT,
    'CLAUDE.md': '@AGENTS.md',
    'AGENTS.md': 'x',
    'pkg/a.ts': '',
    '.memory-stack.json': '{"findings": {"import-not-loaded": "error"}}',
  };
  expect(await findingsOf(machine(files), 'pkg')).toMatchObject([
    { code: 'import-not-loaded', severity: 'error', path: absolute('CLAUDE.md') },
  ]);
});

test('a code can be turned off, and a mistake in the grades is an error', async () => {
  const system = machine({
    'CLAUDE.md': '@gone.md',
    '.memory-stack.json': '{"findings": {"import-not-loaded": "off", "typo": "off"}}',
  });
  expect(await findingsOf(system)).toMatchObject([
    { severity: 'error', message: 'Memory Stack has no finding "typo".' },
  ]);
});
