// What tells a mistake from a text that is right as it stands. Each case has a twin that differs in that alone.
import { expect, test } from 'vitest';
import { removed, tracked } from '../../support/git';
import { machine, scoped } from '../../support/machine';
import { carryOut, findingsOf } from '../../support/plans';

const block = (text) => `\`\`\`\n${text}\n\`\`\`\n`;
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

const ofCode = async (system, code) => (await findingsOf(system)).filter((finding) => finding.code === code);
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
