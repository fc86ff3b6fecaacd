// `stale-reference` beyond links and code spans: scripts, commands, trees, skills, and the texts that are read.
import { describe, expect, test } from 'vitest';
import { removed, tracked, versions } from '../../support/git';
import { machine } from '../../support/machine';
import { carryOut, findingsOf } from '../../support/plans';

const manifest = (scripts, more = {}) => JSON.stringify({ scripts, ...more });
const block = (text, language = 'sh') => `\`\`\`${language}\n${text}\n\`\`\`\n`;

const FILES = {
  'package.json': manifest({ check: 'tsc', 'db:seed': 'a', 'db:reset': 'b' }, { devDependencies: { knip: '1' } }),
  'web/package.json': manifest({ dev: 'vite' }, { name: '@app/web' }),
  'api/package.json': manifest({ serve: 'node .' }, { name: 'api' }),
  'composer.json': manifest({ analyse: 'phpstan' }),
  Makefile: 'CC := cc\nall docs: a\n\tcc a\n',
  'lib/Makefile': 'include rules.mk\n',
  justfile: 'alias t := tidy\n@tidy flag="a":\n  cargo fmt\n',
  'Taskfile.yml': 'tasks:\n  gen:\n    aliases: [g]\n    cmds: [go generate]\n',
  'src/api/a.ts': '',
  'src/api/b.ts': '',
  'src/api/c.ts': '',
  'docs/Guide.md': '',
  '.claude/skills/ship/SKILL.md': '---\ndescription: Ships\n---\nShip.',
};
const PROJECT = {
  ...FILES,
  ...tracked(...Object.keys(FILES)),
  ...versions('package.json', FILES['package.json'], manifest({ types: 'tsc', e2e: 'playwright', knip: 'knip' })),
  ...versions('Makefile', 'all manual: a\n\tcc a\n'),
  ...removed({
    'src/api/gone.ts': null,
    'src/api/first.ts': 'src/api/a.ts',
    'src/api/date-utils.ts': null,
    'out/a.js': null,
    '.claude/skills/deploy/SKILL.md': '.claude/skills/ship/SKILL.md',
    '.claude/agents/db-expert.md': null,
    '.claude/commands/init.md': null,
    '.claude/commands/loop/router.md': null,
    'src/index.ts': null,
    'old/settings.local.toml': null,
  }),
  '.gitignore': 'out/*\n',
};
const SKILL = '.claude/skills/s/SKILL.md';
const LIVE = '`src/api/a.ts` `src/api/b.ts` `src/api/c.ts`\n\n';

const staleIn = async (system) => (await findingsOf(system)).filter(({ code }) => code === 'stale-reference');
const gradesOf = async (files) => (await staleIn(machine({ ...PROJECT, ...files }))).map((it) => it.severity);
const messagesOf = async (system) => (await staleIn(system)).map(({ message }) => message);

describe.each([
  ['LF', (text) => text],
  ['a BOM and CRLF', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
])('with %s', (_, saved) => {
  test.each([
    ['Run `npm run types`.', 'The script types was renamed to check in package.json.', '`npm run check`'],
    [block('$ CI=1 pnpm e2e --ui'), 'The script e2e was removed from package.json.'],
    ['Run `yarn db:push`.', 'package.json has no script db:push.'],
    ['Run `pnpm --filter web serve:all`.', 'web/package.json has no script serve:all.'],
    ['Run `npm run serve -w @app/web`.', 'web/package.json has no script serve.'],
    [block('cd api &&\n  npm run watch'), 'api/package.json has no script watch.'],
    ['Run `composer run lint`.', 'composer.json has no script lint.'],
    ['Run `make -j4 manual V=1`.', 'The target manual was renamed to docs in Makefile.', '`make -j4 docs V=1`'],
    ['Run `make all manual`.', 'The target manual was renamed to docs in Makefile.', '`make all docs`'],
    ['See [it](mdc:src/api/first.ts).', 'src/api/first.ts was renamed to src/api/a.ts.', '(mdc:src/api/a.ts)'],
    ['Run `just fmt`.', 'justfile has no recipe fmt.'],
    ['Run `task mocks`.', 'Taskfile.yml has no task mocks.'],
    ['Run `npx vitest src/api/first.ts`.', 'src/api/first.ts was renamed to src/api/a.ts.', 'vitest src/api/a.ts`'],
    [block('let a;\n// See src/api/gone.ts', 'ts'), 'src/api/gone.ts was removed.'],
    [block('app/\n└── src/\n    └── api/\n        └── first.ts # a', ''), /first.ts was renamed/, '└── a.ts # a'],
    ['Use `date-utils.ts`.', 'date-utils.ts was removed.'],
    ['Keep `docs/guide.md` short.', 'docs/guide.md is spelled docs/Guide.md.', '`docs/Guide.md`'],
    ['First read `docs/style.md`.', 'There is no docs/style.md.'],
    ['参考：`docs/架构.md`', 'There is no docs/架构.md.'],
    ['`docs/style.md` を参照', 'There is no docs/style.md.'],
    ['See `docs/style.md`. See `docs/style.md`. If unsure, see `docs/style.md`.', 'There is no docs/style.md.'],
    ['Then run /deploy.', 'The skill deploy was renamed to ship.', 'run /ship.'],
    ['Ask `db-expert`.', 'The subagent db-expert was removed.'],
    ['Never edit `src/api/first.ts`.', /was renamed/, '`src/api/a.ts`'],
  ])('finds %j', async (text, message, mended) => {
    const system = machine({ ...PROJECT, 'CLAUDE.md': saved(`# A\n\n${text}\n`) });
    const found = await staleIn(system);
    expect(found).toMatchObject([{ severity: 'information', message: expect.stringMatching(message) }]);
    const [plan] = (await found[0].fixes?.()) ?? [];
    expect(!!plan).toBe(!!mended);
    if (!plan) return;
    await carryOut(system, plan);
    expect(system.read(found[0].path)).toContain(mended);
    expect(await staleIn(system)).toEqual([]);
  });

  test.each(['- `src/api/d.ts`: dates', block('src/api/\n└── d.ts', '')])('hints at %j', async (text) => {
    const system = machine({ ...PROJECT, 'CLAUDE.md': saved(`# A\n\n${LIVE}${text}\n`) });
    expect(await staleIn(system)).toMatchObject([{ severity: 'hint', message: 'There is no src/api/d.ts.' }]);
  });
});

test.each([
  '`pnpm install`, `pnpm vitest`, `pnpm knip`, `bun test`, `bun run a.ts`, `composer require a/b`, `git diff origin/main`',
  '`npm run dev`, `pnpm -C api serve`, `yarn workspace api serve`, `make docs`, `just t`, `just tidy`, `task g`',
  '`npm run <script>`, `pnpm --filter <name> run e2e`, `npm run my-script`, `npm run e2e --if-present`, `make $T`',
  '`cd ../other && npm run e2e`, `cd build && make install`, `make -C lib shared`, `make -f other.mk all2`',
  block('git clone https://a.io/b\nnpm run e2e') + block('make sure that it works', ''),
  block('make all - builds it\nmake docs   builds pages\njust tidy src') +
    '[a](mdc:src/api/a.ts) [b](mdc:https:/a.io/b)',
  'Run `make lint` if there is one. `npm run e2e` was removed.',
  block('touch src/api/gone.ts\necho > src/api/gone.ts') + block("load('src/api/gone.ts')", 'js'),
  'Do not edit these:\n\n- `src/api/gone.ts`',
  'The build fills `out/`. See [types](node_modules/a/README.md).',
  'Write the result to `src/api/gone.ts`. There is no `src/api/first.ts`.',
  'Read `docs/local.md` if it exists, and see `other/notes.md`.',
  block('ls docs/guide.md 2>/dev/null'),
  'It looks in:\n\n1. `src/api/a.ts`\n2. `src/api/first.ts`',
  '| Old | New |\n| - | - |\n| `src/api/gone.ts` | none |',
  'Yours go in `settings.local.toml`.',
  block('src/api/\n└── d.ts', ''),
  'Run /init or /ship, and call `GET /deploy`.',
])('says nothing of %j', async (text) => {
  expect(await messagesOf(machine({ ...PROJECT, 'CLAUDE.md': text }))).toEqual([]);
});

test.each([
  SKILL,
  '.claude/skills/s/more/a.md',
  '.claude/commands/c.md',
  '.claude/agents/a.md',
  '.agents/skills/s/SKILL.md',
  '.cursor/rules/r.mdc',
  '.cursorrules',
  '.github/copilot-instructions.md',
  'GEMINI.md',
])('reads %s', async (file) => {
  expect(await messagesOf(machine({ ...PROJECT, [file]: 'Run `npm run e2e`.' }))).toHaveLength(1);
});

test('a skill that may be for any project needs more evidence', async () => {
  expect(await gradesOf({ [SKILL]: '`npm run check`, `npm run db:push`, [a](../../../a.md)' })).toEqual(['hint']);
  expect(await gradesOf({ [SKILL]: '`npm run db:seed`, `npm run db:reset`, `npm run db:push`' })).toEqual([
    'information',
  ]);
  expect(await gradesOf({ [SKILL]: '[More](more/a.md)' })).toEqual(['information']);
  expect(await gradesOf({ '.claude/skills/s/CHANGELOG.md': '`src/api/gone.ts`' })).toEqual([]);
});

test.each([
  'Start in `src/index.ts`.',
  block('src/\n└── api/\n    └── gone.ts', ''),
  block('Failed:\n- src/api/gone.ts', ''),
])('a skill may hold %j by chance, unless its other paths exist', async (text) => {
  expect(await gradesOf({ [SKILL]: text })).toEqual(['hint']);
  expect(await gradesOf({ [SKILL]: LIVE + text })).toEqual(['information']);
});

test.each([
  ['s', 'github', 'hint'],
  ['s', 'local', 'information'],
  ['other', 'github', 'information'],
])('with %s from %s in the lock file, a dead link of a skill is %s', async (name, sourceType, grade) => {
  const lock = JSON.stringify({ skills: { [name]: { sourceType } } });
  expect(await gradesOf({ [SKILL]: '[More](more/a.md)', 'skills-lock.json': lock })).toEqual([grade]);
});

test('the name of a command that lay in a subfolder may mean something else', async () => {
  expect(await gradesOf({ 'CLAUDE.md': 'Import from `/router`.' })).toEqual(['hint']);
});

test('a skill that is gone may now come from a plugin', async () => {
  expect(await gradesOf({ 'CLAUDE.md': 'Run `claude plugin install kit`, then /deploy.' })).toEqual(['hint']);
});

test('a distinct name in the tree of a skill is no chance', async () => {
  expect(await gradesOf({ [SKILL]: block('src/api/\n└── date-utils.ts', '') })).toEqual(['information']);
});

test('marks the code span, as baselines know it, though a command names the path earlier', async () => {
  const found = await staleIn(machine({ ...PROJECT, 'CLAUDE.md': '`node src/api/gone.ts`\n\n`src/api/gone.ts`' }));
  expect(found).toMatchObject([{ about: 'src/api/gone.ts', start: { line: 2 } }]);
});

test('follows an edit of package.json or the Makefile', async () => {
  const system = machine({ ...PROJECT, 'CLAUDE.md': '`npm run check` and `make site`' });
  expect(await messagesOf(system)).toEqual(['Makefile has no target site.']);
  system.write('package.json', manifest({ verify: 'tsc' }));
  system.write('Makefile', 'site:\n');
  await system.engine.disk.refresh();
  expect(await messagesOf(system)).toEqual(['The script check was renamed to verify in package.json.']);
});
