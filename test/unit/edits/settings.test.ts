import { describe, expect, test } from 'vitest';
import { absolute } from '../../support/machine';
import { editing } from '../../support/plans';

const LOCAL = '.claude/settings.local.json';
const excluding = (...patterns) => JSON.stringify({ claudeMdExcludes: patterns });

describe('toggling auto memory', () => {
  const turn = (system, enabled, scope = 'local') => system.run('setAutoMemory', { scope, enabled });

  test.each([
    [
      '\uFEFF{\r\n\t"x": ["a",  "b"]\r\n}\r\n',
      '\uFEFF{\r\n\t"x": ["a",  "b"],\r\n\t"autoMemoryEnabled": false\r\n}\r\n',
    ],
    ['{"x":1}', '{"x":1, "autoMemoryEnabled": false}'],
    ['{ "autoMemoryEnabled":   true }', '{ "autoMemoryEnabled":   false }'],
    ['{}\n', '{\n  "autoMemoryEnabled": false\n}\n'],
    ['', '{\n  "autoMemoryEnabled": false\n}\n'],
  ])('keeps the layout of %j', async (before, after) => {
    const system = editing({ [LOCAL]: before });
    await turn(system, false);
    expect([system.read(LOCAL), (await system.stack()).autoMemoryDir]).toEqual([after, undefined]);
  });

  test('to the present value is no error', async () => {
    expect(await turn(editing({ [LOCAL]: '{"autoMemoryEnabled": false}' }), false)).toMatchObject({
      changes: [],
      remarks: ['Auto memory is already off.'],
    });
  });

  test('is stopped by a file that does not parse', async () => {
    await expect(turn(editing({ [LOCAL]: '{,}' }), false)).rejects.toThrow('not strict JSON');
  });

  test('names a higher layer or a variable that overrides it', async () => {
    const inProject = editing({ '.claude/settings.json': '{"autoMemoryEnabled": false}' });
    expect((await turn(inProject, true, 'user')).remarks.join()).toContain('.claude/settings.json overrides');
    expect((await turn(inProject, true)).remarks).toEqual(['Auto memory is now on.']);
    await expect(turn(editing({}, { CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1' }), true)).rejects.toThrow(
      'CLAUDE_CODE_DISABLE_AUTO_MEMORY in the environment',
    );
  });
});

describe('excluding', () => {
  const path = absolute('CLAUDE.md');

  test('and its reverse work on odd paths, and restore the file', async () => {
    const settings = '{\n  "claudeMdExcludes": [\n    "**/x.md"\n  ]\n}\n';
    const odd = '.claude/rules/a (b) [c] {d,e}.md';
    const system = editing({ [LOCAL]: settings, [odd]: 'odd', '.claude/rules/z.md': 'z' });
    await system.run('exclude', { path: absolute(odd) });
    expect(await system.loads()).toEqual(['.claude/rules/z.md']);
    expect(await system.ask('edits/instructionsFor', { action: 'include' })).toMatchObject([{ shownPath: odd }]);
    await system.run('include', { path: absolute(odd) });
    expect(system.read(LOCAL)).toBe(settings);
  });

  test('asks where another file starts or stops', async () => {
    const system = editing({ 'CLAUDE.md': '@a.md', 'a.md': 'a', 'AGENTS.md': 'agents' });
    expect((await system.run('exclude', { path })).sideEffects).toEqual([
      'a.md no longer loads.',
      expect.stringMatching(/^AGENTS.md now loads/),
    ]);
  });

  test("is taken back in every entry of the user's that does it", async () => {
    const system = editing({
      'CLAUDE.md': 'x',
      [LOCAL]: excluding(path, '**/other.md', '**/app/*.md'),
      '~/.claude/settings.json': excluding('**/CLAUDE.md'),
    });
    const { sideEffects } = await system.run('include', { path });
    expect(await system.loads()).toEqual(['CLAUDE.md']);
    expect(system.read(LOCAL)).toBe(excluding('**/other.md'));
    expect(sideEffects).toEqual([expect.stringContaining('your other projects')]);
  });

  test("by the team is not taken back, nor is the user's own entry beside it", async () => {
    const system = editing({
      'CLAUDE.md': 'x',
      '~/.claude/settings.json': excluding(path),
      '.claude/settings.json': excluding('**'),
    });
    await expect(system.run('include', { path })).rejects.toThrow('for everyone, by ** in .claude/settings.json');
  });
});
