// `stale-reference` for aliases, paths of one machine, the arguments of commands, and files that do not load.
import { describe, expect, test } from 'vitest';
import { removed, tracked } from '../../support/git';
import { machine } from '../../support/machine';
import { findingsOf } from '../../support/plans';

const block = (text, language = 'sh') => `\`\`\`${language}\n${text}\n\`\`\`\n`;

const FILES = {
  'tsconfig.json': '\uFEFF{ // a remark\n"compilerOptions": { "paths": { "@/*": ["./src/*"], } } }',
  'core/package.json': '{ "name": "@shop/core" }',
  'core/src/money.ts': '',
  'src/lib/db.ts': '',
  'src/ui/index.tsx': '',
  'scripts/seed.py': '',
  'data/items.json': '',
  'docs/guide.md': '',
  'shop/__init__.py': '',
  'shop/cli.py': '',
  'Cargo.toml': '[[bin]]\nname = "till"\n',
  'src/bin/scan.rs': '',
};
const PROJECT = {
  ...FILES,
  ...tracked(...Object.keys(FILES)),
  ...removed({
    'src/lib/sql.ts': 'src/lib/db.ts',
    'src/lib/auth.ts': null,
    frontend: null,
    'jobs/mail.py': null,
    'jobs/bills.py': null,
  }),
  '.gitignore': 'src/lib/generated\nCLAUDE.local.md\n',
};

const ofCode = async (files, code = 'stale-reference') =>
  (await findingsOf(machine({ ...PROJECT, ...files }))).filter((finding) => finding.code === code);

describe.each([
  ['LF', (text) => text],
  ['a BOM and CRLF', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
])('with %s', (_, saved) => {
  test.each([
    ['Query through `@/lib/sql`.', '@/lib/sql stands for src/lib/sql.ts, which was renamed to src/lib/db.ts.'],
    [block("import { a } from '@/lib/auth.js';", 'ts'), '@/lib/auth.js stands for src/lib/auth.ts, which was removed.'],
    ['Run `cd frontend && npm start`.', 'frontend was removed.'],
    [block('cd frontend\nnpm start'), 'frontend was removed.'],
    ['Read `docs/plan.md` first.', 'There is no docs/plan.md.'],
    [block('python -m shop.nightly --all'), 'The project has no Python module shop.nightly.'],
    ['Run `cargo run --bin lex`.', 'The project has no Cargo binary lex.'],
    [block('site/\n└── src/\n    └── lib/\n        └── sql.ts', ''), /was renamed to src\/lib\/db.ts.$/],
  ])('finds %j', async (text, message) => {
    expect(await ofCode({ 'CLAUDE.md': saved(`# A\n\n${text}\n`) })).toMatchObject([
      { severity: 'information', message: expect.stringMatching(message) },
    ]);
  });

  test.each([
    [block('uv run python scripts/migrate.py --all'), 'There is no scripts/migrate.py.'],
    ['Then `git add data/issues.jsonl`.', 'There is no data/issues.jsonl.'],
    ['Log through `@/lib/log`.', '@/lib/log stands for src/lib/log, which is not there.'],
    ['Taxes: `@shop/core/src/tax.ts`', '@shop/core/src/tax.ts stands for core/src/tax.ts, which is not there.'],
    ['Versions are pinned in `requirements.txt`.', 'There is no requirements.txt.'],
    ['Taxes are in `/src/lib/tax.ts`.', 'There is no /src/lib/tax.ts.'],
    ['Read `../docs/guide.md`.', '../docs/guide.md is spelled docs/guide.md.'],
    ['See [it](/home/ann/shop/docs/guide.md).', /one person's machine. The project has docs\/guide.md.$/],
    ['Read `C:\\Users\\ann\\shop\\docs\\guide.md`.', /The project has docs\/guide.md.$/],
    ['Notes are in /Users/ann/app/notes.', "/Users/ann/app/notes is a path of one person's machine."],
  ])('only hints at what git never had in %j', async (text, message) => {
    expect(await ofCode({ 'CLAUDE.md': saved(`# A\n\n${text}\n`) })).toMatchObject([
      { severity: 'hint', message: expect.stringMatching(message) },
    ]);
  });
});

test.each([
  'It serves `/docs/app.js`. Set `/home/some-user/shop/docs/guide.md`.',
  '`@/lib/db`, `@/lib/db.js`, `@/ui`, `@/lib/generated`, `@shop/core/tax`, `@other/lib/log`, `@/lib/my-helper`, `@/config/`',
  block("import { a } from '@/lib/orders';", 'ts'),
  '`@/lib/auth` was removed.',
  'Never write a path such as `/Users/ann/shop`. Yours is `/Users/you/shop/docs/guide.md`.',
  'Logs are in `/home/ubuntu/logs/out.log`, and settings in `/root/.config/docs/guide.md`.',
  block('ssh box\ncat /home/ann/shop/docs/guide.md') + block('{ "path": "/Users/ann/shop" }', 'json'),
  block('git clone https://a.io/frontend\ncd frontend') + block('cd lib\ncd unknown'),
  block('node scripts/seed'),
  block('python -m shop.cli\npython -m http.server\ncargo run --bin till\ncargo run --bin scan'),
  `\`src/lib/db.ts\` \`scripts/seed.py\` \`docs/guide.md\`\n\n${block('feature/\n└── Page.tsx', '')}`,
  block('echo 1 > scripts/once.py\npython scripts/once.py'),
  block('cd ../tools\npython scripts/migrate.py') + block('git add src/lib/cart.ts'),
])('says nothing of %j', async (text) => {
  expect(await ofCode({ 'CLAUDE.md': text })).toEqual([]);
});

describe('a path that git never had, among files that exist', () => {
  const among = (text) => `\`src/lib/db.ts\` \`scripts/seed.py\` \`docs/guide.md\`\n\n${text}\n`;

  test.each([
    [block('src/\n├── lib/\n└── mail/', ''), 'src/mail/'],
    [block('pytest shop/test_tax.py'), 'shop/test_tax.py'],
    ['- `docs/plan.md`: the plan', 'docs/plan.md'],
  ])('is a hint in %j', async (text, path) => {
    expect(await ofCode({ 'CLAUDE.md': among(text) })).toMatchObject([
      { severity: 'hint', message: `There is no ${path}.` },
    ]);
    expect(await ofCode({ '.claude/commands/a.md': among(text) })).toEqual([]);
  });

  test.each(['CLAUDE.md', '.claude/commands/a.md'])('is a hint in %s if it lies among the sources', async (file) => {
    expect(await ofCode({ [file]: among('Taxes are worked out by `src/tax.ts`, in `src/ui/forms/`.') })).toMatchObject([
      { severity: 'hint', message: 'There is no src/tax.ts.' },
      { severity: 'hint', message: 'There is no src/ui/forms/.' },
    ]);
  });

  test('is a hint in a subagent', async () => {
    const text = `---\nname: a\ndescription: A\n---\n${among('You own `docs/goals.md`.')}`;
    expect(await ofCode({ '.claude/agents/a.md': text })).toMatchObject([{ severity: 'hint' }]);
  });

  test.each([
    'Add tests in `src/tax.test.ts`.',
    'Pages are in `src/ui/.../page.tsx`.',
    'Reports are saved under `data/reports/`.',
    'Events go to `data/events.jsonl`, through `src/lib.Setup`.',
    'The server is `src/server.ts` (future).',
    'Taxes are worked out by `billing/tax.ts`.',
    'See `docs/bench.md` in the sibling repo.',
    "The bench is `../shop-bench`.\n\nSee shop-bench's `docs/bench.md`.",
  ])('is passed over in %j', async (text) => {
    expect(await ofCode({ 'CLAUDE.md': among(text) })).toEqual([]);
  });
});

test('a personal file may name its own machine', async () => {
  expect(await ofCode({ 'CLAUDE.local.md': 'Notes are in `/Users/ann/notes`.' })).toEqual([]);
});

test('a path of one machine is reported on that machine too', async () => {
  const files = { 'CLAUDE.md': 'Read `/Users/ann/notes/a.md`.', '/Users/ann/notes/a.md': '' };
  expect(await ofCode(files)).toHaveLength(1);
});

test('an AGENTS.md that does not load is checked, unless it is a template', async () => {
  const text = 'Run `jobs/mail.py`.';
  const found = await ofCode({
    'CLAUDE.md': 'A',
    'AGENTS.md': text,
    'assets/CLAUDE.md': 'A',
    'assets/AGENTS.md': text,
  });
  expect(found.map(({ path }) => path)).toEqual([expect.not.stringContaining('assets')]);
});

test('the files of a folder that is gone are one decision', async () => {
  const found = await ofCode({ 'CLAUDE.md': '`jobs/mail.py`\n\n`jobs/bills.py`\n\n`src/lib/auth.ts`\n' });
  expect(found.map(({ severity }) => severity)).toEqual(['information', 'hint', 'information']);
});

test('the missing imports of one folder are one decision', async () => {
  const found = await ofCode({ 'CLAUDE.md': '@docs/a.md\n@docs/b.md\n@src/c.md\n' }, 'import-not-loaded');
  expect(found.map(({ severity }) => severity)).toEqual(['warning', 'hint', 'warning']);
});

test('a template may repeat the text of the project that ships it', async () => {
  const text = 'Every handler checks its input with a schema before it touches the database. '.repeat(2);
  const files = { 'CLAUDE.md': text, 'assets/kit/CLAUDE.md': `Own.\n\n${text}`, 'src/CLAUDE.md': `Own.\n\n${text}` };
  const found = await ofCode(files, 'duplicate-text');
  expect(found.map(({ path }) => path)).toEqual([expect.stringContaining('src/CLAUDE.md')]);
});
