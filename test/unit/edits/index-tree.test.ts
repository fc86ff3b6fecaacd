import { describe, expect, test } from 'vitest';
import { MEMORY } from '../../support/machine';
import { carryOut, editing, findingsOf, inMemory, note } from '../../support/plans';

const INDEX = `${MEMORY}/MEMORY.md`;
const A = `${MEMORY}/a.md`;
const OLD = '/home/dev/.claude/projects/-old-app/memory';

describe('Recover Memory', () => {
  test.each([
    [
      '## Never do\n- push\n\n## Always do\n- test\n',
      '## Never do\n- drop the staging database\n',
      '## Never do\n- push\n- drop the staging database\n\n## Always do\n- test\n',
    ],
    ['## Always\n- ask\n', '## Never\n- ask\n', '## Always\n- ask\n\n## Never\n- ask\n'],
    ['## Never\n- push', '- lint\n', '- lint\n## Never\n- push\n'],
    ['```\nmake\n```\n', '```\nmake\nlint\n```\n', '```\nmake\n```\n\n```\nmake\nlint\n```\n'],
    ['- Never\n  - push\n- x\n', '- Never\n  - drop\n', '- Never\n  - push\n  - drop\n- x\n'],
    ['|a|\n|-|\n|1|\n\nEnd.\n', '|a|\n|-|\n|2|\n', '|a|\n|-|\n|1|\n|2|\n\nEnd.\n'],
    ['\uFEFF# Memory\r\n## A\r\n- a\r\n', '# Index\n## A\n- b\n', '\uFEFF# Memory\r\n## A\r\n- a\r\n- b\r\n'],
  ])('into %j takes %j under its own headings', async (ours, theirs, merged) => {
    const system = editing({ [INDEX]: ours, [`${OLD}/MEMORY.md`]: theirs });
    await system.run('recover', { folder: OLD });
    expect(system.read(INDEX)).toBe(merged);
  });

  test('a second time brings only what is new, not what was corrected or forgotten', async () => {
    const index = '- [A](a.md) — port 80\n- [B](b.md)\n';
    const system = editing(inMemory({ 'MEMORY.md': index, 'a.md': 'port 80', 'b.md': 'b' }, OLD));
    await system.run('recover', { folder: OLD });
    await system.run('forget', { note: `${MEMORY}/b.md` });
    system.write(A, 'port 443');
    system.write(INDEX, '- [A](a.md) — port 443\n');
    system.write(`${OLD}/c.md`, 'c');
    system.write(`${OLD}/MEMORY.md`, `${index}- [C](c.md)\n`);
    await system.engine.disk.refresh([A, INDEX]);
    const { title } = await system.run('recover', { folder: OLD });
    expect([title, system.read(INDEX)]).toEqual(['Recover 1 note', '- [A](a.md) — port 443\n- [C](c.md)\n']);
  });
});

describe('moving the lost entries to the top', () => {
  const entries = (from, to) => Array.from({ length: to - from + 1 }, (_, at) => `- e${from + at}\n`).join('');
  async function offered(index) {
    const system = editing({ [INDEX]: index });
    const fixes = await (await findingsOf(system)).find(({ code }) => code === 'index-cut').fixes();
    return { system, fix: fixes.find(({ id }) => id === 'move-lost-entries') };
  }

  test.each([
    [
      `## Always\n${entries(1, 197)}## Never\n- push\n- drop\n`,
      `## Never\n- drop\n- push\n## Always\n${entries(1, 197)}`,
      '"e197"',
    ],
    [
      `# Index\n${entries(1, 199)}## Never\n- drop`,
      `# Index\n## Never\n- drop\n# Index\n${entries(1, 199)}`,
      '"e197", "e198" and "e199"',
    ],
    [`${entries(1, 199)}- half\n  and half\n`, `- half\n  and half\n${entries(1, 199)}`, '"e199"'],
  ])('keeps headings and entries whole, and names what is lost instead (%#)', async (index, moved, lost) => {
    const { system, fix } = await offered(index);
    const { remarks } = await carryOut(system, fix);
    expect([system.read(INDEX), remarks]).toEqual([moved, [`Below the cut in their place: ${lost}.`]]);
  });

  test('is not offered where entries without a heading would come under one', async () => {
    expect((await offered(`${entries(1, 200)}## Never\n- drop\n`)).fix).toBeUndefined();
  });
});

describe('Forget', () => {
  async function forgotten(index) {
    const system = editing(inMemory({ 'MEMORY.md': index, 'a.md': 'a', 'b.md': 'b' }));
    const { remarks } = await system.run('forget', { note: A });
    return { index: system.read(INDEX), remarks };
  }

  test.each([
    ['- [A](a.md) — port 80, see [B](b.md)\n## Never\n- x\n', '- [b](b.md)\n## Never\n- x\n'],
    ['- [A](a.md) — port 80, see [B](b.md)\n- [B](b.md)\n', '- [B](b.md)\n'],
    ['- [A](a.md) — port 80 · [B](b.md) — tea\n', '- [B](b.md) — tea\n'],
    ['- [B](b.md) — tea; [A](a.md) — port 80\n', '- [B](b.md) — tea\n'],
    ['- [A](a.md) — always ask\nKim first\n- x\n', '- x\n'],
    ['- [A](a.md) — Ask first.\nPay talk on Friday.\n', 'Pay talk on Friday.\n'],
    ['- x\n- [A](a.md)\n  - detail\n  - [B](b.md)\n    - more\n', '- x\n- [B](b.md)\n  - more\n'],
    ['|n|\n|-|\n|[A](a.md)|\n|[B](b.md)|\n', '|n|\n|-|\n|[B](b.md)|\n'],
  ])('makes %j into %j', async (index, expected) => {
    expect((await forgotten(index)).index).toBe(expected);
  });

  test("names another note's entry that mentions it", async () => {
    expect(await forgotten('- [B](b.md) — tea, unlike [A](a.md)\n')).toEqual({
      index: '- [B](b.md) — tea, unlike A\n',
      remarks: [expect.stringContaining('tea, unlike')],
    });
  });
});

test.each([
  [
    'fact\n\n## Why\nx\n\n### Detail\n```\n## code\n```',
    '## a\n\nfact\n\n### Why\nx\n\n#### Detail\n```\n## code\n```\n',
  ],
  ['## Why\nx\n## How\ny', '## a\n\n### Why\nx\n### How\ny\n'],
  ['### Deploys\nx\n\n#### Why\ny', '## Deploys\n\nx\n\n#### Why\ny\n'],
  ['fact\n\nWhy\n===\nx', '## a\n\nfact\n\n### Why\nx\n'],
])('Promote makes one section of %j', async (body, section) => {
  const system = editing({ [A]: body });
  await system.run('promote', { note: A, target: 'project' });
  expect(system.read('CLAUDE.md')).toBe(section);
});

test.each(['a.md', '`a.md`'])('Rename Note keeps a name with a space readable, in place of %s', async (written) => {
  const system = editing({ [INDEX]: `- ${written}: fact\n`, [A]: note('a') });
  await system.run('renameNote', { note: A, name: 'My DB' });
  expect(system.read(INDEX)).toBe('- [My DB.md](<My DB.md>): fact\n');
  expect(await findingsOf(system)).toEqual([]);
});
