// A finding is above a hint only on strong evidence. Each case has a twin that differs in that evidence alone.
import { expect, test } from 'vitest';
import { removed, tracked, versions } from '../../support/git';
import { machine, scoped } from '../../support/machine';
import { carryOut, findingsOf, ofCode } from '../../support/plans';

const block = (text) => `\`\`\`sh\n${text}\n\`\`\`\n`;
const template = (text) => `\`\`\`markdown\n${text}\n\`\`\`\n`;
const DEFINITION = '---\nname: ship\ndescription: Ships\n---\nShip.';
const SKILL = '.claude/skills/s/SKILL.md';
const AGENT = '.claude/agents/a.md';

const FILES = {
  Makefile: 'include rules.mk\n',
  'sdk/Makefile': 'build:\n\tcc a\n',
  'api/Makefile': 'generate:\n\tcc a\n',
  'src/db.ts': '',
  'src/money.ts': '',
  'tests/db.spec.ts': '',
  'docs/guide.md': '',
  'parts/runners/python/main.py': '',
  '.claude/commands/jira.log.md': 'Log.',
};
const PROJECT = {
  ...FILES,
  ...tracked(...Object.keys(FILES)),
  ...removed({
    'src/auth.ts': null,
    'src/rewrite.ts': null,
    'build.gradle': null,
    'state.json': null,
    'setup.cfg': null,
    dist: null,
    art: null,
    'art/draw.py': null,
    patches: null,
    'patches/a.patch': null,
    'patches/README.md': null,
    'guide.md': 'docs/guide.md',
    'money.ts': null,
    'python/main.py': 'parts/runners/python/main.py',
    'api/DEVELOPMENT.md': 'docs/guide.md',
    'sdk/DEVELOPMENT.md': null,
    'api/K8S_PATTERNS.md': null,
    '.claude/hooks': null,
    '.claude/skills/auto-dev/SKILL.md': null,
    '.claude/agents/tech-lead.md': null,
  }),
};
const LIVE = '`src/db.ts` `src/money.ts` `docs/guide.md`\n\n';

const staleIn = (files) => ofCode(machine({ ...PROJECT, ...files }), 'stale-reference');
const gradesOf = async (files, code = 'stale-reference') =>
  (await ofCode(machine({ ...PROJECT, ...files }), code)).map(({ severity }) => severity);

test.each([
  ['Eski `src/auth.ts` dosyası kaldırıldı.', 'Logins are in `src/auth.ts`.'],
  ['認証は `src/auth.ts` にあった。', '認証は [ここ](src/auth.ts) にある。'],
  ['認証は `node src/auth.ts` だった。', `認証：\n\n${block('node src/auth.ts')}`],
  ['Until 2025-07-10, `src/auth.ts` held the logins.', 'Since 2025-07-10 we log in. It is in `src/auth.ts`.'],
  ['## Example\n\nOpen `src/auth.ts`.', '## Example\n\n## Logins\n\nOpen `src/auth.ts`.'],
  ['Open `src/auth.ts` if it exists.', 'Open `src/auth.ts` if you must.'],
  ['Ask `/tech-lead`, from the plugin.', 'Ask `/tech-lead`.'],
  ['Ask `/tech-lead`.\n\nThey all lie in `~/.claude/agents`.', 'Ask `/tech-lead`.\n\nThey all help.'],
  ['Use short names, such as `/tech-lead`.', 'Ask `/tech-lead`.'],
  ['Run `/auto-dev`.', 'Run `/tech-lead`.'],
  ['It goes by `state.json`.', 'It goes by `setup.cfg`.'],
  [block('# Bad - too many files\nsrc/auth.ts'), block('# Logins\nsrc/auth.ts')],
  ['Pictures are in `dist/`.', 'Pictures are in `art/`.'],
  ['Changes go in `patches/`.', 'Changes go in `art/`.'],
  [
    '<!-- BEGIN api -->\nOpen `src/auth.ts`.\n<!-- END api -->',
    'Open `src/auth.ts`.\n<!-- BEGIN api -->\n<!-- END api -->',
  ],
  ['<laravel-boost-guidelines>\n\nOpen `src/auth.ts`.\n\n</laravel-boost-guidelines>', 'Open `src/auth.ts`.'],
  ['- Check out the `v1` branch\n- Edit `src/auth.ts`', '- Check out the `main` branch\n- Edit `src/auth.ts`'],
  [template(`${block('ls')}\nSee [it](docs/a.md).`), `${template(block('ls'))}\nSee [it](docs/a.md).`],
  ['Edits are in `rewrite.ts`.', 'Edits are in `src/rewrite.ts`.'],
  [`One file for each page, e.g.:\n\n${block('src/auth.ts')}`, `One file for each page:\n\n${block('src/auth.ts')}`],
  ['Files: `snake_case.ts` (`src/auth.ts`)', 'Files: `src/db.ts` (`src/auth.ts`)'],
  ['- ❌ Many pages: `src/auth.ts`', '- ✅ One page: `src/auth.ts`'],
  ['| Tool | Generated file |\n| - | - |\n| A | `src/auth.ts` |', '| Tool | File |\n| - | - |\n| A | `src/auth.ts` |'],
  ['## Files modified\n\n- `src/auth.ts`', '## Files\n\n- `src/auth.ts`'],
  ['```ts\n// src/auth.ts\nlogIn();\n```', '```ts\nlogIn();\n// See src/auth.ts\n```'],
])('%j is a hint, unlike %j', async (weak, strong) => {
  expect(await gradesOf({ 'CLAUDE.md': weak })).toEqual(['hint']);
  expect(await gradesOf({ 'CLAUDE.md': strong })).toEqual(['information']);
});

test.each(['Look for `build.gradle`.', 'Commit `.claude/hooks/`.'])(
  '%j in a skill may be of any project',
  async (text) => {
    expect(await gradesOf({ [SKILL]: LIVE + text })).toEqual(['hint']);
    expect(await gradesOf({ 'CLAUDE.md': text })).toEqual(['information']);
  },
);

test.each([
  ['scripts/paint.sh', 'paint --out art/today.svg', 'paint --out smart/today.svg'],
  ['.github/workflows/ci.yml', '- run: ls ./art/', '- run: ls docs/art/'],
  ['web/vitest.config.ts', "exclude: ['art/**']", "exclude: ['articles/**']"],
])('a removed folder that %s still has is a hint', async (name, text, otherText) => {
  const projectWith = (script) => ({ ...tracked(...Object.keys(FILES), name), [name]: script });
  expect(await gradesOf({ ...projectWith(text), 'CLAUDE.md': 'Pictures are in `art/`.' })).toEqual(['hint']);
  expect(await gradesOf({ ...projectWith(otherText), 'CLAUDE.md': 'Pictures are in `art/`.' })).toEqual([
    'information',
  ]);
});

test('a script that still has a removed file excuses only its bare name', async () => {
  const gradesBeside = (Makefile, text) => gradesOf({ Makefile, 'CLAUDE.md': text });
  expect(await gradesBeside('a:\n\ttouch setup.cfg', 'It goes by `setup.cfg`.')).toEqual(['hint']);
  expect(await gradesBeside('a:\n\ttouch setup.cfg2', 'It goes by `setup.cfg`.')).toEqual(['information']);
  expect(await gradesBeside('a:\n\tnode src/auth.ts', 'Open `src/auth.ts`.')).toEqual(['information']);
});

test('a command that runs a file from its old place is a hint, unless a cd may lead there', async () => {
  const moved = removed({ 'main.py': 'parts/runners/python/main.py' });
  const foundFor = (text) => staleIn({ ...moved, 'CLAUDE.md': text });
  expect(await foundFor(block('python main.py'))).toMatchObject([
    { severity: 'hint', message: 'main.py was renamed to parts/runners/python/main.py.' },
  ]);
  expect(await foundFor(block('cd parts/runners/python') + block('python main.py'))).toEqual([]);
  expect(await foundFor('It starts in `main.py`.')).toEqual([]);
});

test.each([
  ['.gemini/commands/a.toml', (text) => `description = "a"\nprompt = """\n${text}"""\n`],
  ['.codex/agents/a.toml', (text) => `name = "a"\r\ndeveloper_instructions = '''\r\n${text}'''\r\n`],
  ['.cursor/agents/a.md', (text) => `---\nname: a\n---\n${text}\n`],
])('the subagent %s is read and mended', async (name, holding) => {
  const system = machine({ ...PROJECT, [name]: holding('Read `api/DEVELOPMENT.md` first.') });
  const [found] = await ofCode(system, 'stale-reference');
  await carryOut(system, (await found.fixes())[0]);
  expect(system.read(name)).toBe(holding('Read `docs/guide.md` first.'));
});

test('"adding or removing" does not say that a path is gone', async () => {
  expect(await gradesOf({ 'CLAUDE.md': 'Use `src/auth.ts` for adding or removing users.' })).toEqual(['information']);
  expect(await gradesOf({ 'CLAUDE.md': 'We got faster by removing `src/auth.ts`.' })).toEqual([]);
});

test('a subagent needs the page that it is told to follow, even if its folder is missing', async () => {
  expect(await gradesOf({ [AGENT]: 'Follow the steps in `docs/flows/review.md`.' })).toEqual(['hint']);
  expect(await gradesOf({ [AGENT]: 'The steps are `docs/flows/review.md`.' })).toEqual([]);
});

test('a file that became a folder is not sent to a namesake elsewhere', async () => {
  const messageWith = async (name) => {
    const files = { [name]: '', ...tracked(...Object.keys(FILES), name), ...removed({ 'api/db.ts': 'src/db.ts' }) };
    return (await staleIn({ ...files, 'CLAUDE.md': 'Open `api/db.ts`.' }))[0].message;
  };
  expect(await messageWith('api/db/index.ts')).toBe('api/db.ts became the folder api/db/.');
  expect(await messageWith('api/db/seed.sql')).toBe('api/db.ts was renamed to src/db.ts.');
});

test('a dead link beside the file points to the one page of that name', async () => {
  const page = { 'docs/API-TERMS.md': '', ...tracked(...Object.keys(FILES), 'docs/API-TERMS.md') };
  expect(await staleIn({ ...page, 'CLAUDE.md': 'See [it](./API-TERMS.md).' })).toMatchObject([
    { message: 'There is no ./API-TERMS.md. The project has docs/API-TERMS.md.' },
  ]);
});

test('single invisible characters of one kind are one decision, and runs are not', async () => {
  const gradesWith = (mark) => gradesOf({ 'CLAUDE.md': `- ${mark}One\n- ${mark}Two\n` }, 'hidden-characters');
  expect(await gradesWith('\u2060')).toEqual(['warning', 'hint']);
  expect(await gradesWith('\u2060\u200B')).toEqual(['warning', 'warning']);
});

test('a subagent that is gone may come from a plugin that the project enables', async () => {
  const settings = JSON.stringify({ enabledPlugins: { 'kit@shop': true } });
  expect(await gradesOf({ 'CLAUDE.md': 'Ask `/tech-lead`.', '.claude/settings.json': settings })).toEqual(['hint']);
});

test.each([
  ['A change to `src/Money.ts` needs a search.', 'Read `docs/Guide.md` first.'],
  [`${LIVE}See [it](../../../SECURITY.md).`, `${LIVE}See [it](references/security.md).`],
  ['Run `npm test`, `pytest`, etc.', 'Run `npm test`.'],
])('in a skill, %j is a hint, unlike %j', async (weak, strong) => {
  const scripts = { 'package.json': '{}', ...versions('package.json', '{}', '{"scripts": {"test": "vitest"}}') };
  expect(await gradesOf({ ...scripts, [SKILL]: weak })).toEqual(['hint']);
  expect(await gradesOf({ ...scripts, [SKILL]: strong })).toEqual(['information']);
});

test('a file beside the folder that it became is an example of that', async () => {
  const split = { 'src/tax/index.ts': '', ...tracked('src/tax/index.ts'), ...removed({ 'src/tax.ts': null }) };
  expect(await staleIn({ ...split, 'CLAUDE.md': 'Pattern: `src/tax.ts`, then `src/tax/`.' })).toEqual([]);
  expect(await staleIn({ ...split, 'CLAUDE.md': 'Pattern: `src/tax.ts`.' })).toHaveLength(1);
});

test.each([
  [{ 'sdk/AGENTS.md': '# Search Agent\n\nFind things.' }, 'hint'],
  [{ 'sdk/AGENTS.md': 'You are the critic.' }, 'hint'],
  [{ 'AGENTS.md': 'You are a careful engineer.' }, 'warning'],
  [{ 'AGENTS.md': 'Keep it small.', 'CLAUDE.md': 'Read **AGENTS.md** first.' }, 'hint'],
])('the displaced file of %j is a %s', async (files, grade) => {
  expect(await gradesOf({ 'CLAUDE.md': 'Be brief.', ...files }, 'agents-md-displaced')).toEqual([grade]);
});

test.each([
  ['src', ['The pattern would also cover what was in src before.']],
  ['src/made-up', undefined],
])('a pattern that follows its files to %s asks %j', async (to, sideEffects) => {
  const moved = {
    [`${to}/a.ts`]: '',
    ...tracked(`${to}/a.ts`),
    ...removed({ 'src/testing': to, 'src/testing/a.ts': `${to}/a.ts` }),
  };
  const system = machine({ ...moved, '.claude/rules/r.md': scoped('src/testing/**') });
  const [finding] = await ofCode(system, 'pattern-matches-no-file');
  expect((await finding.fixes()).map((it) => it.sideEffects)).toEqual([sideEffects]);
});

test('subagents that all left together may have moved to each home', async () => {
  const gone = removed(Object.fromEntries(['tech-lead', 'b', 'c'].map((it) => [`.claude/agents/${it}.md`, null])));
  const files = { ...gone, 'CLAUDE.md': 'Ask `/tech-lead`.' };
  expect(await gradesOf(files)).toEqual(['hint']);
  expect(await gradesOf({ ...files, ...tracked(AGENT), [AGENT]: DEFINITION })).toEqual(['information']);
});

test('a subagent that a command has Claude read is a hint', async () => {
  const files = (command) => ({ [AGENT]: '# Analyst', '.claude/commands/plan.md': command });
  expect(await gradesOf(files(`Read \`${AGENT}\`.`), 'subagent-not-listed')).toEqual(['hint']);
  expect(await gradesOf(files('Plan.'), 'subagent-not-listed')).toEqual(['information']);
});

test('the one file of the same name is named, without a fix', async () => {
  const files = { 'lib/order-mail.ts': '', ...tracked('lib/order-mail.ts'), ...removed({ 'src/order-mail.ts': null }) };
  expect(await staleIn({ ...files, 'CLAUDE.md': 'See `src/order-mail.ts`.' })).toMatchObject([
    { message: 'src/order-mail.ts was removed. The project has lib/order-mail.ts.', fixes: undefined },
  ]);
});

test("a nested import of another folder's file, written from the top, is repaired", async () => {
  const system = machine({ ...PROJECT, 'sdk/CLAUDE.md': '@docs/guide.md' });
  const [finding] = await ofCode(system, 'import-not-loaded');
  expect((await finding.fixes()).map(({ title }) => title)).toEqual(['Change to @../docs/guide.md']);
});

test('a flat skill does not move in beside a skill.md', async () => {
  const system = machine({
    ...PROJECT,
    '.claude/skills/ship.md': DEFINITION,
    '.claude/skills/ship/skill.md': DEFINITION,
  });
  const found = await ofCode(system, 'skill-misplaced');
  const offers = await Promise.all(
    found.map(async ({ path, fixes }) => [path.split('skills/')[1], (await fixes()).length]),
  );
  expect(Object.fromEntries(offers)).toEqual({ 'ship.md': 0, 'ship/skill.md': 1 });
});

test("a runner's own command is not the script that once had its name", async () => {
  const scripts = { 'package.json': '{}', ...versions('package.json', '{}', '{"scripts": {"ci": "tsc"}}') };
  expect(await gradesOf({ ...scripts, 'CLAUDE.md': 'Run `bun ci`.' })).toEqual([]);
  expect(await gradesOf({ ...scripts, 'CLAUDE.md': 'Run `bun run ci`.' })).toEqual(['information']);
});

test('a file that was always called a backup follows its move', async () => {
  const files = {
    'bin/db-backup.sh': '',
    ...tracked('bin/db-backup.sh'),
    ...removed({ 'ops/db-backup.sh': 'bin/db-backup.sh' }),
  };
  const [finding] = await staleIn({ ...files, 'CLAUDE.md': 'See `ops/db-backup.sh`.' });
  expect((await finding.fixes()).map(({ title }) => title)).toEqual(['Change to bin/db-backup.sh']);
});

test('a copy that was set aside is no new name', async () => {
  const files = {
    'docs/api-old.md': '',
    ...tracked('docs/api-old.md'),
    ...removed({ 'docs/api.md': 'docs/api-old.md' }),
  };
  expect(await staleIn({ ...files, 'CLAUDE.md': 'See `docs/api.md`.' })).toMatchObject([{ fixes: undefined }]);
});

test.each([
  ['Queries: see @src/db.ts for more.', 'hint'],
  ['Queries lie in @../../src/ and nowhere else.', 'hint'],
  ['Guides lie in @../../docs/ and nowhere else.', 'hint'],
  ['Follow the guides in @../../docs/ always.', 'warning'],
  ['@../../docs/', 'warning'],
  ['@src/db.ts', 'warning'],
  ['Style: see @docs/guide.md for more.', 'warning'],
])('in a rule, the import in %j is a %s', async (text, grade) => {
  expect(await gradesOf({ '.claude/rules/r.md': text }, 'import-not-loaded')).toEqual([grade]);
});

test('imports of one file type that does not import make one warning', async () => {
  const files = { 'CLAUDE.md': '@a.mdc\n@b.mdc\n@c.pdf', 'a.mdc': 'a', 'b.mdc': 'b', 'c.pdf': 'c' };
  expect((await gradesOf(files, 'import-not-loaded')).sort()).toEqual(['hint', 'warning', 'warning']);
});

test("a stray index with one person's paths is not offered to everybody", async () => {
  const fixesOf = async (text) => {
    const [finding] = await ofCode(machine({ ...PROJECT, '.claude/MEMORY.md': text }), 'file-never-loads');
    return (await finding.fixes()).map(({ id }) => id);
  };
  expect(await fixesOf('Work in `/Users/ann/app`.')).toEqual([]);
  expect(await fixesOf('Work in `app`.')).toEqual(['import-it']);
});

test('a short digest may word things its own way, and reworded lines are named in pairs', async () => {
  const rules = (from, to) =>
    Array.from({ length: to - from }, (_, at) => `Rule ${from + at} holds for every part of the shop.\n\n`).join('');
  const [first, second] = [
    'Run all the unit tests before you commit any change with',
    'Format each source file after an edit, and do it with',
  ];
  const driftBeside = (rest, top = '') =>
    ofCode(
      machine({
        ...PROJECT,
        'AGENTS.md': `${second} biome.\n\n${rules(0, 4)}${first} jest.\n\n${rest}`,
        'CLAUDE.md': `${top}${first} vitest.\n\n${rules(0, 4)}${second} prettier.\n`,
      }),
      'copies-differ',
    );
  expect(await driftBeside('')).toMatchObject([
    { severity: 'information', message: expect.stringContaining('lines 1, 11 (there lines 11, 1)') },
  ]);
  expect(await driftBeside(rules(10, 30))).toMatchObject([{ severity: 'hint' }]);
  expect(await driftBeside('', '<!-- Generated by sync. Do not edit. -->\n\n')).toMatchObject([{ severity: 'hint' }]);
});

test.each([
  [AGENT, LIVE + block('npx playwright test tests/battle.spec.ts'), /no tests\/battle.spec.ts/],
  [AGENT, 'Compare with the tree in `K8S_PATTERNS.md`.', /K8S_PATTERNS.md was removed/],
  [AGENT, 'See `DEVELOPMENT.md`.', /DEVELOPMENT.md was removed/],
  [AGENT, 'The code is in `parts/runners/python/src/`.', /no parts\/runners\/python\/src/],
  ['sdk/CLAUDE.md', 'We agree via `../working.md`.', /no ..\/working.md/],
  ['CLAUDE.md', block('cd sdk\nmake generate'), /sdk\/Makefile has no target generate/],
  [`sdk/${SKILL}`, block('make verify'), /sdk\/Makefile has no target verify/],
  ['CLAUDE.md', 'See `guide.md`.', /guide.md was renamed to docs\/guide.md/],
  ['CLAUDE.md', '```\n├── Makefile\n├── money.ts\n└── docs/\n```', /money.ts was removed/],
  ['.claude/skills/s/more.md', 'For example:\n\nAsk `/tech-lead`.', /tech-lead was removed/],
  ['.claude/skills/s/more.md', 'See [the rest](rest.md).', /no rest.md/],
  ['CLAUDE.md', 'Then run `/jira-log`.', /no skill, command or subagent jira-log/],
])('%s gets a hint for %j', async (file, text, message) => {
  expect(await staleIn({ [file]: text })).toMatchObject([
    { severity: 'hint', message: expect.stringMatching(message) },
  ]);
});

test('a link that climbs out of the project is led back to its file', async () => {
  const system = machine({ ...PROJECT, 'CLAUDE.md': '[a](../../docs/guide.md) [b](../other/docs/guide.md)' });
  const found = await ofCode(system, 'stale-reference');
  expect(found).toMatchObject([{ severity: 'hint' }]);
  await carryOut(system, (await found[0].fixes())[0]);
  expect(system.read(found[0].path)).toBe('[a](docs/guide.md) [b](../other/docs/guide.md)');
});

test.each([
  ['CLAUDE.md', 'Run `pytest tests/test_x.py`.'],
  ['CLAUDE.md', block('# Single file\npytest tests/test_runs.py')],
  ['CLAUDE.md', 'There is no `make -C sdk migrate` / `make -C sdk stamp` target.'],
  ['CLAUDE.md', 'Polls are the job of `src/TaskService`.'],
  ['CLAUDE.md', 'The submodule has `src/layout-engine.ts`.'],
  ['CLAUDE.md', 'Sums are in `money.ts`.'],
  ['CLAUDE.md', 'The long `src/auth.ts` became a package.'],
  ['CLAUDE.md', 'Logins, promoted from `src/auth.ts`.'],
  ['CLAUDE.md', '```ts\n// src/limits.ts\nlimit();\n```'],
  ['CLAUDE.md', '## In parts/runners/\n\nIt starts in `python/main.py`.'],
  ['CLAUDE.md', block('# Slow tests (when implemented)\nmake -C sdk slow')],
  ['CLAUDE.md', 'Run `cat docs/guide.md || cat docs/GUIDE.md`.'],
  [SKILL, 'Read `DEVELOPMENT.md` first.'],
])('%s gets nothing for %j', async (file, text) => {
  expect(await staleIn({ [file]: LIVE + text })).toEqual([]);
});

test("a path in a rule may start at the rule's package", async () => {
  const ruleFor = (pattern) => ({ '.claude/rules/a.md': `${scoped(pattern)}\nIt starts in \`python/main.py\`.` });
  expect(await gradesOf(ruleFor('parts/runners/**'))).toEqual([]);
  expect(await gradesOf(ruleFor('src/**'))).toEqual(['information']);
});

test("a guide that comes with a skill is its makers' to mend", async () => {
  const guide = {
    'kit/AGENTS.md': `See [more](more.md).\n${'Keep every part small and plain.\n'.repeat(9000)}`,
    'kit/a.ts': '',
  };
  const gradesIn = async (files) => (await findingsOf(machine(files))).map(({ severity }) => severity);
  expect(await gradesIn(guide)).toEqual(['information', 'warning']);
  expect(await gradesIn({ ...guide, 'kit/SKILL.md': DEFINITION })).toEqual(['hint', 'hint']);
});

test("a link's text follows its target, and a path keeps a folder", async () => {
  const renamed = removed({ 'api/DEVELOPMENT.md': 'docs/guide.md', 'src/infra/db.ts': 'src/db.ts' });
  const system = machine({
    ...PROJECT,
    ...renamed,
    'CLAUDE.md': '[api/DEVELOPMENT.md](api/DEVELOPMENT.md), `infra/db.ts`',
  });
  for (let left = 2; left; left--)
    await carryOut(system, (await (await ofCode(system, 'stale-reference'))[0].fixes())[0]);
  expect(system.read('CLAUDE.md')).toBe('[docs/guide.md](docs/guide.md), `src/db.ts`');
});

test.each([
  ['[`api/DEVELOPMENT.md`](api/DEVELOPMENT.md)', '[`docs/guide.md`](docs/guide.md)'],
  ['[api/DEVELOPMENT.md](mdc:api/DEVELOPMENT.md)', '[docs/guide.md](mdc:docs/guide.md)'],
  ['- [`lib/runners/`](lib/runners/) runs them', '- [`parts/runners/`](parts/runners/) runs them'],
])('one fix corrects both paths of %j', async (text, mended) => {
  const moved = removed({
    'api/DEVELOPMENT.md': 'docs/guide.md',
    'lib/runners': 'parts/runners',
    'lib/runners/a.py': null,
  });
  const system = machine({ ...PROJECT, ...moved, 'CLAUDE.md': text });
  await carryOut(system, (await (await ofCode(system, 'stale-reference'))[0].fixes())[0]);
  expect(system.read('CLAUDE.md')).toBe(mended);
});

test.each(['Pages are in capitals, e.g. `api/DEVELOPMENT.md`.', 'Never run `lint --only api/DEVELOPMENT.md`.'])(
  '%j is not rewritten',
  async (text) => {
    expect(await staleIn({ 'CLAUDE.md': text })).toMatchObject([{ fixes: undefined }]);
  },
);

test('a folder is not renamed to one that the text knows as another', async () => {
  const moved = removed({ 'src/open/db.ts': 'api/db.ts', 'src/open': 'api' });
  const foundFor = (text) => staleIn({ ...moved, 'CLAUDE.md': text });
  expect(await foundFor('New work is in `src/open/`.')).toMatchObject([
    { severity: 'information', fixes: expect.any(Function) },
  ]);
  expect(await foundFor('New work is in `src/open/`.\n\nFinished work is in `api/`.')).toMatchObject([
    { severity: 'hint', fixes: undefined },
  ]);
});

test('no fix leads to code that was put away', async () => {
  const archived = { ...tracked(...Object.keys(FILES), 'archive/auth.ts'), 'archive/auth.ts': '' };
  const found = await staleIn({
    ...archived,
    ...removed({ 'src/auth.ts': 'archive/auth.ts' }),
    'CLAUDE.md': 'See `src/auth.ts`.',
  });
  expect(found).toMatchObject([{ message: 'src/auth.ts was renamed to archive/auth.ts.', fixes: undefined }]);
});

test('a generated AGENTS.md is a hint, and a command that invokes its skill is nothing', async () => {
  const generated = {
    'CLAUDE.md': 'Be brief.',
    'AGENTS.md': '<!-- Generated by sync. DO NOT EDIT. -->\n\nKeep it small.',
  };
  expect(await gradesOf(generated, 'agents-md-displaced')).toEqual(['hint']);
  const commandWith = (lead) => ({
    '.claude/skills/ship/SKILL.md': DEFINITION,
    '.claude/commands/ship.md': `${lead} ${'Pass on what the user asked for. '.repeat(20)}`,
  });
  expect(await gradesOf(commandWith('Invoke the `ship` skill via the Skill tool.'), 'name-shadowed')).toEqual([]);
  expect(await gradesOf(commandWith('Invoke the `ship` skill at once.'), 'name-shadowed')).toEqual([]);
  expect(await gradesOf(commandWith('Tag and ship it.'), 'name-shadowed')).toEqual(['information']);
});

test('a broken link among fixtures is a hint', async () => {
  const linkIn = (folder) => ({ [`${folder}/CLAUDE.md`]: { symlink: 'gone.md' } });
  expect(await gradesOf(linkIn('tests/fixtures/site'), 'file-never-loads')).toEqual(['hint']);
  expect(await gradesOf(linkIn('tests/site'), 'file-never-loads')).toEqual(['warning']);
});

test('an AGENTS.md beside a whole guide is a hint', async () => {
  const gradesBeside = (sentences) =>
    gradesOf(
      { 'CLAUDE.md': 'Keep each function short. '.repeat(sentences), 'AGENTS.md': 'Run the tests. '.repeat(900) },
      'agents-md-displaced',
    );
  expect(await gradesBeside(250)).toEqual(['hint']);
  expect(await gradesBeside(70)).toEqual(['warning']);
});

test('"read the nearest AGENTS.md" points to those in subfolders', async () => {
  const gradesWith = (text) => gradesOf({ 'CLAUDE.md': text, 'sdk/AGENTS.md': 'Be brief.' }, 'agents-md-displaced');
  expect(await gradesWith('Read the nearest `AGENTS.md` first.')).toEqual(['hint']);
  expect(await gradesWith('Read the nearest test first.')).toEqual(['warning']);
});

test('a ban on a removed script is a hint', async () => {
  const scripts = { 'package.json': '{}', ...versions('package.json', '{}', '{"scripts": {"serve": "vite"}}') };
  expect(await gradesOf({ ...scripts, 'CLAUDE.md': 'Never run `npm run serve`.' })).toEqual(['hint']);
  expect(await gradesOf({ ...scripts, 'CLAUDE.md': 'Always run `npm run serve`.' })).toEqual(['information']);
});

test('a link with too few "../" is dead', async () => {
  const linkTo = (target) => staleIn({ 'parts/runners/CLAUDE.md': `See [it](${target}).` });
  expect(await linkTo('../docs/guide.md')).toMatchObject([
    { message: '../docs/guide.md is spelled ../../docs/guide.md.' },
  ]);
  expect(await linkTo('../docs/other.md')).toMatchObject([{ message: 'There is no ../docs/other.md.' }]);
  expect(await linkTo('../../docs/guide.md')).toEqual([]);
});

test("a tree's label is no folder, and nor is a file with parts below it", async () => {
  const tree = (text) => staleIn({ 'CLAUDE.md': `\`\`\`\n${text}\n\`\`\`` });
  expect(await tree('shop/\n└── src/\n    └── auth.ts')).toMatchObject([{ message: 'src/auth.ts was removed.' }]);
  expect(await tree('src/\n├── money.ts\n└── db.ts\n    └── pool.ts\ndocs/\n└── guide.md')).toEqual([]);
});

test('a template among the subagents is not taken for one', async () => {
  const gradesFor = (name) => gradesOf({ [`.claude/agents/${name}.md`]: '# Review' }, 'subagent-not-listed');
  expect(await gradesFor('review-template')).toEqual([]);
  expect(await gradesFor('review')).toEqual(['information']);
});

test('an AGENTS.md that a tree points to is a hint', async () => {
  const files = { 'CLAUDE.md': block('sdk/  # see sdk/AGENTS.md'), 'sdk/AGENTS.md': 'Keep it small.' };
  expect(await gradesOf(files, 'agents-md-displaced')).toEqual(['hint']);
});

test("a nested file's import that is written from the top is repaired", async () => {
  const system = machine({
    'apps/web/CLAUDE.md': '@apps/web/notes.md\n',
    'apps/web/notes.md': 'Be brief.',
    'apps/web/a.ts': '',
  });
  const [found] = await ofCode(system, 'import-not-loaded');
  expect(found.message).toContain('imports are relative to the importing file');
  await carryOut(system, (await found.fixes())[0]);
  expect(system.read(found.path)).toBe('@notes.md\n');
});

test('a script that no package has may be of a submodule', async () => {
  const text = { 'CLAUDE.md': 'Run `npm run bench`.' };
  expect(await gradesOf(text)).toEqual(['hint']);
  expect(await gradesOf({ ...text, ...tracked(...Object.keys(FILES), 'kit@') })).toEqual([]);
});

test('a misplaced skill that a link or an instruction leads to is a hint', async () => {
  const grouped = { '.claude/skills/ops/ship/SKILL.md': DEFINITION };
  const link = { 'ops/.claude/skills': { symlink: '../../.claude/skills/ops' }, ...tracked('ops/.claude/skills->') };
  expect(await gradesOf(grouped, 'skill-misplaced')).toEqual(['warning']);
  expect(await gradesOf({ ...grouped, ...link }, 'skill-misplaced')).toEqual(['hint']);

  const flat = { '.claude/skills/ship.md': DEFINITION };
  expect(await gradesOf(flat, 'skill-misplaced')).toEqual(['warning']);
  expect(await gradesOf({ ...flat, 'CLAUDE.md': 'See `.claude/skills/ship.md`.' }, 'skill-misplaced')).toEqual([
    'hint',
  ]);
});

test('an AGENTS.md that is left out where most others load is a hint', async () => {
  const left = { 'CLAUDE.md': 'Be brief.', 'sdk/AGENTS.md': 'Keep it small.' };
  const loading = ['api', 'src'].flatMap((it) => [
    [`${it}/AGENTS.md`, `Test ${it}.`],
    [`${it}/CLAUDE.md`, '@AGENTS.md'],
  ]);
  expect(await gradesOf(left, 'agents-md-displaced')).toEqual(['warning']);
  expect(await gradesOf({ ...left, ...Object.fromEntries(loading) }, 'agents-md-displaced')).toEqual(['hint']);
});

test.each([
  ['templates/web', 'hint'],
  ['cli/project-template', 'hint'],
  ['tests/cli/cases/init', 'hint'],
  ['tests/data', 'warning'],
  ['web', 'warning'],
])('an AGENTS.md in %s is a %s', async (folder, grade) => {
  const files = { 'CLAUDE.md': 'Be brief.', [`${folder}/AGENTS.md`]: 'Keep it small.' };
  expect(await gradesOf(files, 'agents-md-displaced')).toEqual([grade]);
});

test.each([
  ['tax-rules.md', '# Index', 'Go.', 'warning'],
  ['README.md', '# Index', 'Go.', 'hint'],
  ['tax-rules.md', 'Topics: tax-rules', 'Go.', 'hint'],
  ['runs/first.md', 'Each run is in runs/', 'Go.', 'hint'],
  ['tax-rules.md', '# Index', 'Read tax-rules.md first.', 'hint'],
  ['tax-rules.md', '# Index', undefined, 'hint'],
])('the note %s beside the index %j, of the subagent %j, is a %s', async (note, index, prompt, grade) => {
  const files = {
    ...(prompt && { [AGENT]: `---\nname: a\ndescription: A\nmemory: project\n---\n${prompt}` }),
    '.claude/agent-memory/a/MEMORY.md': index,
    [`.claude/agent-memory/a/${note}`]: 'Round down.',
  };
  expect(await gradesOf(files, 'note-not-indexed')).toEqual([grade]);
});

test('an import with a placeholder only says where things lie', async () => {
  expect(await gradesOf({ 'CLAUDE.md': 'Each is in @tests/<name>' }, 'import-not-loaded')).toEqual(['hint']);
});

test("a long command that sends Claude to its skill's file loses nothing", async () => {
  const files = (page) => ({
    '.claude/skills/ship/SKILL.md': DEFINITION,
    '.claude/commands/ship.md': `Follow ${page}. ${'Then wait. '.repeat(50)}`,
  });
  expect(await gradesOf(files('.claude/skills/ship/SKILL.md'), 'name-shadowed')).toEqual([]);
  expect(await gradesOf(files('the guide'), 'name-shadowed')).toEqual(['information']);
});

test.each([
  [3, 'hint'],
  [20, 'information'],
])('a duplicate of %i sentences is %s', async (sentences, grade) => {
  const text = 'Every handler checks its input with a schema first. '.repeat(sentences);
  expect(await gradesOf({ 'CLAUDE.md': text, 'src/CLAUDE.md': `Own.\n\n${text}` }, 'duplicate-text')).toEqual([grade]);
});

test('copies of a skill may each call it their own way', async () => {
  const shared = ['tests', 'docs', 'types'].map((it) => `Check all of the ${it} before every single release.`);
  const skill = (call) =>
    `${[DEFINITION, ...shared, `Then run \`${call}\` from the top of the project.`].join('\n\n')}\n`;
  const gradesWith = (call) =>
    gradesOf(
      { '.claude/skills/ship/SKILL.md': skill('/ship now'), '.agents/skills/ship/SKILL.md': skill(call) },
      'copies-differ',
    );
  expect(await gradesWith('$ship later')).toEqual(['information']);
  expect(await gradesWith('$ship now')).toEqual([]);
});

test('copies of a skill may each name their own folder', async () => {
  const shared = ['tests', 'docs', 'types', 'links'].map(
    (it) => `Check all of the ${it} before every single release that you make.`,
  );
  const skill = (folder) =>
    `${[DEFINITION, ...shared, `Then run ${folder}/ship.sh from the top of the project.`].join('\n\n')}\n`;
  const gradesWith = (folder) =>
    gradesOf(
      { '.claude/skills/ship/SKILL.md': skill('.'), '.agents/skills/ship/SKILL.md': skill(folder) },
      'copies-differ',
    );
  expect(await gradesWith('bin')).toEqual(['information']);
  expect(await gradesWith('.agents/skills/ship')).not.toContain('information');
});
