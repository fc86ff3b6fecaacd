import { describe, expect, test } from 'vitest';
import { loadStore } from '../../../src/assistants/claude-code/memory/store';
import { MEMORY } from '../../support/machine';
import { apply, editing, inMemory, note, snapshot, undo } from '../../support/plans';

const INDEX = `${MEMORY}/MEMORY.md`;
const A = `${MEMORY}/a.md`;
const withNotes = (files, others = {}) => editing({ ...inMemory(files), ...others });
const notesOf = async (system) => (await loadStore(system.engine.disk, MEMORY)).notes;

test('notes are read with their type, and with how Claude can find them', async () => {
  const system = withNotes({
    'MEMORY.md': `- [A](a.md)\n${'- entry\n'.repeat(199)}- [C](c.md)\n`,
    'a.md': note('a', '[[b]]\n\n- x\n  ````\n  ```\n  [[d]]\n  ````'),
    'b.md': '\uFEFF---\r\ntype: user\r\ndescription: Use when: asked\r\n---\r\nx',
    'c.md': 'plain',
    'd.md': '',
  });
  expect((await notesOf(system)).map(({ type, description, reach }) => [type, description, reach])).toEqual([
    ['project', 'about a', 'indexed'],
    ['user', 'Use when: asked', 'linked'],
    [undefined, undefined, 'below-cut'],
    [undefined, undefined, 'unlisted'],
  ]);
});

describe('remembering', () => {
  test('writes the form that Claude writes, and a first index lists the older notes too', async () => {
    const system = withNotes({ 'old.md': note('old') });
    const plan = await system.run('remember', { name: 'use-vpn', type: 'feedback', text: 'Deploys need the VPN' });
    expect(system.read(`${MEMORY}/use-vpn.md`)).toBe(
      '---\nname: use-vpn\ndescription: Deploys need the VPN\nmetadata:\n  type: feedback\n---\n\nDeploys need the VPN\n',
    );
    expect(system.read(INDEX)).toBe('- [old](old.md) — about old\n- [Use vpn](use-vpn.md) — Deploys need the VPN\n');
    expect(plan).toMatchObject({
      outcome: expect.stringMatching(/^Created use-vpn.md and MEMORY.md./),
      sideEffects: [],
    });
  });

  test.each([
    [199, 0],
    [200, 1],
  ])('after %i lines gives %i warnings about the cut', async (lines, warnings) => {
    const system = withNotes({ 'MEMORY.md': '- entry\n'.repeat(lines) });
    expect((await system.run('remember', { name: 'a', type: 'user', text: 'x' })).remarks).toHaveLength(warnings);
  });
});

test.each([
  ['a', 'already exists'],
  ['../x', 'lead out'],
  ['x\\y', 'lead out'],
  ['memory', 'index'],
  ['nul', 'every system'],
])('the name %s is refused, in the box and after it', async (name, message) => {
  const system = withNotes({ 'a.md': 'a', 'b.md': 'b' });
  const renaming = { name, note: `${MEMORY}/b.md` };
  expect(await system.ask('edits/noteNameProblem', { name })).toContain(message);
  expect(await system.ask('edits/noteNameProblem', renaming)).toContain(message);
  await expect(system.run('remember', { name, type: 'user', text: 'x' })).rejects.toThrow(message);
  await expect(system.run('renameNote', renaming)).rejects.toThrow(message);
});

describe.each([
  ['- [Deploys](a.md) — fact', '- [Deploys](new.md) — fact'],
  ['- See `a.md` for the steps', '- See `new.md` for the steps'],
  ['- a.md: fact', '- new.md: fact'],
  ['- **Deploys**: [a.md](a.md) — fact', '- **Deploys**: [new.md](new.md) — fact'],
  ['- ⚠️ [A](a.md) — fact', '- ⚠️ [New](new.md) — fact'],
  ['- [Deploys](a.md) — a fact that\n  goes on', '- [Deploys](new.md) — a fact that\n  goes on'],
  ['- A fact that is in\n  [the note](./a.md#top)', '- A fact that is in\n  [the note](new.md#top)'],
  ['- [[a]]\n  - a detail', '- [[new]]\n  - a detail'],
  ['- [Deploys][d] — fact\n\n[d]: a.md', '- [Deploys][d] — fact\n\n[d]: new.md'],
  [`- [x](${A.replace('/home/dev', '~')})`, `- [x](${MEMORY.replace('/home/dev', '~')}/new.md)`],
])('the entry %j', (entry, renamed) => {
  describe.each(['\n', '\r\n', '\r'])('with lines that end in %j', (ending) => {
    const index = (middle) =>
      ['# Index', '- [B](b.md)', ...middle, '- [C](c.md)', ''].join('\n').replaceAll('\n', ending);
    const start = () => withNotes({ 'MEMORY.md': index([entry]), 'a.md': 'a', 'b.md': 'b', 'c.md': 'c' });

    test('is counted, and goes with its note', async () => {
      const system = start();
      expect((await notesOf(system))[0].reach).toBe('indexed');
      await system.run('forget', { note: A });
      expect(system.read(INDEX)).toBe(index(entry.includes('\n\n') ? [''] : []));
    });

    test('follows its note', async () => {
      const system = start();
      await system.run('renameNote', { note: A, name: 'new' });
      expect(system.read(INDEX)).toBe(index([renamed]));
    });
  });
});

describe('renaming', () => {
  test('keeps the links right, and every other byte', async () => {
    const system = withNotes({
      'MEMORY.md': '\uFEFF- [Hook](./a.md#top) — hook\r\n- [B](b.md)\n',
      'a.md': note('a').replaceAll('\n', '\r\n'),
      'sub/b.md': '[[a]] [[a|label]] [x](../a.md) `[[a]]` [[ab]]',
    });
    await system.run('renameNote', { note: A, name: 'new name' });
    expect(snapshot(system)).toEqual(
      inMemory({
        'MEMORY.md': '\uFEFF- [Hook](new%20name.md#top) — hook\r\n- [B](b.md)\n',
        'new name.md': note('a').replace('name: a', 'name: new name').replaceAll('\n', '\r\n'),
        'sub/b.md': '[[new name]] [[new name|label]] [x](../new%20name.md) `[[a]]` [[ab]]',
      }),
    );
  });

  test('changes the titles that spelt the old name', async () => {
    const system = withNotes({
      'MEMORY.md': '- [Use VPN](use-vpn.md)\n',
      'use-vpn.md': note('Use VPN', '# Use vpn\nx'),
    });
    await system.run('renameNote', { note: `${MEMORY}/use-vpn.md`, name: 'deploy-steps' });
    expect(system.read(INDEX)).toBe('- [Deploy steps](deploy-steps.md)\n');
    expect(system.read(`${MEMORY}/deploy-steps.md`)).toMatch(/^---\nname: Deploy steps\n[^]*# Deploy steps\nx/);
  });

  test('keeps mode 600, and so does its undo', async () => {
    const system = withNotes({ 'a.md': 'a' });
    const modeOf = (path) => system.volume.statSync(path).mode & 0o777;
    system.volume.chmodSync(A, 0o600);
    const plan = await system.run('renameNote', { note: A, name: 'b' });
    expect(modeOf(`${MEMORY}/b.md`)).toBe(0o600);
    await undo(system, plan);
    expect(modeOf(A)).toBe(0o600);
  });

  test('asks if an instruction file imports the note', async () => {
    const system = withNotes({ 'a.md': 'a' }, { '~/.claude/CLAUDE.md': `@${A}` });
    const { sideEffects } = await system.run('renameNote', { note: A, name: 'b' });
    expect(sideEffects).toEqual([expect.stringMatching(/^a.md no longer loads/)]);
  });
});

describe('forgetting', () => {
  test("takes only the note's own entry", async () => {
    const system = withNotes({
      'MEMORY.md': 'Prose, see a.md.\n- [A](a.md) — hook\n  - [B](b.md), see [A](a.md)\n- [A](a.md)\n[C](c.md)\n',
      'a.md': 'a',
      'b.md': '[[a]] and [the note](a.md)',
    });
    await system.run('forget', { note: A });
    expect(snapshot(system)).toEqual(
      inMemory({ 'MEMORY.md': 'Prose, see a.md.\n- [B](b.md), see A\n[C](c.md)\n', 'b.md': '[[a]] and the note' }),
    );
  });

  test('lists a note that only this one led to', async () => {
    const system = withNotes({ 'MEMORY.md': '- [A](a.md)\n', 'a.md': '[[b]]', 'b.md': 'b' });
    expect((await system.run('forget', { note: A })).remarks).toEqual([expect.stringContaining('now lists b.md')]);
    expect(system.read(INDEX)).toBe('- [b](b.md)\n');
  });

  test('is stopped by a write that came after the plan', async () => {
    const system = withNotes({ 'MEMORY.md': '- [A](a.md)\n', 'a.md': 'a' });
    const plan = await system.ask('edits/forget', { note: A });
    system.write(INDEX, '- [A](a.md)\n- Claude wrote this\n');
    await expect(apply(system, plan)).rejects.toThrow('has changed');
  });

  test('does not edit an index that is not UTF-8', async () => {
    const system = withNotes({ 'MEMORY.md': Buffer.from('- [caf\xe9](b.md)\n- [A](a.md)\n', 'latin1'), 'a.md': 'a' });
    await expect(system.ask('edits/forget', { note: A })).rejects.toThrow('not UTF-8');
  });

  test('a note that is not UTF-8 can be undone, byte for byte', async () => {
    const bytes = Buffer.from('caf\xe9', 'latin1');
    const system = withNotes({ 'a.md': bytes });
    await undo(system, await system.run('forget', { note: A }));
    expect(system.volume.readFileSync(A)).toEqual(bytes);
  });
});

describe('recovering', () => {
  const OLD = '/home/dev/.claude/projects/-old-app/memory';

  test('merges without overwriting, and twice changes nothing', async () => {
    const theirs = {
      'MEMORY.md': '- [A](a.md)\n- [Same](same.md)\n- b.md\n',
      'a.md': note('a', 'theirs'),
      'same.md': 'same',
      'b.md': note('b', 'see [A](a.md), [[a]]'),
    };
    const system = withNotes(
      { 'MEMORY.md': '- [A](a.md)\n- [Same](same.md)\n', 'a.md': note('a'), 'same.md': 'same', 'z.md': note('b') },
      { ...inMemory(theirs, OLD), '/home/dev/.claude/projects/-other/memory/x.md': 'x' },
    );
    expect((await system.ask('edits/otherMemories')).map(({ name }) => name)).toEqual(['-old-app', '-other']);
    await system.run('recover', { folder: OLD });
    expect(system.read(INDEX)).toBe('- [A](a.md)\n- [Same](same.md)\n- [A](a-recovered.md)\n- b.md\n');
    expect(system.read(A)).toBe(note('a'));
    expect(system.read(`${MEMORY}/b.md`)).toContain('see [A](a-recovered.md), [[a-recovered]]');
    expect((await notesOf(system)).map(({ stem, name }) => [stem, name])).toEqual([
      ['a-recovered', 'a-recovered'],
      ['a', 'a'],
      ['b', 'b-recovered'],
      ['same', undefined],
      ['z', 'b'],
    ]);
    expect(await system.run('recover', { folder: OLD })).toMatchObject({
      changes: [],
      remarks: [expect.stringContaining('already here')],
    });
  });
});

test("forgetting leaves a sentence about a project file that has the note's name", async () => {
  const sentence = '- Never edit the project README.md by hand\n';
  const system = withNotes({ 'MEMORY.md': `- [Readme](README.md)\n${sentence}`, 'README.md': 'x' });
  await system.run('forget', { note: `${MEMORY}/README.md` });
  expect(system.read(INDEX)).toBe(sentence);
});

test.each(['- 部署：a.md — 说明\n', '- a.md를 보세요\n'])('the entry %j leads to its note', async (entry) => {
  expect(await notesOf(withNotes({ 'MEMORY.md': entry, 'a.md': 'x' }))).toMatchObject([{ reach: 'indexed' }]);
});
