// What tells a mistake from a text that is right as it stands. Each case has a twin that differs in that alone.
import { expect, test } from 'vitest';
import { readTree } from '../../../src/formats/folder-tree';
import { removed, tracked } from '../../support/git';
import { machine, scoped } from '../../support/machine';
import { block } from '../../support/markdown';
import { carryOut, ofCode } from '../../support/plans';

const MODELS = ['Cart', 'Coin', 'Item', 'Line', 'Rate', 'Shop', 'Till', 'User'].map((name) => `${name}.cs`);

const FILES = {
  'package.json': '{"scripts": {"start": "a"}}',
  'src/db.ts': '',
  'src/core/registry.ts': '',
  'docs/guide.md': '',
  'docs/rules/api.md': '',
  'docs/rules/web.md': '',
  ...Object.fromEntries(MODELS.map((name) => [`app/Shop.Data/Models/${name}`, ''])),
};
const PROJECT = {
  ...FILES,
  ...tracked(...Object.keys(FILES)),
  ...removed({ 'src/old-auth.ts': null, 'src/registry.ts': null, 'src/era': null, 'src/era/a.ts': null }),
};

const find = (files, code = 'stale-reference') => ofCode(machine({ ...PROJECT, ...files }), code);
const gradesOf = async (files, code) => (await find(files, code)).map(({ severity }) => severity);
const messagesOf = async (files, code) => (await find(files, code)).map(({ message }) => message);

test.each(['.claude/commands/a.md', '.claude/rules/a.md', '.github/prompts/a.prompt.md'])(
  '%s is checked though git ignores its folder',
  async (path) => {
    const files = { '.gitignore': '.claude/\n.github/prompts/\n', [path]: 'Open `src/old-auth.ts` first.' };
    expect(await messagesOf(files)).toEqual(['src/old-auth.ts was removed.']);
    expect(await messagesOf({ ...files, [path]: 'See [the notes](./notes.md).' })).toEqual([]);
  },
);

test.each([
  ['We do not maintain separate `src/era/` files.', []],
  ['We maintain separate `src/era/` files.', ['information']],
  ['Links, once they exist:\n\n- [CI](./docs/ci.md)', ['hint']],
  ['Links:\n\n- [CI](./docs/ci.md)', ['information']],
  [`**Example Handoff Commit:**\n\n${block('- src/old-auth.ts (extended)')}`, ['hint']],
  [`**Key files:**\n\n${block('- src/old-auth.ts (extended)')}`, ['information']],
])('%j gives %j', async (text, grades) => {
  expect(await gradesOf({ 'CLAUDE.md': text })).toEqual(grades);
});

test("a folder in a library's manual beside a skill is a hint", async () => {
  const gradesWith = (text) =>
    gradesOf({ '.claude/skills/s/SKILL.md': 'Do it.', '.claude/skills/s/references/layout.md': text });
  expect(await gradesWith('### `src/era/`')).toEqual(['hint']);
  expect(await gradesWith('`src/db.ts` and `docs/guide.md`\n\n### `src/era/`')).toEqual(['information']);
});

test('a script that a guide names ahead of its code is a hint', async () => {
  const guide = { 'server/CLAUDE.md': 'Run `npm run db:push`.', 'server/.keep': '' };
  expect(await gradesOf(guide)).toEqual(['hint']);
  expect(await gradesOf({ ...guide, 'server/main.ts': '' })).toEqual(['information']);
});

test("a skill's tree with many of the project's files is taken at its word", async () => {
  const skillWith = (names) => ({
    '.claude/skills/s/SKILL.md': block(['Shop.Data/Models/', ...names.map((it) => `├── ${it}`)].join('\n')),
  });
  expect(await messagesOf(skillWith([...MODELS, 'Bill.cs']))).toEqual(['There is no Shop.Data/Models/Bill.cs.']);
  expect(await messagesOf(skillWith([...MODELS.slice(5), 'Bill.cs']))).toEqual([]);
});

test("a column of links does not lend its folder to a table's other names", async () => {
  const link = (name) => `[\`${name}\`](docs/rules/${name})`;
  const table = `| File | Rule |\n| --- | --- |\n| \`db.ts\` | ${link('api.md')} |\n| \`db.ts\` | ${link('web.md')} |`;
  expect(await messagesOf({ 'CLAUDE.md': `Rules are in \`docs/rules/\`:\n\n${table}` })).toEqual([]);
});

test('a removed file points to its namesake one folder down', async () => {
  expect(await messagesOf({ 'CLAUDE.md': 'Register it in `src/registry.ts`.' })).toEqual([
    'src/registry.ts was removed. The project has src/core/registry.ts.',
  ]);
});

test('a link with too few "../" gets the missing ones, in its text too', async () => {
  const system = machine({ ...PROJECT, 'src/core/CLAUDE.md': 'See [../docs/guide.md](../docs/guide.md#a).\r\n' });
  const [finding] = await ofCode(system, 'stale-reference');
  await carryOut(system, (await finding.fixes())[0]);
  expect(system.read(finding.path)).toBe('See [../../docs/guide.md](../../docs/guide.md#a).\r\n');
});

test('a rule that waits for a kind of file is a hint', async () => {
  const gradesFor = (pattern) => gradesOf({ '.claude/rules/a.md': scoped(pattern) }, 'pattern-matches-no-file');
  expect(await gradesFor('**/*.py')).toEqual(['hint']);
  expect(await gradesFor('tools/**/*.py')).toEqual(['information']);
});

test('a short CLAUDE.md and its rules make a whole guide', async () => {
  const gradesWith = (sentences) =>
    gradesOf(
      {
        'CLAUDE.md': 'Be brief.',
        'AGENTS.md': 'Run the tests.',
        '.claude/rules/a.md': 'Keep it short. '.repeat(sentences),
      },
      'agents-md-displaced',
    );
  expect(await gradesWith(400)).toEqual(['hint']);
  expect(await gradesWith(10)).toEqual(['warning']);
});

test.each([
  ['Edit(src/**/*.ts)', 'never with arguments or paths'],
  ['*Edit', 'is not a valid one'],
])('the matcher %s is told: %s', async (matcher, reason) => {
  const hooks = { PostToolUse: [{ matcher, hooks: [{ type: 'command', command: 'true' }] }] };
  const messages = await messagesOf({ '.claude/settings.json': JSON.stringify({ hooks }) }, 'hook-broken');
  expect(messages).toEqual([expect.stringContaining(reason)]);
});

test.each(['.agents/rules/a.mdc', '.agent/skills/s/SKILL.md', '.gemini/skills/s/SKILL.md', '.windsurf/rules/a.md'])(
  '%s is checked',
  async (path) => {
    expect(await messagesOf({ [path]: 'Open `src/old-auth.ts` first.' })).toEqual(['src/old-auth.ts was removed.']);
  },
);

test("another assistant's guide among test data gets hints", async () => {
  const guideIn = (folder) => {
    const guide = `${folder}/GEMINI.md`;
    return { [guide]: 'Open `src/old-auth.ts` first.', ...tracked(...Object.keys(FILES), guide) };
  };
  expect(await gradesOf(guideIn('testdata/shop'))).toEqual(['hint']);
  expect(await gradesOf(guideIn('apps/shop'))).toEqual(['information']);
});

test.each([
  ['There is no separate `npm run types`.', []],
  ['Run `npm run types`.', ['package.json has no script types.']],
  ['See `src/old-auth.ts` for what was removed.', ['src/old-auth.ts was removed.']],
  ['We removed `src/old-auth.ts`.', []],
  [block('.\n└── src/   # db.ts, old-auth.ts, Vue.js'), ['src/old-auth.ts was removed.']],
])('%j says %j', async (text, messages) => {
  expect(await messagesOf({ 'CLAUDE.md': text })).toEqual(messages);
});

test('"npm start" needs a script or a server.js', async () => {
  const files = { 'package.json': '{"scripts": {"dev": "a"}}', 'CLAUDE.md': 'Run `npm start`.' };
  expect(await messagesOf(files)).toEqual(['package.json has no script start.']);
  expect(await messagesOf({ ...files, 'server.js': '' })).toEqual([]);
});

test.each([
  ['Run `node tools/unit.js`.', 'src/db.ts', false],
  ['Run `node tools/registry.js`.', 'src/core/registry.ts', true],
  ['Open `tools/unit.js`.', 'src/db.ts', true],
  ['The active plan is `tools/plan.md`.', 'archive/plan.md', false],
  ['The first plan is `tools/plan.md`.', 'archive/plan.md', true],
])('in %j, a move to %s has a fix: %s', async (text, to, hasFix) => {
  const [from] = /tools\/[\w.]+\w/.exec(text);
  const history = { [to]: '', ...tracked(...Object.keys(FILES), to), ...removed({ [from]: to }) };
  const [finding] = await find({ ...history, 'CLAUDE.md': text });
  expect(!!finding.fixes).toBe(hasFix);
});

test.each([
  ['Keep @README.md up to date.', ['hint']],
  ['Follow @README.md always.', ['warning']],
  ['### Queries (@../../src/db.ts)', ['hint']],
  ['@~/notes/mine.md', ['hint']],
  ['@docs/rules/api.md\n@docs/rules/web.md', ['warning', 'hint']],
])('in a rule, the imports of %j are %j', async (text, grades) => {
  expect(await gradesOf({ 'README.md': 'a', '.claude/rules/a.md': text }, 'import-not-loaded')).toEqual(grades);
});

test("no fix tears a word from its 's", async () => {
  const findingFor = async (text) => (await find({ 'CLAUDE.md': text }, 'import-not-loaded'))[0];
  expect((await findingFor("Follow @docs/guide.md's steps.")).fixes).toBeUndefined();
  expect(await (await findingFor('Follow it (@docs/guide.md).')).fixes()).toHaveLength(1);
});

test("Cursor's rules behind a link keep their names, and make one warning", async () => {
  const rulesIn = (folder) => ({ [`${folder}/a.mdc`]: 'a', [`${folder}/b.mdc`]: 'b' });
  const linked = { ...rulesIn('.cursor/rules'), '.claude/rules': { symlink: '../.cursor/rules' } };
  const findings = await find(linked, 'file-never-loads');
  expect(findings.map(({ severity }) => severity).sort()).toEqual(['hint', 'warning']);
  expect(await findings[0].fixes()).toEqual([]);
  const [own] = await find(rulesIn('.claude/rules'), 'file-never-loads');
  expect(await own.fixes()).toHaveLength(1);
});

test('a broken link among the rules is not blamed on its ending', async () => {
  const messages = await messagesOf({ '.claude/rules/a.mdc': { symlink: '../gone.mdc' } }, 'file-never-loads');
  expect(messages).toEqual([expect.stringContaining('a link to nothing')]);
});

test('a claude.md beside a CLAUDE.md is a hint', async () => {
  expect(await gradesOf({ 'claude.md': 'Old.', 'CLAUDE.md': 'New.' }, 'file-never-loads')).toEqual(['hint']);
  expect(await gradesOf({ 'claude.md': 'Old.' }, 'file-never-loads')).toEqual(['warning']);
});

test('an AGENTS.md that is itself an example is a hint', async () => {
  const gradesIn = (folder) =>
    gradesOf({ 'CLAUDE.md': 'Be brief.', [`${folder}/AGENTS.md`]: 'Run the tests.' }, 'agents-md-displaced');
  expect([await gradesIn('examples'), await gradesIn('src')]).toEqual([['hint'], ['warning']]);
});

test.each([
  ['Code in `src/`:\n\n- **db.ts**: queries\n- **registry.ts**: plugins', []],
  ['Code in `src/`:\n\n- **db.ts**: queries\n- **old-auth.ts**: logins', ['src/old-auth.ts was removed.']],
  ['- `src/`\n  - `core/`: plugins\n  - `era/`: clients', ['src/era/ was removed.']],
  ['Rules in `docs/rules/`:\n\n| File | For |\n| - | - |\n| `api.md` | `src/**` |\n| `web.md` | `app/**` |', []],
  ['(It is `eslint . && tsc`; there is no `npm run types`.)', []],
])('the list or sentence %j says %j', async (text, messages) => {
  expect(await messagesOf({ 'CLAUDE.md': text })).toEqual(messages);
});

test("a guide in a subfolder is taken at its word for a source file's name", async () => {
  const text = '- `handlers_run.go` - Starts a course\n- `Bun.sql` for Postgres';
  expect(await messagesOf({ 'src/CLAUDE.md': text })).toEqual(['There is no handlers_run.go.']);
  expect(await messagesOf({ 'CLAUDE.md': text })).toEqual([]);
});

test('a script that may not be configured is not reported', async () => {
  const gradesWith = (remark) => gradesOf({ 'CLAUDE.md': `\`\`\`sh\n# ${remark}\nnpm run e2e:web\n\`\`\`` });
  expect([await gradesWith('Run tests (if configured)'), await gradesWith('Run tests')]).toEqual([[], ['information']]);
});

test('a path behind a link into an unfetched submodule may be there', async () => {
  const files = { 'CLAUDE.md': 'See [it](guides/safety.md).', guides: { symlink: 'shared@/guides' } };
  expect(await messagesOf({ ...files, ...tracked(...Object.keys(FILES), 'shared@', 'guides->') })).toEqual([]);
  expect(await messagesOf(files)).toEqual(['There is no guides/safety.md.']);
});

test.each([
  ['@shop/expo', ['The project has no package @shop/expo.']],
  ['@shop/web', []],
  ['@shop/FOO', []],
  ['@other/expo', []],
])('a command that picks %s says %j', async (name, messages) => {
  const web = { 'web/package.json': '{"name": "@shop/web", "scripts": {"dev": "a"}}' };
  const files = { ...web, ...tracked(...Object.keys({ ...FILES, ...web })) };
  expect(await messagesOf({ ...files, 'CLAUDE.md': `Run \`pnpm --filter ${name} dev\`.` })).toEqual(messages);
});

test('a removed file points to one that differs in letter case', async () => {
  expect(await messagesOf({ ...removed({ 'src/DB.ts': null }), 'CLAUDE.md': 'Open `src/DB.ts`.' })).toEqual([
    'src/DB.ts was removed. The project has src/db.ts.',
  ]);
});

test('a recommended layout is a sample', async () => {
  const gradesUnder = (heading) => gradesOf({ 'CLAUDE.md': `## ${heading}\n\n${block('src/\n└── old-auth.ts')}` });
  expect([await gradesUnder('Recommended Structure'), await gradesUnder('Structure')]).toEqual([
    ['hint'],
    ['information'],
  ]);
});

test('a drawing of calls between files is no tree of folders', () => {
  const namesBelow = (top) => readTree({ text: `${top}\n  ↑\n    └─ db.ts`, start: 0 }).map(({ name }) => name);
  expect([namesBelow('shop.ts'), namesBelow('shop/')]).toEqual([['shop.ts'], ['shop/', '↑', 'db.ts']]);
});

test('a link that came as text with a copied skill is a hint', async () => {
  const guideIn = (folder) => ({ [`${folder}/CLAUDE.md`]: 'AGENTS.md', [`${folder}/AGENTS.md`]: 'Be brief.' });
  const skill = { '.agents/skills/pg/SKILL.md': 'Use it.', ...guideIn('.agents/skills/pg') };
  expect(await gradesOf(skill, 'file-never-loads')).toEqual(['hint']);
  expect(await gradesOf(guideIn('src/skills/pg'), 'file-never-loads')).toEqual(['warning']);
});

test("moving a flat skill names the place in a neighbour's index that it leaves", async () => {
  const index = { '.claude/skills/all/SKILL.md': 'Load `skills/model.md`.' };
  const findings = await find(
    { ...index, '.claude/skills/model.md': '---\ndescription: Models\n---\nDo it.' },
    'skill-misplaced',
  );
  const [fix] = await findings[0].fixes();
  expect(fix.sideEffects).toEqual([expect.stringContaining('still names skills/model.md')]);
});

test('a stray MEMORY.md is not imported at the price of AGENTS.md', async () => {
  const fixesOf = async (files) => (await find({ 'MEMORY.md': 'Notes.', ...files }, 'file-never-loads'))[0].fixes();
  expect(await fixesOf({ 'AGENTS.md': 'Be brief.' })).toEqual([]);
  expect(await fixesOf({ 'AGENTS.md': 'Be brief.', 'CLAUDE.md': '@AGENTS.md' })).toHaveLength(1);
});

test('a README among the rules is not made to load', async () => {
  const findings = await find({ '.claude/rules/README.MD': 'How to write rules.' }, 'file-never-loads');
  expect(findings.map(({ severity, fixes }) => [severity, fixes])).toEqual([['hint', undefined]]);
});
