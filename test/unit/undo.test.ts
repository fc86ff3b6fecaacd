import fs from 'node:fs';
import os from 'node:os';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { planUndo } from '../../src/analysis/undo';
import { undoLines } from '../../src/analysis/undo-lines';
import { findFoldersToMake, removeIfEmpty } from '../../src/hosts/files';
import { absolute, machine, MEMORY, short } from '../support/machine';
import { editing, inMemory, note, undo } from '../support/plans';

test.each([
  ['a line after a removed one', 'a\nb\n', 'a\n', 'a\nc\n', 'a\nb\nc\n'],
  ['a line after an added one', 'a\n', 'a\nb\n', 'a\nb\nc\n', 'a\nc\n'],
  ['a line in the middle of added ones', 'a\n', 'a\nb\nc\n', 'a\nb\nx\nc\n', 'a\nx\n'],
  ['an edit of the neighbour of a removed line', 'a\nb\nc\n', 'a\nc\n', 'A\nc\n', 'b\nA\nc\n'],
  ['a removed last line without a break', 'a\nb', 'a\n', 'a\nc\n', 'a\nb\nc\n'],
  ['mixed line endings', 'a\r\nb\nc\r\n', 'a\r\nc\r\n', 'a\r\nc\r\nd\n', 'a\r\nb\nc\r\nd\n'],
  ['line endings that an editor evened out', 'a\r\nb\r\nc\n', 'a\r\nc\n', 'a\r\nc\r\nd', 'a\r\nb\r\nc\r\nd'],
  ['lines that end in CR', 'a\rb\r', 'a\r', 'a\rc\r', 'a\rb\rc\r'],
  ['a BOM', '\uFEFFa\nb\n', '\uFEFFb\n', '\uFEFFb\nc\n', '\uFEFFa\nb\nc\n'],
  ['a removed line that someone put back', 'a\nb\n', 'a\n', 'a\nc\nb\n', 'a\nc\nb\n'],
  ['a change that the editor has undone, before another', 'a\nold\n', 'a\nnew\n', 'a\nold\nc\n', 'a\nold\nc\n'],
  ['an added line that someone removed', 'a\n', 'a\nb\n', 'c\na\n', 'c\na\n'],
])('undo on top of %s', (_, before, after, now, expected) => {
  expect(undoLines(before, after, now).whole).toBe(expected);
});

test('an edit of a line that the change wrote is a conflict, and what it removed elsewhere comes back', () => {
  expect(undoLines('gone\na\nold\n', 'a\nnew\n', 'a\nnewer\n')).toEqual({
    whole: undefined,
    restored: 'gone\na\nnewer\n',
  });
});

test('whatever is inserted later stays, and without it the text is as it was', () => {
  const lines = fc.shuffledSubarray([...'abcdefgh'].map((letter) => `${letter}\n`));
  const property = fc.property(lines, lines, fc.array(fc.nat(8), { maxLength: 3 }), (before, after, places) => {
    const now = [...after];
    places.forEach((place, index) => now.splice(place, 0, `later ${index}\n`));
    const { whole } = undoLines(before.join(''), after.join(''), now.join(''));
    expect(whole.replace(/later \d\n/g, '')).toBe(before.join(''));
    expect(whole.match(/later \d/g)).toEqual(now.join('').match(/later \d/g));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

async function undone(now, changes) {
  const undo = await planUndo(
    machine(now).engine.disk,
    changes.map(([name, before, after]) => ({ path: absolute(name), before, after })),
  );
  return {
    files: Object.fromEntries(undo.changes.map(({ path, after }) => [short(path), after ?? null])),
    conflicts: undo.conflicts.map(({ path }) => short(path)),
  };
}

test('a change that is already taken back needs nothing', async () => {
  expect(
    await undone({ 'a.md': 'a' }, [
      ['a.md', 'a', undefined],
      ['b.md', undefined, 'a'],
    ]),
  ).toEqual({ files: {}, conflicts: [] });
});

test('a removed file whose name is taken comes back beside it', async () => {
  expect(await undone({ 'a.md': 'other' }, [['a.md', 'note', undefined]])).toEqual({
    files: { 'a-restored.md': 'note' },
    conflicts: ['a.md'],
  });
});

test('a new rule that has been added to is kept whole, and its text comes back where it was', async () => {
  const rule = '---\npaths: src/**\n---\nmoved\n';
  const changes = [
    ['r.md', undefined, rule],
    ['CLAUDE.md', 'top\nmoved\n', 'top\n'],
  ];
  expect(await undone({ 'r.md': `${rule}more\n`, 'CLAUDE.md': 'top\n' }, changes)).toEqual({
    files: { 'CLAUDE.md': 'top\nmoved\n' },
    conflicts: ['r.md'],
  });
});

test('a new index keeps the lines that came later', async () => {
  expect(await undone({ 'MEMORY.md': '- a\n- b\n' }, [['MEMORY.md', undefined, '- a\n']])).toEqual({
    files: { 'MEMORY.md': '- b\n' },
    conflicts: [],
  });
});

test('settings are never merged into something that is not JSON', async () => {
  const [before, after] = ['{\n  "a": 1\n}\n', '{\n  "a": 1,\n  "b": 2\n}\n'];
  const now = '{\n  "a": 1,\n  "c": 3,\n  "b": 2\n}\n';
  expect(await undone({ 's.json': now }, [['s.json', before, after]])).toEqual({ files: {}, conflicts: ['s.json'] });
});

test('a new file that has been written in keeps its import, and stays out of git', async () => {
  const changes = [
    ['.gitignore', 'dist\n', 'dist\nCLAUDE.local.md\n'],
    ['CLAUDE.local.md', undefined, '@AGENTS.md\n'],
  ];
  const now = { '.gitignore': 'dist\nCLAUDE.local.md\n', 'CLAUDE.local.md': '@AGENTS.md\nprivate\n' };
  expect(await undone(now, changes)).toEqual({ files: {}, conflicts: ['CLAUDE.local.md'] });
});

test('the first index keeps the older notes once Claude has added to it', async () => {
  const index = `${MEMORY}/MEMORY.md`;
  const system = editing(inMemory({ 'old.md': note('old') }));
  const plan = await system.run('remember', { name: 'new', type: 'user', text: 'x' });
  system.write(index, `${system.read(index)}- by Claude\n`);
  expect((await undo(system, plan)).plan.sideEffects).toEqual([]);
  expect(system.read(index)).toBe('- [old](old.md) — about old\n- by Claude\n');
});

test('an undo is judged, and asks about what has come to rely on the change', async () => {
  const system = editing();
  const plan = await system.run('remember', { name: 'new', type: 'user', text: 'x' });
  system.write('~/.claude/CLAUDE.md', `@${MEMORY}/new.md`);
  expect((await undo(system, plan)).plan.sideEffects).toEqual([expect.stringMatching(/^new.md no longer loads/)]);
});

test.each([
  ['is followed', { 'b.md': 'fixed' }, { files: { 'b.md': 'broken' }, conflicts: [] }],
  ['and edited is not made again', { 'b.md': 'fixed, and more' }, { files: {}, conflicts: ['a.md'] }],
])('a file that was renamed since %s', async (_, now, expected) => {
  expect(await undone(now, [['a.md', 'broken', 'fixed']])).toEqual(expected);
});

test('a new file that was renamed since does not stay beside the one that comes back', async () => {
  const changes = [
    ['new.md', undefined, 'fixed'],
    ['old.md', 'broken', undefined],
  ];
  expect((await undone({ 'newer.md': 'fixed' }, changes)).files).toEqual({ 'old.md': 'broken', 'newer.md': null });
});

test('two updates of one file are taken back together, and a line from between them stays', async () => {
  const changes = [
    ['r.md', 'api\n', 'http\n'],
    ['r.md', 'http\nmore\n', 'server\nmore\n'],
  ];
  expect((await undone({ 'r.md': 'server\nmore\n' }, changes)).files).toEqual({ 'r.md': 'api\nmore\n' });
});

test('of the folders, only those go that the change made and that are empty', async () => {
  const root = fs.mkdtempSync(`${os.tmpdir()}/undo-`);
  onTestFinished(() => fs.rmSync(root, { recursive: true }));
  fs.mkdirSync(`${root}/old`);
  const made = findFoldersToMake([{ path: `${root}/old/skills/a/SKILL.md` }, { path: `${root}/rules/r.md` }]);
  fs.mkdirSync(`${root}/old/skills/a`, { recursive: true });
  fs.mkdirSync(`${root}/rules`);
  fs.writeFileSync(`${root}/rules/later.md`, '');
  await removeIfEmpty(made);
  expect([fs.readdirSync(root), fs.readdirSync(`${root}/old`)]).toEqual([['old', 'rules'], []]);
});
