import { describe, expect, test } from 'vitest';
import { Service } from '../../../src/service/service';
import { RULE } from '../../support/findings';
import { absolute, APP, GIT, MEMORY, scoped } from '../../support/machine';
import { apply, editing } from '../../support/plans';

const CODE = { ...GIT, 'src/api/a.ts': '', 'src/api/v1/b.ts': '', 'src/api/c.md': '', 'src/web/d.ts': '', 'e.ts': '' };
const TO_SERVER = [['src/api', 'src/server']];
const excluding = (...patterns) => JSON.stringify({ claudeMdExcludes: patterns });

/** Renames, and then accepts the update. */
async function renamed(files, pairs = TO_SERVER, system = editing({ ...CODE, ...files })) {
  const moves = pairs.map(([from, to]) => ({ from: absolute(from), to: absolute(to) }));
  for (const { from, to } of moves) {
    system.volume.mkdirSync(to.replace(/\/[^/]*$/, ''), { recursive: true });
    system.volume.renameSync(from, to);
  }
  const plan = await system.ask('edits/followMoves', { moves });
  if (plan) await apply(system, plan);
  return { system, plan };
}

describe('a pattern', () => {
  test.each([
    [['src/api/**'], ['src/server/**']],
    [['src/api/**/*.py'], ['src/server/**/*.py']],
    [['src/{api,web}/**'], ['src/{server,web}/**']],
    [['**/api/**'], ['**/server/**']],
    [['api/**'], ['server/**']],
    [
      ['src/**/*.ts', '!src/api/v1/*.ts'],
      ['src/**/*.ts', '!src/server/v1/*.ts'],
    ],
    [['**/api/**/*.ts', 'e.ts'], ['**/api/**/*.ts', 'src/server/**/*.ts', 'e.ts'], { 'lib/api/x.ts': '' }],
    [['api/**'], ['api/**', 'src/server/**'], { 'lib/server/x.ts': '' }],
    [['src/a*/**'], ['src/a*/**', 'src/server/**']],
    [['src/{api,web}/**'], ['src/web/**', '/api/**'], {}, [['src/api', 'api']]],
    [['src/{api,web,x}/*.{ts,md}'], ['src/{web,x}/*.{ts,md}', 'lib/api/*.{ts,md}'], {}, [['src/api', 'lib/api']]],
    [['src/api/{a,z}.ts'], ['src/api/z.ts', 'src/api/y.ts'], {}, [['src/api/a.ts', 'src/api/y.ts']]],
    [['src/api/a.ts'], ['src/web/z.ts'], {}, [['src/api/a.ts', 'src/web/z.ts']]],
    [['src/api/**'], ['lib/core/**'], {}, [...TO_SERVER, ['src/server', 'src/core'], ['src', 'lib']]],
  ])('%j becomes %j', async (before, after, others = {}, moves) => {
    const { system, plan } = await renamed({ [RULE]: scoped(...before), ...others }, moves);
    expect(system.read(RULE)).toBe(scoped(...after));
    expect(plan).toMatchObject({ outcome: 'Changed .claude/rules/r.md.', sideEffects: [] });
  });

  test('follows in a rule that this user has excluded', async () => {
    const files = { [RULE]: scoped('src/api/**'), '~/.claude/settings.json': excluding(absolute(RULE)) };
    expect((await renamed(files)).system.read(RULE)).toBe(scoped('src/server/**'));
  });

  test("follows in a skill's paths", async () => {
    const skill = (pattern) => `---\ndescription: d\npaths: ${pattern}\n---\nx`;
    const { system } = await renamed({ '.claude/skills/s/SKILL.md': skill('src/api/**') });
    expect(system.read('.claude/skills/s/SKILL.md')).toBe(skill('src/server/**'));
  });

  test("of a skill of the user's stays, and is named", async () => {
    const { plan } = await renamed({ '~/.claude/skills/s/SKILL.md': '---\ndescription: d\npaths: src/api/**\n---\nx' });
    expect(plan.sideEffects).toEqual([expect.stringMatching(/SKILL.md no longer loads/)]);
  });

  test('follows a second rename, and the way back', async () => {
    const { system } = await renamed({ [RULE]: scoped('src/{api,web}/**') });
    await renamed({}, [['src/web', 'src/site']], system);
    expect(system.read(RULE)).toBe(scoped('src/{server,site}/**'));
    await renamed(
      {},
      [
        ['src/site', 'src/web'],
        ['src/server', 'src/api'],
      ],
      system,
    );
    expect(system.read(RULE)).toBe(scoped('src/{api,web}/**'));
  });

  test("of the user's stays, and is named", async () => {
    const { plan } = await renamed({ '~/.claude/rules/mine.md': scoped('src/api/**', '*.md') });
    expect(plan).toMatchObject({
      changes: [],
      sideEffects: ['~/.claude/rules/mine.md no longer loads with src/server/a.ts and 1 other file.'],
    });
  });

  test('that the new name falls under is named', async () => {
    const { plan } = await renamed({ [RULE]: scoped('**/server/**') });
    expect(plan.sideEffects).toEqual([expect.stringMatching(/r.md now loads with 3 files/)]);
  });
});

test.each([
  [['**/src/api/CLAUDE.md'], ['**/src/server/CLAUDE.md']],
  [[`${APP}/src/api/CLAUDE.md`], [`${APP}/src/server/CLAUDE.md`]],
  [['**/api/**'], ['**/api/**', '**/src/server/**'], { 'lib/api/CLAUDE.md': 'x' }],
])('the excludes %j become %j', async (before, after, others = {}) => {
  const settings = '.claude/settings.json';
  const { system, plan } = await renamed({ 'src/api/CLAUDE.md': 'x', [settings]: excluding(...before), ...others });
  expect(JSON.parse(system.read(settings)).claudeMdExcludes).toEqual(after);
  expect(plan.sideEffects).toEqual([]);
});

test('imports follow, in files that moved and in those that did not', async () => {
  const files = {
    'CLAUDE.md': '@./docs/a.md#top, @src/api/notes.md. @team',
    'docs/a.md': '@b.md',
    'docs/b.md': 'b',
    'src/api/notes.md': '@../../docs/b.md @c.md',
    [RULE]: "---\npaths: 'src/api/**, src/apis/**, !src/api/*.md'\n---\nx",
  };
  const { plan } = await renamed(files, [
    ['src/api', 'server'],
    ['docs/a.md', 'my a.md'],
  ]);
  expect(Object.fromEntries(plan.changes.map(({ path, after }) => [path, after]))).toEqual({
    [absolute('CLAUDE.md')]: '@./my\\ a.md#top, @server/notes.md. @team',
    [absolute('my a.md')]: '@docs/b.md',
    [absolute('server/notes.md')]: '@../docs/b.md @c.md',
    [absolute(RULE)]: "---\npaths: '/server/**, src/apis/**, !server/*.md'\n---\nx",
  });
  expect(plan.sideEffects).toEqual([]);
});

test('links and code spans follow, in notes too', async () => {
  const { system } = await renamed({
    'CLAUDE.md': 'See [it](src/api/c.md).',
    [`${MEMORY}/a.md`]: 'In `src/api/a.ts`.',
  });
  expect(system.read('CLAUDE.md')).toBe('See [it](src/server/c.md).');
  expect(system.read(`${MEMORY}/a.md`)).toBe('In `src/server/a.ts`.');
});

describe('a path in a text', () => {
  test.each([
    '.claude/skills/s/SKILL.md',
    '.claude/skills/s/more.md',
    '.claude/commands/c.md',
    '.claude/agents/a.md',
    'src/.claude/commands/c.md',
  ])('follows in %s, and so does an import', async (path) => {
    const text = '\uFEFF---\r\nname: a\r\ndescription: d\r\n---\r\nRead `src/api/a.ts`\tand @src/api/c.md now.\r\n';
    const { system, plan } = await renamed({ [path]: text });
    expect(system.read(path)).toBe(text.replaceAll('src/api', 'src/server'));
    expect(plan.sideEffects).toEqual([]);
  });

  test.each([
    'See `src/api/{a,b}.ts`.',
    'Add `src/api/<name>.ts` or `./src/api/v1/test_*.ts`.',
    'Run `npx vitest src/api/a.ts`.',
    '```sh\nnpx vitest "src/api/a.ts" --dir=src/api src/api/$NAME.ts\n```',
    '[src/api/a.ts](src/api/a.ts) and [`src/api/a.ts:3`](./src/api/a.ts#L3)',
    '[api/v1/](src/api/v1/) and [a.ts](src/api/a.ts)',
    '```\nsrc/\n├── api/\n│   └── a.ts\n└── web/\n```',
  ])('follows in %j', async (text) => {
    const { system, plan } = await renamed({ 'CLAUDE.md': text });
    expect(system.read('CLAUDE.md')).toBe(text.replaceAll('api', 'server'));
    expect(plan.sideEffects).toEqual([]);
  });

  test("follows in a link's text that is the file's name, and in no other", async () => {
    const files = { [RULE]: '[a.ts](../../src/api/a.ts), [the a.ts](../../src/api/a.ts)' };
    const { system } = await renamed(files, [['src/api/a.ts', 'lib/z.ts']]);
    expect(system.read(RULE)).toBe('[z.ts](../../lib/z.ts), [the a.ts](../../lib/z.ts)');
  });

  test.each([
    ['Handlers are in src/api.', '1 still names src/api'],
    ['a\n\nSee `src/{api,web}/index.ts`.', '3 still names src/{api,web}/index.ts'],
    ['Such as `src/api/example.ts`.', '1 still names src/api/example.ts'],
    ['`cd other && cat src/api/a.ts`', '1 still names src/api/a.ts'],
    ['`src/api/{a,b}.ts`', '1 still names src/api/{a,b}.ts', [['src/api/a.ts', 'src/api/z.ts']]],
    ['```\nsrc/\n└── api/\n```', '3 still names api/', [['src/api', 'lib/api']]],
  ])('that cannot follow in %j is named', async (text, place, moves = TO_SERVER) => {
    const { plan } = await renamed({ 'CLAUDE.md': text }, moves);
    expect(plan).toMatchObject({ changes: [], sideEffects: [`CLAUDE.md:${place}.`] });
  });

  test('follows in the unsaved text of a command that moved', async () => {
    const command = 'src/server/.claude/commands/c.md';
    const service = new Service({ machine: editing({ ...CODE, [command]: 'Saved', 'src/server/x.md': 'x' }).engine });
    await service.engine.disk.setBuffer(absolute(command), 'See `src/old/x.md`.');
    const moves = [{ from: absolute('src/old'), to: absolute('src/server') }];
    const plan = await service.ask('edits/followMoves', { launchFolder: APP, moves });
    expect(plan.changes).toMatchObject([{ after: 'See `src/server/x.md`.' }]);
  });

  test('that only looks alike is left in peace', async () => {
    const files = {
      'CLAUDE.md': 'The api, src/apis, lib/src/api, /src/api/users and https://example.com/src/api/a.ts.',
      'pkg/CLAUDE.md': 'In src/api and `src/api/<name>.ts`.',
      'pkg/src/api/x.ts': '',
    };
    expect((await renamed(files)).plan).toBeUndefined();
  });
});

test('there is nothing to say where instructions go along, or a file just changes its folder', async () => {
  const nested = { 'src/api/CLAUDE.md': 'x', 'src/api/.claude/rules/r.md': scoped('v1/**'), [RULE]: scoped('src/**') };
  expect((await renamed(nested)).plan).toBeUndefined();
  expect((await renamed(nested, [['src/api/a.ts', 'a.ts']])).plan).toBeUndefined();
});

test('a rule that a rename switches off is named', async () => {
  const { plan } = await renamed({ [RULE]: scoped('src/**') }, [[RULE, `${RULE}c`]]);
  expect(plan.sideEffects.join()).toContain('no longer');
});

test('a page that moves out of the reach of a rule is no loss', async () => {
  expect((await renamed({ [RULE]: scoped('src/**') }, [['src/api/c.md', 'c.md']])).plan).toBeUndefined();
});

test('an import that moves into an ignored folder is lost to teammates', async () => {
  const files = { 'CLAUDE.md': '@docs/a.md\n', 'docs/a.md': 'a', '.gitignore': 'private/\n' };
  const { plan } = await renamed(files, [['docs/a.md', 'private/a.md']]);
  expect(plan.sideEffects.join()).toMatch(/teammate/i);
});

describe.each(['`a.ts`', '**a.ts**', '**`a.ts`**'])('the bare name %s in a list under its folder', (name) => {
  const files = { 'CLAUDE.md': `In \`src/api/\`:\n\n- ${name}: routes\n- \`c.md\`: notes\n`, 'a.ts': '' };

  test('follows its file within the folder', async () => {
    const { system } = await renamed(files, [['src/api/a.ts', 'src/api/v1/routes.ts']]);
    expect(system.read('CLAUDE.md')).toBe(files['CLAUDE.md'].replace('a.ts', 'v1/routes.ts'));
  });

  test('stays if the folder moves, or a namesake elsewhere', async () => {
    const { system } = await renamed(files, [...TO_SERVER, ['a.ts', 'z.ts']]);
    expect(system.read('CLAUDE.md')).toBe(files['CLAUDE.md'].replace('src/api', 'src/server'));
  });

  test('is named in the message if its file leaves the folder', async () => {
    const text = `${files['CLAUDE.md']}\nSee \`src/api/a.ts\`.\n`;
    const { system, plan } = await renamed({ 'CLAUDE.md': text }, [['src/api/a.ts', 'src/web/a.ts']]);
    expect(system.read('CLAUDE.md')).toBe(text.replace('src/api/a.ts', 'src/web/a.ts'));
    expect(JSON.stringify([plan.outcome, plan.sideEffects])).toContain('CLAUDE.md:3');
  });
});
