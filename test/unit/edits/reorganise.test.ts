import { describe, expect, test } from 'vitest';
import { absolute, GIT } from '../../support/machine';
import { apply, editing, snapshot, undo } from '../../support/plans';

const MAIN = `# Shop

Be brief. See [the tour](#tour) and [the API](#api).

## API

Handlers follow [the guide](docs/guide.md), unlike [releases](#release).

## Tour

Orders pass through [three layers][layers].

## Release

1. Tag the commit with $1.

## Style

Never force a push.

[layers]: docs/guide.md
`;
const FILES = { ...GIT, 'CLAUDE.md': MAIN, 'src/api/a.ts': '', 'docs/guide.md': 'A guide.\n' };
const RULE = { kind: 'rule', patterns: ['src/api/**'] };
const PAGE = { kind: 'docs', when: 'you change a layer' };
const SKILL = { kind: 'skill', when: 'Use when releasing.' };

function project(files = {}, file = 'CLAUDE.md') {
  const system = editing({ ...FILES, ...files });
  const path = absolute(file);
  async function weigh(byTitle) {
    const parts = await system.ask('edits/parts', { path });
    const homes = Object.entries(byTitle).map(([title, home]) => ({
      part: parts.find((it) => it.title === title),
      home,
    }));
    return system.ask('edits/reorganise', { path, homes });
  }
  async function move(byTitle) {
    const { plan } = await weigh(byTitle);
    await apply(system, plan);
    return plan;
  }
  return { ...system, weigh, move };
}

test('several sections go to their homes in one plan, their links stay true, and one undo takes it back', async () => {
  const system = project();
  const before = snapshot(system);
  const plan = await system.move({
    API: RULE,
    Tour: PAGE,
    Release: SKILL,
    Style: { kind: 'deny', rules: ['Bash(git push -f *)'] },
  });
  expect(plan.sideEffects).toEqual([]);
  expect(system.read('CLAUDE.md')).toBe(
    '# Shop\n\nBe brief. See [the tour](docs/tour.md#tour) and [the API](.claude/rules/api.md#api).\n\n' +
      '## Tour\n\nRead `docs/tour.md` when you change a layer.\n\n## Style\n\nNever force a push.\n\n[layers]: docs/guide.md\n',
  );
  expect(system.read('.claude/rules/api.md')).toContain(
    '[the guide](../../docs/guide.md), unlike [releases](../skills/release/SKILL.md#release)',
  );
  expect(system.read('docs/tour.md')).toMatch(/^## Tour\n\nOrders.*\n\n\[layers\]: guide\.md\n$/);
  expect(system.read('.claude/skills/release/SKILL.md')).toMatch(/description: Use when releasing\n[^]*with \\\$1/);
  expect(JSON.parse(system.read('.claude/settings.json'))).toEqual({ permissions: { deny: ['Bash(git push -f *)'] } });
  await undo(system, plan);
  expect(snapshot(system)).toEqual(before);
});

test('a BOM and CRLF stay, and a file that exists is added to in its own line ending', async () => {
  const crlf = `\uFEFF${MAIN.replaceAll('\n', '\r\n')}`;
  const [plain, windows] = [project(), project({ 'CLAUDE.md': crlf })];
  for (const system of [plain, windows]) await system.move({ API: RULE, Tour: { ...PAGE, path: 'docs/guide.md' } });
  expect(windows.read('CLAUDE.md')).toBe(`\uFEFF${plain.read('CLAUDE.md').replaceAll('\n', '\r\n')}`);
  expect(windows.read('.claude/rules/api.md')).toBe(plain.read('.claude/rules/api.md').replaceAll('\n', '\r\n'));
  expect(windows.read('docs/guide.md')).toMatch(/^A guide\.\n\n## Tour\n[^\r]*$/);
});

test.each(['\n', '\r\n'])(
  'a large listing moves without the text around it, and takes a copy of its heading',
  async (end) => {
    const tree = `\`\`\`\n${'src/api/orders.ts  # the handlers of orders\n'.repeat(30)}\`\`\`\n`;
    const saved = (text) => text.replaceAll('\n', end);
    const system = project({ 'CLAUDE.md': saved(`# Shop\n\n## Layout\n\nThe files:\n${tree}\nNever block.\n`) });
    expect((await system.move({ 'Layout (block)': { ...PAGE, name: 'layout' } })).sideEffects).toEqual([]);
    expect(system.read('docs/layout.md')).toBe(saved(`## Layout\n\n${tree}`));
    expect(system.read('CLAUDE.md')).toBe(
      saved('# Shop\n\n## Layout\n\nThe files:\n\nRead `docs/layout.md` when you change a layer.\n\nNever block.\n'),
    );
  },
);

describe('links to a moved heading follow it', () => {
  const NAME = 'CLAUDE.md';

  test('from other instruction texts and from a page that the file names, but no other link changes', async () => {
    const system = project({
      '.claude/rules/web.md': '\uFEFFSee [the API](../../CLAUDE.md#api),\r\nand [style](../../CLAUDE.md#style).\r\n',
      '.claude/skills/ship/SKILL.md': '---\ndescription: Ship\n---\nRead `CLAUDE.md#api`.\n',
      'src/CLAUDE.md': '[Up](../CLAUDE.md#API), [own](CLAUDE.md#api), [CLAUDE.md](/CLAUDE.md#api)\n\n## API\n\nMine.\n',
      'docs/guide.md': '[Back](../CLAUDE.md#api)\n',
    });
    const before = snapshot(system);
    const plan = await system.move({ API: RULE });
    expect(plan.sideEffects).toEqual([]);
    expect(system.read('.claude/rules/web.md')).toBe(
      '\uFEFFSee [the API](api.md#api),\r\nand [style](../../CLAUDE.md#style).\r\n',
    );
    expect(system.read('.claude/skills/ship/SKILL.md')).toContain('Read `.claude/rules/api.md#api`.');
    expect(system.read('src/CLAUDE.md')).toContain(
      '[Up](../.claude/rules/api.md#API), [own](CLAUDE.md#api), [api.md](/.claude/rules/api.md#api)',
    );
    expect(system.read('docs/guide.md')).toBe('[Back](../.claude/rules/api.md#api)\n');
    await undo(system, plan);
    expect(snapshot(system)).toEqual(before);
  });

  test.each([
    ['by the name of the file', '## API', 'CLAUDE.md#api', '#api'],
    ['in another letter case', '## API', '#API', '#API'],
    ['with escapes', '## Café', '#caf%C3%A9', '#caf%C3%A9'],
    ['whose title has a link', '## The [API](https://example.com)', '#the-api', '#the-api'],
    ['by an HTML anchor', '## API\n\n<a id="Calls"></a>', '#Calls', '#Calls'],
  ])('in the same file, %s', async (_title, heading, link, fragment) => {
    const system = project({ [NAME]: `See [it](${link}).\n\n${heading}\n\nValidate input.\n` });
    await system.move({ [/## (.*)/.exec(heading)[1]]: { ...RULE, name: 'api' } });
    expect(system.read(NAME)).toContain(`See [it](.claude/rules/api.md${fragment}).`);
  });

  test('when headings of one name get other numbers, on either side', async () => {
    const system = project({
      [NAME]:
        '[a](#setup) [b](#setup-1)\n\n## API\n\n[a](#setup) [b](#setup-1)\n\n### Setup\n\nStart it.\n\n' +
        '## Web\n\n### Setup\n\nBuild it.\n',
      'src/CLAUDE.md': '## Setup\n\n[a](../CLAUDE.md#setup) [b](../CLAUDE.md#setup-1)\n',
    });
    await system.move({ API: { kind: 'nested', path: 'src' } });
    expect(system.read(NAME)).toContain('[a](src/CLAUDE.md#setup-1) [b](#setup)');
    expect(system.read('src/CLAUDE.md')).toBe(
      '## Setup\n\n[a](CLAUDE.md#setup-1) [b](../CLAUDE.md#setup)\n\n' +
        '## API\n\n[a](#setup-1) [b](../CLAUDE.md#setup)\n\n### Setup\n\nStart it.\n',
    );
  });
});

test('a subsection does not come under the last section of a nested file', async () => {
  const system = project({
    'CLAUDE.md': 'Be brief.\n\n## Code\n\nKeep it plain.\n\n### Handlers\n\nValidate input.\n',
    'src/CLAUDE.md': '# Source\n\n## Tests\n\nRun them.\n',
  });
  await system.move({ Handlers: { kind: 'nested', path: 'src' } });
  expect(system.read('src/CLAUDE.md')).toBe('# Source\n\n## Tests\n\nRun them.\n\n## Handlers\n\nValidate input.\n');
});

test.each([
  [{ API: { ...RULE, name: 'old' } }, 'already exists, for docs/**'],
  [{ API: { ...SKILL, name: 'old' } }, 'already has that name'],
  [{ API: { ...PAGE, path: '../elsewhere.md' } }, 'is not among the files'],
  [{ API: { ...PAGE, path: 'src/api/a.ts' } }, 'has to end in .md'],
  [{ API: { ...PAGE, path: 'CLAUDE.md' } }, 'in CLAUDE.md already'],
  [{ API: { ...PAGE, path: 'notes/a.md' } }, 'teammates would lose'],
  [{ API: { kind: 'nested', path: 'missing' } }, 'neither a subfolder'],
  [{ API: { kind: 'rule', patterns: ['lib/**'] } }, 'match no file'],
  [{ API: { kind: 'deny', rules: ['git push'] } }, 'no permission rule'],
  [{ Shop: PAGE, API: RULE }, 'part of another section'],
  [{ API: { ...RULE, name: 'a' }, Tour: { kind: 'rule', name: 'a', patterns: ['docs/**'] } }, 'different uses'],
])('%j is refused', async (homes, message) => {
  const system = project({
    '.gitignore': 'notes/\n',
    '.claude/rules/old.md': '---\npaths: docs/**\n---\nOld.\n',
    '.claude/skills/old/SKILL.md': '---\ndescription: Old\n---\nOld.\n',
  });
  await expect(system.weigh(homes)).rejects.toThrow(message);
});

test('two sections share a page, each with its own pointer', async () => {
  const system = project();
  const page = { kind: 'docs', path: 'docs/parts.md' };
  await system.move({ API: { ...page, when: 'you change a route' }, Tour: { ...page, when: 'you are lost' } });
  expect(system.read('docs/parts.md')).toMatch(/# (API[^]*# Tour|Tour[^]*# API)/);
  expect(system.read('CLAUDE.md').match(/^Read .*docs\/parts\.md/gm)).toHaveLength(2);
});

test('private text stays out of git, and never goes to a shared file', async () => {
  const system = project({ '.gitignore': 'CLAUDE.local.md\n', 'CLAUDE.local.md': MAIN }, 'CLAUDE.local.md');
  await expect(system.weigh({ Tour: { ...PAGE, path: 'docs/guide.md' } })).rejects.toThrow('private text');
  await system.move({ Tour: PAGE, API: { kind: 'nested', path: 'src' } });
  expect(system.read('.gitignore')).toBe('CLAUDE.local.md\ndocs/tour.md\n');
  expect(system.read('src/CLAUDE.local.md')).toContain('Handlers');
});

test('a new CLAUDE.local.md is ignored, and the plan says who loses the text', async () => {
  const system = project();
  const plan = await system.move({ Release: { kind: 'local' } });
  expect(system.read('CLAUDE.local.md')).toBe('## Release\n\n1. Tag the commit with $1.\n');
  expect(system.read('.gitignore')).toBe('CLAUDE.local.md\n');
  expect(plan.remarks).toEqual(['Teammates no longer get what goes to CLAUDE.local.md.']);
});

test.each([
  ['.claude/rules/release.md', '', []],
  ['.claude/rules/release.md', '---\npaths: src/**\n---\n', [expect.stringContaining('would be lost')]],
  ['~/.claude/CLAUDE.md', '', [expect.stringContaining('would be lost')]],
])('a section is removed without a question only if everyone gets its copy: %s %j', async (file, head, questions) => {
  const system = project({ [file]: `${head}1. Tag the commit with $1.\n` });
  expect((await system.weigh({ Release: { kind: 'remove' } })).plan.sideEffects).toEqual(questions);
});

test('Codex can follow a pointer, and loses what goes to a skill', async () => {
  const files = { 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': MAIN, '~/.codex/config.toml': '' };
  const system = project(files, 'AGENTS.md');
  const page = await system.weigh({ Style: PAGE });
  expect(page.plan.sideEffects).toEqual([]);
  expect(page.balances.map(({ assistantName, lostTokens }) => [assistantName, lostTokens])).toEqual([
    ['Claude Code', 0],
    ['Codex', 0],
  ]);
  const { plan, balances } = await system.weigh({ Style: SKILL });
  expect(plan.sideEffects).toEqual([expect.stringContaining('Codex reads AGENTS.md too')]);
  expect(balances.map(({ lostTokens }) => lostTokens > 0)).toEqual([false, true]);
});

test('it asks too if only a teammate might use Codex', async () => {
  const system = project({ 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': MAIN }, 'AGENTS.md');
  const { plan } = await system.weigh({ Style: SKILL });
  expect(plan.sideEffects).toEqual([expect.stringContaining('Whoever uses Codex would lose')]);
});

test('it asks if an AGENTS.md points Codex to the file, unless the text goes to a page', async () => {
  const system = project({ 'src/AGENTS.md': 'See CLAUDE.md.\n' });
  expect((await system.weigh({ Style: PAGE })).plan.sideEffects).toEqual([]);
  expect((await system.weigh({ Style: SKILL })).plan.sideEffects).toEqual([
    expect.stringMatching(/Codex would lose .*, which src\/AGENTS.md points to/),
  ]);
});

test('the undo of a large saving asks no question', async () => {
  const system = project({
    'CLAUDE.md': `Be brief.\n\n## Tour\n\n${'Orders pass through three layers.\n\n'.repeat(300)}`,
  });
  const plan = await system.move({ Tour: PAGE });
  expect((await undo(system, plan)).plan?.sideEffects).toEqual([]);
});

test('a page without a path stays out of a published site', async () => {
  const system = project({ 'mkdocs.yml': '' });
  await system.move({ Tour: PAGE });
  expect(system.read('CLAUDE.md')).toContain('Read `.claude/docs/tour.md` when you change a layer.');
  expect(system.read('.claude/docs/tour.md')).toContain('[layers]: ../../docs/guide.md');
});
