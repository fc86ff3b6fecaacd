import { describe, expect, test } from 'vitest';
import { absolute, GIT, MEMORY } from '../../support/machine';
import { apply, editing, snapshot } from '../../support/plans';

/** Picks a file in Edit Memory, and types where the cursor lands. */
async function typeIn(system, name, from) {
  const { plan, place = plan?.reveal } = await system.ask('edits/prepare', { path: absolute(name), from });
  if (plan) await apply(system, plan);
  const lines = system.read(name).split('\n');
  lines[(place?.line ?? 1) - 1] += 'Typed';
  system.write(name, lines.join('\n'));
  return plan;
}

describe('a first CLAUDE file', () => {
  test('keeps AGENTS.md loading, stays out of git, and says so', async () => {
    const system = editing({ ...GIT, 'AGENTS.md': 'a', '.claude/AGENTS.md': 'b', '.gitignore': 'dist\r\nbuild' });
    const plan = await typeIn(system, 'CLAUDE.local.md');
    expect(system.read('CLAUDE.local.md')).toBe('@AGENTS.md\n@.claude/AGENTS.md\n\nTyped');
    expect(await system.loads()).toEqual(['CLAUDE.local.md', 'AGENTS.md', '.claude/AGENTS.md']);
    expect(system.read('.gitignore')).toBe('dist\r\nbuild\r\nCLAUDE.local.md\r\n');
    expect(plan.outcome).toContain('Created CLAUDE.local.md; changed .gitignore.');
    expect(plan).toMatchObject({ remarks: [expect.stringContaining('switches AGENTS.md off')], sideEffects: [] });
  });

  test('after CLAUDE.local.md still keeps AGENTS.md for teammates', async () => {
    const system = editing({ ...GIT, 'AGENTS.md': 'a' });
    await typeIn(system, 'CLAUDE.local.md');
    expect((await typeIn(system, 'CLAUDE.md')).sideEffects).toEqual([]);
    system.volume.unlinkSync(absolute('CLAUDE.local.md'));
    expect(await system.loads()).toEqual(['CLAUDE.md', 'AGENTS.md']);
  });

  test.each(['CLAUDE.md', 'CLAUDE.local.md'])('%s keeps nested AGENTS.md files loading, and asks', async (name) => {
    const system = editing({ ...GIT, 'api/AGENTS.md': 'a', 'api/a.ts': '', 'b.ts': '' });
    const plan = await typeIn(system, name);
    expect(plan.sideEffects).toEqual([expect.stringContaining('AGENTS.md of 1 subfolder')]);
    expect(await system.loads('api/a.ts')).toEqual([name, `api/${name}`, 'api/AGENTS.md']);
    expect(await system.loads('b.ts')).toEqual([name]);
    expect(system.read('.gitignore')).toBe(name === 'CLAUDE.md' ? undefined : `api/${name}\n${name}\n`);
  });

  test("from a package's launch says what cannot be kept, and why", async () => {
    const system = editing({ ...GIT, 'AGENTS.md': 'root', 'pkg/AGENTS.md': 'own', 'pkg/a.ts': '' });
    const plan = await typeIn(system, 'pkg/CLAUDE.md', 'pkg');
    expect(plan.sideEffects).toEqual([expect.stringMatching(/^..\/AGENTS.md no longer loads: .*approval/)]);
    expect(await system.loads('pkg/a.ts')).toEqual(['AGENTS.md', 'pkg/CLAUDE.md', 'pkg/AGENTS.md']);
  });

  test.each(['', '\n', '<!-- later -->\n'])('over the blank file %j gets the import too', async (blank) => {
    const system = editing({ 'AGENTS.md': 'a', 'CLAUDE.md': blank });
    await typeIn(system, 'CLAUDE.md');
    expect(await system.loads()).toEqual(['CLAUDE.md', 'AGENTS.md']);
    expect(system.read('CLAUDE.md')).toMatch(/\nTyped$/);
  });

  test("of the user's leaves AGENTS.md alone", async () => {
    const { plan } = await editing({ 'AGENTS.md': 'a' }).ask('edits/prepare', {
      path: absolute('~/.claude/CLAUDE.md'),
    });
    expect(plan.changes).toEqual([{ path: absolute('~/.claude/CLAUDE.md'), after: '' }]);
  });

  test('is never written through a linked .gitignore', async () => {
    const system = editing({ ...GIT, '.gitignore': { symlink: '../.bashrc' }, '~/.bashrc': '' });
    await expect(typeIn(system, 'CLAUDE.local.md')).rejects.toThrow('is a link to /home/dev/.bashrc');
  });

  test('does not bring back a launch folder that is gone', async () => {
    const system = editing();
    await expect(typeIn(system, 'gone/CLAUDE.md', 'gone')).rejects.toThrow('not a folder');
    expect(snapshot(system)).toEqual({});
  });
});

test('a file that starts with an import opens below it, unchanged', async () => {
  const system = editing({ 'AGENTS.md': 'a', 'CLAUDE.md': '@AGENTS.md\n' });
  expect(await typeIn(system, 'CLAUDE.md')).toBeUndefined();
  expect(await system.loads()).toEqual(['CLAUDE.md', 'AGENTS.md']);
});

test('a first MEMORY.md lists the notes that are there', async () => {
  const system = editing({ [`${MEMORY}/a.md`]: 'a' });
  const { plan } = await system.ask('edits/prepare', { path: `${MEMORY}/MEMORY.md` });
  const index = '- [a](a.md)\n';
  expect(plan.changes).toEqual([{ path: `${MEMORY}/MEMORY.md`, after: index, implied: index }]);
});

test("seen as Codex, it offers and creates Codex's files", async () => {
  const system = editing({ ...GIT, 'CLAUDE.md': 'c', '~/.codex/AGENTS.md': 'mine' });
  const { main, stores } = await system.ask('edits/memoryFiles', { assistant: 'codex' });
  expect(main.map(({ shownPath, exists }) => [shownPath, exists])).toEqual([
    ['AGENTS.md', false],
    ['~/.codex/AGENTS.md', true],
  ]);
  expect(stores).toEqual([]);
  const { plan } = await system.ask('edits/prepare', { assistant: 'codex', path: main[0].path });
  expect(plan.outcome).toBe('Created AGENTS.md.');
});

test('a first CLAUDE.md keeps AGENTS.md at launch, though a package imports it too', async () => {
  const system = editing({ ...GIT, 'AGENTS.md': 'a', 'pk/x.ts': '', 'pk/CLAUDE.md': '@../AGENTS.md\n' });
  await typeIn(system, 'CLAUDE.md');
  expect(await system.loads()).toEqual(['CLAUDE.md', 'AGENTS.md']);
  system.write('CLAUDE.md', 'No import.');
  await system.engine.disk.refresh([absolute('CLAUDE.md')]);
  expect((await system.ask('findings/check')).findings).toMatchObject([{ code: 'agents-md-displaced' }]);
});
