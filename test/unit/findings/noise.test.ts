import { describe, expect, test } from 'vitest';
import { tracked } from '../../support/git';
import { loadedPaths, machine } from '../../support/machine';
import { apply, carryOut, findingsOf } from '../../support/plans';

const FOR_CODEX = { '.memory-stack.json': '{"assistants":["codex"]}' };
const SKILL = '---\ndescription: Ships it.\n---\nSteps.\n';
const loud = async (system) => (await findingsOf(system)).filter(({ severity }) => severity !== 'hint');
const codesOf = async (files) => (await loud(machine({ ...tracked(), ...files }))).map(({ code }) => code);

test('a command that only calls its skill is left alone', async () => {
  const withCommand = (body) => ({ '.claude/skills/ship/SKILL.md': SKILL, '.claude/commands/ship.md': body });
  expect(await codesOf(withCommand('Use the ship skill on $ARGUMENTS.'))).toEqual([]);
  expect(await codesOf(withCommand('Tag it, and ship it.'))).toEqual(['name-shadowed']);
});

test('an import of a missing file that git ignores is only a hint', async () => {
  const files = { 'CLAUDE.md': '@mine/index.md\n' };
  expect(await codesOf(files)).toEqual(['import-not-loaded']);
  expect(await codesOf({ ...files, '.gitignore': 'mine/\n' })).toEqual([]);
});

test('a rule that links into node_modules is broken only after an install', async () => {
  const link = { '.claude/rules/kit.md': { symlink: '../../node_modules/kit/rule.md' } };
  expect(await codesOf(link)).toEqual([]);
  expect(await codesOf({ ...link, 'node_modules/other/a.js': '' })).toEqual(['file-never-loads']);
});

test('a skill that links into node_modules is broken only after an install', async () => {
  const link = { '.claude/skills/kit': { symlink: '../../node_modules/kit/skill' } };
  expect(await codesOf(link)).toEqual([]);
  expect(await codesOf({ ...link, 'node_modules/other/a.js': '' })).toEqual(['skill-misplaced']);
});

test('an AGENTS.md that git ignores is not missing', async () => {
  const files = { ...FOR_CODEX, 'CLAUDE.md': 'Text.' };
  expect(await codesOf({ ...files, '.gitignore': '/AGENTS.md\n' })).toEqual([]);
  expect(await codesOf(files)).toEqual(['codex-gets-nothing']);
});

test("Codex's budget counts where someone may launch, and one cut is one warning", async () => {
  const long = 'Some words.\n'.repeat(3000);
  const files = { ...FOR_CODEX, 'AGENTS.md': 'Text.', 'skills/kit/AGENTS.md': long };
  expect(await codesOf({ ...files, 'skills/kit/SKILL.md': SKILL })).toEqual([]);
  expect(await codesOf(files)).toEqual(['codex-instructions-cut']);
  expect(await codesOf({ ...files, 'AGENTS.md': long, 'web/AGENTS.md': 'Web.' })).toEqual(['codex-instructions-cut']);
});

test.each([
  ['is one block that a tool wrote', 'AGENTS.md', '<!-- kit:start -->\nUse the kit.\n<!-- kit:end -->\n'],
  ['addresses another assistant', 'AGENTS.md', 'This file guides Codex.'],
  ['defers to CLAUDE.md at its end', 'AGENTS.md', `${'Text. '.repeat(200)}CLAUDE.md wins.`],
  ['is among assets', 'assets/AGENTS.md', 'Text.'],
  ['lies deep in a skill', 'kit/pages/AGENTS.md', 'Text.'],
])('a displaced AGENTS.md that %s is a hint', async (_, name, text) => {
  const system = machine({ 'CLAUDE.md': 'Top.', 'kit/SKILL.md': SKILL, [name]: text });
  expect(await findingsOf(system)).toMatchObject([{ code: 'agents-md-displaced', severity: 'hint' }]);
});

test('a displaced AGENTS.md that CLAUDE.md tells Claude to open is a hint', async () => {
  const system = machine({ 'CLAUDE.md': 'Open `@/spec/AGENTS.md` for a plan.', 'spec/AGENTS.md': 'Text.' });
  expect(await findingsOf(system)).toMatchObject([{ code: 'agents-md-displaced', severity: 'hint' }]);
});

test.each([
  ['hint', 40],
  ['warning', 20],
])('a displaced AGENTS.md is a %s if CLAUDE.md has %i of its 60 words', async (severity, shared) => {
  const words = [...'abcdef'].flatMap((first) => [...'abcdefghij'].map((second) => `word${first}${second}`));
  const system = machine({ 'CLAUDE.md': words.slice(0, shared).reverse().join(' '), 'AGENTS.md': words.join(' ') });
  expect(await findingsOf(system)).toMatchObject([{ code: 'agents-md-displaced', severity }]);
});

describe('several displaced AGENTS.md files', () => {
  const files = { 'CLAUDE.md': 'Top.', 'a/AGENTS.md': 'A.', 'b/AGENTS.md': 'B.', 'c/AGENTS.md': 'C.' };

  test('are one warning with one fix', async () => {
    const system = machine({ ...files, 'a/x.ts': '', 'c/x.ts': '' });
    const warnings = await loud(system);
    expect(warnings).toMatchObject([{ message: expect.stringContaining('2 more files') }]);
    await carryOut(system, (await warnings[0].fixes())[0]);
    expect(await findingsOf(system)).toEqual([]);
    expect(loadedPaths(await system.stack('c/x.ts'))).toContain('c/AGENTS.md');
  });

  test('one that is silenced hides no other, and is left out of the fix', async () => {
    const system = machine({ ...files, 'a/AGENTS.md': '<!-- memory-stack-ignore-file agents-md-displaced -->\nA.' });
    const [warning] = await loud(system);
    const [{ changes }] = await warning.fixes();
    expect(changes.map(({ path }) => path.slice(-11))).toEqual(['b/CLAUDE.md', 'c/CLAUDE.md']);
  });
});

describe('two findings on one line', () => {
  const line = 'See @a.md and @b.md\n';

  test.each([
    [0, 'b.md'],
    [1, 'a.md'],
  ])('silencing number %i leaves the other', async (index, other) => {
    const system = machine({ 'CLAUDE.md': line });
    await apply(system, (await (await findingsOf(system))[index].dismissals())[0]);
    const left = await findingsOf(system);
    expect(left).toMatchObject([{ message: expect.stringContaining(other) }]);
    await apply(system, (await left[0].dismissals())[0]);
    expect(await findingsOf(system)).toEqual([]);
  });

  test('a comment with the code alone silences both', async () => {
    const system = machine({ 'CLAUDE.md': `<!-- memory-stack-ignore import-not-loaded #12345678 -->\n${line}` });
    expect(await findingsOf(system)).toEqual([]);
  });
});
