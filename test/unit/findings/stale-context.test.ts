// `stale-reference` by what stands around a name: its list, its heading, its neighbours and the ignore files.
import { describe, expect, test } from 'vitest';
import { removed, tracked, versions } from '../../support/git';
import { machine } from '../../support/machine';
import { block } from '../../support/markdown';
import { findingsOf } from '../../support/plans';

const list = (...names) => names.map((name) => `- \`${name}\`: a part\n`).join('');

const FILES = {
  '.gitignore': 'api/uploads/\nsrc/fonts/*.woff\n',
  'package.json': '{ "scripts": { "build": "tsc" } }',
  Makefile: '-include .env\nall:\n\tcc a\n',
  'mise.toml': '[tasks."db:seed"]\nrun = "a"\nalias = "ds"\n',
  'mise-tasks/db/reset': '',
  'ops/Makefile': '%:\n\tjust $@\n',
  'ops/justfile': 'ship:\n  a\n',
  'src/jobs/mail.py': '',
  'src/jobs/bills.py': '',
  'src/lib/db.ts': '',
  'fakes/clock.py': '',
  'pkg/log/log.go': '',
  'tests/test_mail.py': '',
  'docs/guide.md': '',
  '.claude/commands/plan.md': 'Plan.',
};
const PROJECT = {
  ...FILES,
  ...tracked(...Object.keys(FILES)),
  ...versions('ops/Makefile', FILES['ops/Makefile'], 'ship:\n\ta\n'),
  ...removed({
    'src/lib/auth.ts': null,
    'src/jobs/clock.py': null,
    'src/jobs/sweep.py': null,
    'src/cron/tick.py': null,
    'docs/ai': 'docs',
    jobs: 'src/jobs',
    Jenkinsfile: null,
    '.claude/skills/web-driver/SKILL.md': null,
  }),
};
const SKILL = '.claude/skills/s/SKILL.md';
const COMMAND = '.claude/commands/c.md';

const staleIn = async (files) =>
  (await findingsOf(machine({ ...PROJECT, ...files })))
    .filter(({ code }) => code === 'stale-reference')
    .map(({ severity, message }) => `${severity}: ${message}`);
const never = (path) => `hint: There is no ${path}.`;
const ofMachine = (path) => `hint: ${path} is a path of one person's machine.`;

describe.each([
  ['LF', (text) => text],
  ['a BOM and CRLF', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
])('with %s', (_, saved) => {
  test.each([
    [`## Jobs (\`src/jobs/\`)\n\n${list('mail.py', 'tax.py')}`, never('src/jobs/tax.py')],
    ['- src/jobs/\n  - `tax.py`\n- `other.py`', never('src/jobs/tax.py')],
    [`In \`src/jobs/\`:\n${list('mail.py', 'clock.py')}`, 'information: src/jobs/clock.py was removed.'],
    [list('mail.py', 'bills.py', 'sweep.py'), 'information: sweep.py was removed.'],
    ['The jobs are `mail.py`, `bills.py`, `tax.py`.', never('tax.py')],
    [block('src/\n├── lib/\n└── jobs/\n    ├── mail.py#mail\n    └── tax.py#tax'), never('src/jobs/tax.py')],
    [block('src/\n├── lib/\n└── jobs/\n\u00A0\u00A0 └── tax.py（数据迁移实例）'), never('src/jobs/tax.py')],
    ['Linters are set in `.golangci.yml`.', never('.golangci.yml')],
    ['Keys are in `pkg/ctxkeys`.', never('pkg/ctxkeys')],
    ['## Taxes (src/jobs/tax/)', never('src/jobs/tax/')],
    ['Jobs: `src/jobs/{mail,tax}.py`', never('src/jobs/tax.py')],
    [block('pytest tests/test_tax.py', 'sh'), never('tests/test_tax.py')],
    ['The `Jenkinsfile` builds it.', 'hint: Jenkinsfile was removed.'],
    ['Pages are in `docs/ai/`.', 'information: The files of docs/ai/ were moved to docs/.'],
    ['## Recent changes\n\n### Logins\n\n- Added `src/lib/auth.ts`', 'hint: src/lib/auth.ts was removed.'],
    ['- 2025-03-01: Logins. They are in `src/lib/auth.ts`.', 'hint: src/lib/auth.ts was removed.'],
    [`${block('## Changelog')}\nEdit \`src/lib/auth.ts\`.`, 'information: src/lib/auth.ts was removed.'],
    ['The till has its own repository. Run `make gen` there.', 'hint: Makefile has no target gen.'],
    ['Run `make gen`.', 'information: Makefile has no target gen.'],
    ['Run `make -C ops gen`.', 'hint: ops/Makefile has no target gen.'],
    ['Run `pnpm lint`.', 'hint: package.json has no script lint.'],
    ['Run `mise run db:drop`.', 'information: mise.toml has no task db:drop.'],
    ['Open `/Users/ann/My Work/notes`.', ofMachine('/Users/ann/My Work/notes')],
    ['Run `cd /Users/ann/my\\ work/notes`.', ofMachine('/Users/ann/my\\ work/notes')],
    ['Run `cp /Users/ann/a.txt out/b.txt`.', ofMachine('/Users/ann/a.txt')],
  ])('finds %j', async (text, finding) => {
    expect(await staleIn({ 'CLAUDE.md': saved(`${text}\n`) })).toEqual([finding]);
  });
});

test.each([
  'Fonts are in `src/fonts/`.',
  block('shop/\n├── src/\n├── docs/\n└── uploads/'),
  block('[ -f src/lib/auth.ts ] && node src/lib/auth.ts', 'sh'),
  'It imports the non-existent `src/lib/auth.ts`.',
  'Browse with the `web-driver` MCP server.',
  'Workers are in `jobs/`.',
  'Import `src/lib/db`.',
  'Run `mise run db:seed`, `mise run ds`, `mise run db:reset`, `mise install` or `make -C ops ship`.',
  '| Job | Calls |\n| - | - |\n| `mail.py` | `smtp.py` |\n| `bills.py` | none |',
  `## Examples\n\n${list('src/jobs/mail.py', 'src/jobs/bills.py', 'src/jobs/tax.py')}`,
  `Tests of \`src/jobs/\` use:\n${list('clock.py', 'test_mail.py')}`,
  list('docs/', 'src/', 'feat/*', 'fix/*'),
  'We do not use `tailwind.config.js`.',
  'Keep each CLAUDE.md/AGENTS.md pair equal.',
  'On this machine that is `/Users/ann/notes`.',
])('says nothing of %j', async (text) => {
  expect(await staleIn({ 'CLAUDE.md': text })).toEqual([]);
});

test.each([
  [COMMAND, 'First @.claude/commands/plan.md, then @.claude/commands/do.md', '.claude/commands/do.md'],
  [COMMAND, list('src/jobs/', 'src/lib/', 'src/shop/'), 'src/shop/'],
  [SKILL, '- **assets/form.json**: the form', 'assets/form.json'],
])('%s gets a hint for %j', async (file, text, path) => {
  expect(await staleIn({ [file]: text })).toEqual([never(path)]);
});

test('a skill that git tracks in an ignored folder needs its pages', async () => {
  const files = { [SKILL]: '[More](more.md)', '.gitignore': '.claude/\n' };
  expect(await staleIn({ ...files, ...tracked(SKILL) })).toEqual(['information: There is no more.md.']);
});

test('a folder that is gone may now lie in a submodule', async () => {
  const text = { 'CLAUDE.md': 'Edit `src/cron/tick.py`. Then `kit/src/cron/`.' };
  expect(await staleIn({ ...text, ...tracked(...Object.keys(FILES), 'vendor/kit@') })).toEqual([
    'hint: src/cron/tick.py was removed.',
  ]);
});
