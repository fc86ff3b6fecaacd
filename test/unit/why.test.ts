import { describe, expect, test } from 'vitest';
import { Service } from '../../src/service/service';
import { APP, loadedPaths, machine, MEMORY, scoped } from '../support/machine';
import { apply } from '../support/plans';

const RULE = '.claude/rules/r.md';

function project(files) {
  const system = machine(files);
  const ask = (question, file, instruction, more) =>
    new Service({ machine: system }).ask(question, { launchFolder: APP, file, instruction, ...more });
  return { system, ask, why: (file, instruction = RULE) => ask('why/explain', file, instruction) };
}

describe('the nearest pattern, where it stops, and the first fix', () => {
  test.each([
    [
      ['lib/**', 'src/api/**/*.ts'],
      'src/web/cart.ts',
      'src/api/**/*.ts',
      ['src/', 'api', 'web/'],
      'src/{api,web}/**/*.ts',
    ],
    [['src/{a,b}/**'], 'src/c/x.ts', 'src/{a,b}/**', ['src/', 'a', 'c/'], 'src/{a,b,c}/**'],
    [['*.css', 'src/**/*.ts'], 'src/web/a.tsx', 'src/**/*.ts', ['src/web/', '*.ts', 'a.tsx'], 'src/**/*.{ts,tsx}'],
    [['*.css', '*.ts'], 'src/a.tsx', '*.ts', ['src/', '*.ts', 'a.tsx'], '*.{ts,tsx}'],
    [['src/*.ts'], 'src/web/a.ts', 'src/*.ts', ['src/', '*.ts', 'web/'], 'src/**/*.ts'],
    [['src/api/**'], 'pkg/src/api/a.ts', 'src/api/**', ['', 'src', 'pkg/'], '**/src/api/**'],
    [['./src/**'], 'src/a.ts', './src/**', ['', '.', 'src/'], '/src/**'],
    [['app/x/**'], 'app/[id]/page.ts', 'app/x/**', ['app/', 'x', '[id]/'], 'app/{x,\\[id\\]}/**'],
    [['src/api/*.ts'], 'docs/a.md', 'src/api/*.ts', ['', 'src', 'docs/'], 'docs/**/*.md'],
  ])('%j for %s', async (patterns, file, pattern, [matched, wanted, found], fix) => {
    const answer = await project({ [RULE]: scoped(...patterns) }).why(file);
    expect(answer).toMatchObject({ verdict: 'not-loaded', nearest: { pattern, matched, wanted, found } });
    expect(answer.nearest.place.line).toBe(3 + patterns.indexOf(pattern));
    expect(answer.fixes[0].pattern).toBe(fix);
  });
});

describe('every fix makes the rule load, and keeps what it matched', () => {
  test.each([
    ['a list', '---\npaths:\n  - src/api/** # the server\ntitle: x\n---\nbody\n'],
    ['a list with BOM and CRLF', '\uFEFF---\r\npaths:\r\n  - "src/api/**"\r\n---\r\nbody\r\n'],
    ['a list on one line', "---\npaths: ['lib/**', 'src/api/**']\n---\nbody\n"],
    ['one string', '---\npaths: src/api/**, lib/**\n---\nbody\n'],
    ['a pattern that takes the file back', scoped('src/**/*.ts', '!cart.ts')],
  ])('%s', async (_, text) => {
    const files = { [RULE]: text, 'src/api/a.ts': '', 'src/web/cart.ts': '' };
    const { fixes } = await project(files).why('src/web/cart.ts');
    expect(fixes.length).toBeGreaterThan(1);
    for (const { id } of fixes) {
      const { system, ask } = project(files);
      await apply(system, await ask('why/fix', 'src/web/cart.ts', RULE, { fix: id }));
      for (const file of ['src/api/a.ts', 'src/web/cart.ts'])
        expect(loadedPaths(await system.stack(file), 'read')).toEqual([RULE]);
      expect(loadedPaths(await system.stack('docs/a.md'))).toEqual([]);
      expect(/[^\r]\n/.test(system.read(RULE))).toBe(!text.includes('\r'));
    }
  });
});

test("a nested rule's patterns count from its own folder", async () => {
  const answer = await project({ 'pkg/.claude/rules/n.md': scoped('src/*.ts') }).why('pkg/src/a.js', 'n');
  expect(answer.nearest.sentence).toBe(
    '`src/*.ts` matches as far as `src/`, then wants `*.ts` where the path has `a.js`',
  );
});

test('a skill with paths is answered like a rule', async () => {
  const skill = '---\ndescription: migrates\npaths: db/old/**\n---\nbody';
  const { system, ask, why } = project({ '.claude/skills/migrate/SKILL.md': skill, 'db/new/1.sql': '' });
  expect((await why('db/new/1.sql', 'migrate')).nearest).toMatchObject({ matched: 'db/', wanted: 'old' });
  await apply(system, await ask('why/fix', 'db/new/1.sql', 'migrate', { fix: 'replace db/{old,new}/**' }));
  expect((await why('db/new/1.sql', 'migrate')).verdict).toBe('loads');
});

test('any instruction gets an answer, and what cannot be changed here gets no fix', async () => {
  const { why } = project({
    'CLAUDE.md': 'root',
    'lib/CLAUDE.md': '@style.md',
    'lib/style.md': 'style',
    'README.md': 'no memory',
    [RULE]: scoped('*.ts'),
    '.claude/settings.json': '{"claudeMdExcludes":["**/r.md"]}',
    '/etc/claude-code/.claude/rules/policy.md': scoped('*.css'),
  });
  const answers = [];
  for (const instruction of ['CLAUDE.md', 'lib/CLAUDE.md', 'style.md', 'README.md', 'r', 'policy']) {
    const {
      verdict,
      why: { code },
      fixes,
    } = await why('src/a.ts', instruction);
    answers.push([verdict, code, ...fixes]);
  }
  expect(answers).toEqual([
    ['loads', 'always'],
    ['not-loaded', 'other-folder'],
    ['not-loaded', 'other-folder'],
    ['not-loaded', 'unknown'],
    ['not-loaded', 'excluded'],
    ['not-loaded', 'no-match'],
  ]);
});

test('a name that fits no file, or several, is refused', async () => {
  const { why } = project({ '.claude/rules/a/x.md': scoped('*.js'), '.claude/rules/b/x.md': scoped('*.js') });
  await expect(why('a.ts', 'gone.md')).rejects.toThrow('There is no file or instruction "gone.md"');
  await expect(why('a.ts', 'x')).rejects.toThrow('.claude/rules/a/x.md, .claude/rules/b/x.md');
});

test.each(['.claude/skills/a/ref.md', `${MEMORY}/n.md`])('%s is opened on demand', async (path) => {
  const { why } = project({ '.claude/skills/a/SKILL.md': '---\ndescription: a\n---\nbody', [path]: 'x' });
  expect((await why('a.ts', path)).why.code).toBe('on-demand');
});

describe('a flawed pattern comes first, with its fix', () => {
  test.each([
    [['**/*.test.ts', './e2e/**'], 'e2e/checkout.feature', './e2e/**', '/e2e/**'],
    [['src/*.js', 'src\\api\\**'], 'src/api/a.ts', 'src\\api\\**', 'src/api/**'],
    [['app/*.js', 'app/[id]/**'], 'app/[id]/a.ts', 'app/[id]/**', 'app/\\[id\\]/**'],
    [['src/*.js', `${APP}/src/api/**`], 'src/api/a.ts', `${APP}/src/api/**`, 'src/api/**'],
  ])('%j for %s', async (patterns, file, pattern, better) => {
    const { nearest, fixes } = await project({ [RULE]: scoped(...patterns), [file]: '' }).why(file);
    expect(nearest).toMatchObject({ pattern, sentence: expect.stringContaining('does not match what it names') });
    expect(fixes[0]).toMatchObject({ pattern: better, title: `Change to ${better}` });
    expect(fixes.filter(({ title }) => title.startsWith('Widen'))).toEqual([]);
  });

  test('unless it is about other files', async () => {
    const { nearest } = await project({ [RULE]: scoped('./e2e/**', 'src/api/**') }).why('src/web/a.ts');
    expect(nearest.pattern).toBe('src/api/**');
  });
});

describe('a rule that is kept out in another way', () => {
  const MDC = '.claude/rules/r.mdc';
  const excluded = { '.claude/settings.local.json': '{"claudeMdExcludes":["**/r.md"]}' };

  test.each([
    [RULE, { [RULE]: scoped('*.ts'), ...excluded }, 'Stop excluding r.md'],
    [MDC, { [MDC]: scoped('*.ts') }, `Rename to ${RULE}`],
    [RULE, { [RULE]: '---\npaths: [**/*.ts, **/*.css]\n---\nbody\n' }, 'Quote each pattern'],
  ])('%s in %j offers its fix', async (path, files, title) => {
    const { system, ask, why } = project({ ...files, 'a.ts': '' });
    const [fix] = (await why('a.ts', path)).fixes;
    expect(fix.title).toBe(title);
    await apply(system, await ask('why/fix', 'a.ts', path, { fix: fix.id }));
    expect((await why('a.ts')).verdict).toBe('loads');
  });

  test.each([
    [RULE, { [RULE]: scoped('*.css'), ...excluded }],
    [MDC, { [MDC]: scoped('*.css') }],
  ])('%s offers no fix after which it still would not load', async (path, files) => {
    expect((await project({ ...files, 'a.ts': '' }).why('a.ts', path)).fixes).toEqual([]);
  });

  test('no fix is offered that the judge refuses', async () => {
    const { why } = project({
      '.claude/skills/linked': { symlink: '/home/dev/shared/linked' },
      '~/shared/linked/SKILL.md': scoped('src/api/**'),
      'src/web/a.ts': '',
    });
    expect(await why('src/web/a.ts', 'linked')).toMatchObject({ nearest: { wanted: 'api' }, fixes: [] });
  });
});

test("a file of a plugin that does not load gets the plugin's cause", async () => {
  const folder = '~/.claude/skills/kit';
  const { why } = project({
    [`${folder}/.claude-plugin/plugin.json`]: '{"name":"kit","version":1}',
    [`${folder}/skills/a/SKILL.md`]: '---\ndescription: a\n---\nbody',
  });
  expect((await why('a.ts', `${folder}/skills/a/SKILL.md`)).why.code).toBe('invalid-manifest');
});
