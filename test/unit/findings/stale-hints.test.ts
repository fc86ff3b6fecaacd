// `stale-reference` where the history proves nothing: what is still a hint, and what only looks like one.
import { describe, expect, test } from 'vitest';
import { removed, tracked } from '../../support/git';
import { machine } from '../../support/machine';
import { block } from '../../support/markdown';
import { findingsOf } from '../../support/plans';

const defining = (name) => `---\nname: ${name}\ndescription: Does it\n---\nDo it.`;

const FILES = {
  'tsconfig.json': '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
  'src/lib/db.ts': '',
  'src/lib/money.ts': '',
  'crates/till/src/flow.rs': '',
  'scripts/seed.py': '',
  'docs/guide.md': '',
  '.claude/commands/git/push.md': 'Push.',
  ...Object.fromEntries(
    ['spec-new', 'spec-apply', 'spec-archive'].map((name) => [`.claude/skills/${name}/SKILL.md`, defining(name)]),
  ),
};
const PROJECT = {
  ...FILES,
  ...tracked(...Object.keys(FILES)),
  ...removed({
    'src/lib/auth.ts': null,
    'PLAN.md': null,
    '.claude/agents/tech-lead.md': null,
    'bin/send-mail.sh': null,
    'src/lib/mail-handler.ts': null,
    'src/jobs': null,
    'src/jobs/bills.py': null,
    'src/old/tables': null,
    'src/old/tables/rates.py': null,
    'data/backlog.csv': null,
  }),
};
const LIVE = '`src/lib/db.ts` `scripts/seed.py` `docs/guide.md`\n\n';
const SKILL = '.claude/skills/s/SKILL.md';

const staleIn = async (files) =>
  (await findingsOf(machine({ ...PROJECT, ...files }))).filter(({ code }) => code === 'stale-reference');
const never = (path) => `There is no ${path}.`;
const notInstalled = (name) => `The project has no skill, command or subagent ${name}.`;

describe.each([
  ['LF', (text) => text],
  ['a BOM and CRLF', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
])('with %s', (_, saved) => {
  test.each([
    ['Taxes are in src/lib/tax.ts.', never('src/lib/tax.ts')],
    ['Logins are in src/lib/auth.ts.', 'src/lib/auth.ts was removed.'],
    ['Upload it (see RELEASE.md for commands).', never('RELEASE.md')],
    ['Always open `@/docs/spec.md`.', never('docs/spec.md')],
    ['The server is `packages/debug/src/server.ts`.', never('packages/debug/src/server.ts')],
    ['Use `src/lib/footer.ts`, not a copy.', never('src/lib/footer.ts')],
    ['Add the package to `requirements.txt`.', never('requirements.txt')],
    ['See `docs/style.md`, not the wiki.', 'There is no docs/style.md.'],
    [block('cd apps/desktop', 'sh'), never('apps/desktop')],
    [block('pip install -r requirements.txt', 'sh'), never('requirements.txt')],
    [block('ls  # Generate a list\n./scripts/upload.sh', 'sh'), never('./scripts/upload.sh')],
    [block('src/\n  lib/\n    db.ts  - the old one\n    tax.ts - taxes'), never('src/lib/tax.ts')],
    [block('shop/\n├── docs/  # legacy\n├── scripts/\n└── mail/'), never('shop/mail/')],
    [`${LIVE}- \`tax_rates.py\`: taxes`, never('tax_rates.py')],
    [`${LIVE}${block('src/lib/tax.ts    Taxes')}`, never('src/lib/tax.ts')],
    [block("import '@/lib/db';\nimport '@/lib/tax';", 'ts'), '@/lib/tax stands for src/lib/tax, which is not there.'],
    ['Run `npm run dev:web`.', 'The project has no script dev:web.'],
    ['Then run `/git:pull`.', notInstalled('git:pull')],
    ['If blocked, suggest using spec-continue.', notInstalled('spec-continue')],
    ['Ask the **ticket-reader** agent.', notInstalled('ticket-reader')],
    ['Run `/spec-new`, then `/phase-review`.', notInstalled('phase-review')],
    ['Run `cd e:/code/till2`.', "e:/code/till2 is a path of one person's machine."],
    ['The legacy `src/lib/auth.ts` still works.', 'src/lib/auth.ts was removed.'],
    ['Never edit `src/lib/auth.ts`.', 'src/lib/auth.ts was removed.'],
    ['Edit `src/lib/auth.ts` optionally, if a role was added.', 'src/lib/auth.ts was removed.'],
    ['Each job is `src/jobs/<name>.py`.', 'src/jobs/ was removed.'],
    ['Rates are in `old/tables/*.py`.', 'old/tables/ was removed.'],
    ['Jobs read `src/jobs/queue.csv`.', never('src/jobs/queue.csv')],
    ['Handlers: `src/lib/*-handler.ts`', 'No file matches src/lib/*-handler.ts any more.'],
    ['Mail goes through mail-handler.ts.', 'mail-handler.ts was removed.'],
    ['Run `bin\\send-mail.sh`.', 'bin/send-mail.sh was removed.'],
    ['- \\`mail-handler.ts\\`', 'mail-handler.ts was removed.'],
    [block('A --> B["mail-handler.ts: mail"]', 'mermaid'), 'mail-handler.ts was removed.'],
    [block('lint --only mail-handler.ts', 'sh'), 'mail-handler.ts was removed.'],
    ['Run `cd ~/code/app`.', "~/code/app is a path of one person's machine."],
    ['Read `D:\\work\\x1\\docs\\guide.md`.', "D:\\work\\x1\\docs\\guide.md is a path of one person's machine."],
  ])('hints at %j', async (text, message) => {
    expect(await staleIn({ 'CLAUDE.md': saved(`# A\n\n${text}\n`) })).toMatchObject([{ severity: 'hint', message }]);
  });
});

test.each(['C:\\Projects\\APP', 'C:/Projects/app/reports', '/mnt/d/app'])(
  '%s stands for this project',
  async (path) => {
    expect(await staleIn({ 'CLAUDE.md': `Work in \`${path}\`.` })).toMatchObject([{ severity: 'hint' }]);
  },
);

test.each([
  'Built with Next.js and React/Next.js, and/or https://a.io/docs/b.md. <!-- See src/lib/tax.ts -->',
  '- `decimal.js`: sums\n- Components: PascalCase (`src/MatchCard.tsx`)',
  '| `snake_case.go` | `PascalCase.tsx` |\n\nFiles ending in `.test-d.ts`. See [`NOTES.md`](https://a.io).',
  block('vitest src/lib/tax.test.ts  # Run a single file', 'sh'),
  `Run \`scripts/debug-[purpose].py\`.\n\n${block('project/\n├── src/\n├── docs/\n└── tests/')}`,
  '- `till/flow.rs`: the steps',
  'Run `npm run lint` and `make test`.',
  "BOINC repo: `src/client.cpp`. The model is shop-kit's `scripts/check.sh`.",
  'Pages are served at `/docs/page/index.md`.',
  `Create \`web/scripts/once.py\`:\n\n${block('python scripts/once.py', 'sh')}`,
  block('cd docs && ./build.sh', 'sh'),
  block('~/.shop/\n├── docs/\n├── scripts/\n└── inbox/') + block('src/\n  src/lib/\n  src/lib/db.ts'),
  '## Roadmap\n\n- `src/lib/tax.ts`',
  'Call `/switch-org` or `/lint:fix`. Use type-safe code, and the `general-purpose` agent.',
  'Follow @docs/style rules.md, and see docs/our style.md.',
  'Do not recreate `src/lib/auth.ts`.',
  'CI caches `/Users/runner/conda/envs/shop`.',
  block('lint --only tax-handler.ts https://a.io/mail-handler.ts ~/mail-handler.ts', 'sh'),
  'See [mail-handler.ts](https://a.io), {Event}mail-handler.ts and src/jobs*.py.',
  'Code is in `src/lib/*.ts`, tests in `src/lib/*.test.ts`, and a page in `docs/pages/<name>.md`.',
  'Run `scripts/allow.sh` in `shop_contracts/`.',
  'Move it to `docs/vX_Y/`. See the `src/lib/hosted_` files.',
  block('✅ GOOD: small files\nsrc/lib/\n├── db.ts\n├── money.ts\n└── tax.ts'),
  `**After:**\n\n${block('src/lib/tax.ts    Taxes')}`,
  block(['tax', 'fee', 'vat', 'tip'].map((name) => `src/lib/${name}.ts: 200 lines`).join('\n')),
  "Run `/spec-new`, then the plugin's `/phase-review`.",
  'It is in `C:\\Program Files\\app`, `D:\\Tools\\blender`, `~/.config/app` or `~/Desktop/app`.',
])('says nothing of %j', async (text) => {
  expect(await staleIn({ 'CLAUDE.md': LIVE + text })).toEqual([]);
});

test("the globs of a Cursor rule are references, and a Claude rule's paths are left to their own finding", async () => {
  const ruleWith = (key) => `---\n${key}: src/lib/db.ts,src/lib/auth.ts\n---\nBe brief.`;
  expect(await staleIn({ '.cursor/rules/a.mdc': ruleWith('globs') })).toMatchObject([
    { severity: 'hint', message: 'src/lib/auth.ts was removed.' },
  ]);
  expect(await staleIn({ '.claude/rules/a.md': ruleWith('paths') })).toEqual([]);
});

test('a page beside a skill names the files of any project, unless its other paths exist', async () => {
  const pageWith = (text) => ({ [SKILL]: defining('s'), '.claude/skills/s/more.md': text });
  expect(await staleIn(pageWith(block('python scripts/scan.py', 'sh')))).toEqual([]);
  expect(await staleIn(pageWith(LIVE + block('python scripts/scan.py', 'sh')))).toHaveLength(1);
});

test('a folder in the wrong letter case is found by its path, and not by one word', async () => {
  expect(await staleIn({ 'CLAUDE.md': 'It is in `src/Lib/`.' })).toMatchObject([
    { severity: 'information', message: 'src/Lib/ is spelled src/lib.' },
  ]);
  expect(await staleIn({ 'CLAUDE.md': 'Swift keeps them in `Scripts/`.' })).toEqual([]);
});

test('a skill for any project is reported for a path that another file has too', async () => {
  const text = 'Taxes are in `src/lib/tax.ts`.';
  expect(await staleIn({ [SKILL]: text })).toEqual([]);
  expect(await staleIn({ [SKILL]: text, 'CLAUDE.md': text })).toHaveLength(2);
});

test.each([
  'Before creating a role, consult `src/lib/auth.ts`.',
  block('# Save the output\nnode src/lib/auth.ts', 'sh'),
])('%j does not make the file', async (text) => {
  expect(await staleIn({ 'CLAUDE.md': text })).toMatchObject([{ severity: 'information' }]);
});

test("a skill's bare name counts once another text gives its whole path", async () => {
  const skill = { [SKILL]: 'Keep backlog.csv in order.' };
  expect(await staleIn(skill)).toEqual([]);
  expect(await staleIn({ ...skill, 'CLAUDE.md': 'Tasks are in `data/backlog.csv`.' })).toHaveLength(2);
});

test('a command needs the page that it updates', async () => {
  expect(await staleIn({ '.claude/commands/a.md': 'Update `docs/API.md`.' })).toMatchObject([{ severity: 'hint' }]);
});

test("another folder's `.claude` does not stand in for the one that is named", async () => {
  const history = { ...tracked('web/.claude/plans/old/a.md'), ...removed({ '.claude/plans/old': null }) };
  expect(await staleIn({ ...history, 'CLAUDE.md': block('ls .claude/plans/old/', 'sh') })).toHaveLength(1);
});

test('a crate names its sibling, wherever that has moved', async () => {
  const moved = removed({ 'libs/till/src/flow.rs': 'crates/till/src/flow.rs' });
  const text = 'See `till/src/flow.rs`.';
  expect(await staleIn({ ...moved, 'libs/web/CLAUDE.md': text })).toEqual([]);
  expect(await staleIn({ ...moved, 'libs/CLAUDE.md': text })).toHaveLength(1);
});

test('a skill was copied without its pages', async () => {
  expect(await staleIn({ [SKILL]: 'See `references/forms.md`.' })).toMatchObject([{ severity: 'hint' }]);
});

test("a page's bare name in a skill may be that of its output", async () => {
  expect(await staleIn({ [SKILL]: 'Fill in `PLAN.md`.' })).toMatchObject([{ severity: 'hint' }]);
  expect(await staleIn({ [SKILL]: 'Fill in PLAN.md, then run `cat PLAN.md`.' })).toEqual([]);
});

test("a template's commands are of another project", async () => {
  const files = { 'package.json': '{}', 'templates/web/CLAUDE.md': 'Run `npm run dev`.' };
  expect(await staleIn(files)).toEqual([]);
});

test.each(['Ask `/tech-lead`.', 'Run `send-mail.sh`.'])('%j may have moved into a submodule', async (text) => {
  expect(await staleIn({ 'CLAUDE.md': text })).toMatchObject([{ severity: 'information' }]);
  const withSubmodule = tracked(...Object.keys(FILES), 'plugin@');
  expect(await staleIn({ 'CLAUDE.md': text, ...withSubmodule })).toMatchObject([{ severity: 'hint' }]);
});

test('a listing of over 500 unknown paths gets no guesses', async () => {
  const listing = (length) => Array.from({ length }, (_, index) => `\`src/lib/a${index}.ts\``).join('\n\n');
  expect(await staleIn({ 'CLAUDE.md': listing(5) })).toHaveLength(5);
  expect(await staleIn({ 'CLAUDE.md': listing(501) })).toEqual([]);
});

test('a shallow clone gets no guesses', async () => {
  const found = await staleIn({ 'CLAUDE.md': 'Taxes are in `src/lib/tax.ts`.', '.git/shallow': 'a' });
  expect(found).toEqual([]);
});
