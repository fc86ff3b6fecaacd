import { expect, test } from 'vitest';
import { claudeCode } from '../../../src/assistants/claude-code/assistant';
import { contextOf, totalTokens } from '../../../src/model/stack';
import { absolute, GIT } from '../../support/machine';
import { carryOut, editing, findingsOf, snapshot, undo } from '../../support/plans';
import { skill, skillAt } from '../../support/skills';

const STEPS = `## Release\n\n${'1. Run every test, then tag the commit.\n'.repeat(8)}`;
const MAIN = `# Shop\n\n${STEPS}\n## Style\n\nBe brief.\n`;
const SKILL = { name: 'release', description: 'Use when releasing' };

function project(files) {
  const system = editing({ ...GIT, 'src/a.ts': '', 'b.py': '', ...files });
  const partOf = (file, text) => ({ path: absolute(file), text, start: system.read(file).indexOf(text) });
  return {
    ...system,
    extract: (file, text = STEPS, chosen = SKILL) =>
      system.run('extractToSkill', { part: partOf(file, text), skill: chosen }),
    stack: async (file?) => claudeCode.stack(await system.launch(), { file: file && absolute(file) }),
  };
}

const linesOf = ({ listed }) => listed.map(({ when, text }) => `${when} ${text}`);

test.each([
  ['Style', 'style'],
  ['Release', 'release-2'],
  ['Init', 'init-2'],
])('the name that is suggested for "%s" is one that is accepted', async (title, name) => {
  const system = project({ 'CLAUDE.md': MAIN, [skillAt('release')]: skill('Releases') });
  const part = { path: absolute('CLAUDE.md') };
  expect(await system.ask('edits/suggestSkillName', { part, title })).toBe(name);
  expect(await system.ask('edits/skillNameProblem', { part, name })).toBeUndefined();
});

test('a section becomes a skill, and the saving is what the stack shows', async () => {
  const system = project({ 'CLAUDE.md': MAIN });
  const before = totalTokens(contextOf(await system.stack()));
  const plan = await system.extract('CLAUDE.md');
  const stack = await system.stack();
  const after = totalTokens(contextOf(stack));
  expect(system.read(skillAt('release'))).toBe(`---\nname: release\ndescription: Use when releasing\n---\n\n${STEPS}`);
  expect(system.read('CLAUDE.md')).toBe(MAIN.replace(STEPS, ''));
  expect(linesOf(stack)).toEqual(['launch - release: Use when releasing']);
  expect(after).toBeLessThan(before);
  expect(plan.outcome).toContain(`The launch goes from ~${before} to ~${after} tokens.`);
  expect(plan.sideEffects).toEqual([]);
});

test('line endings stay, and any description reads back as it was typed', async () => {
  const system = project({ 'CLAUDE.md': `\uFEFF${MAIN.replaceAll('\n', '\r\n')}` });
  const description = 'Use when: "it" --- ships # now';
  await system.extract('CLAUDE.md', STEPS.replaceAll('\n', '\r\n'), { ...SKILL, description });
  expect(system.read(skillAt('release'))).not.toMatch(/[^\r]\n/);
  expect(linesOf(await system.stack())).toEqual([`launch - release: ${description}`]);
});

test('a scoped rule’s skill is listed for the same files', async () => {
  const system = project({ '.claude/rules/r.md': `---\npaths: "src/**"\n---\n${MAIN}` });
  const plan = await system.extract('.claude/rules/r.md');
  expect(linesOf(await system.stack('src/a.ts'))).toEqual(['read - release: Use when releasing']);
  expect(linesOf(await system.stack('b.py'))).toEqual([]);
  expect(plan.remarks[0]).toMatch(/^\.claude\/rules\/r\.md is ~\d+ tokens lighter/);
});

test.each([
  ['src/CLAUDE.md', skillAt('release', 'src')],
  ['~/.claude/CLAUDE.md', skillAt('release', '~')],
])('the skill of %s has the same reach', async (file, path) => {
  const system = project({ [file]: MAIN });
  await system.extract(file);
  expect((await system.stack('src/a.ts')).listed.map((entry) => entry.path)).toEqual([absolute(path)]);
});

test('private text stays out of git', async () => {
  const system = project({ 'CLAUDE.local.md': MAIN, '.gitignore': 'CLAUDE.local.md\n' });
  const plan = await system.extract('CLAUDE.local.md');
  expect(plan.changes[0].after).toContain(skillAt('release'));
});

test('imports and dollar signs are written as a skill needs them', async () => {
  const text = '## Release\n\nSee @docs/a.md and @docs/b\\ c.md\n\n`awk "{print $1}"` costs $5, in $HOME.\n';
  const system = project({ 'CLAUDE.md': `# Shop\n\n${text}`, 'docs/a.md': 'a', 'docs/b c.md': 'b' });
  await system.extract('CLAUDE.md', text);
  expect(system.read(skillAt('release'))).toContain(
    'See @docs/a.md and @"docs/b c.md"\n\n`awk "{print \\$1}"` costs \\$5, in $HOME.\n',
  );
});

test.each([
  ['Never type !`rm -rf build` here.\n', /runs a command/],
  ['Steps.\n\n<!-- For us alone. -->\n', /sees the HTML comments/],
])('a person has to agree to what a skill would make of %j', async (text, warning) => {
  const plan = await project({ 'CLAUDE.md': `# Shop\n\n${text}` }).extract('CLAUDE.md', text);
  expect(plan.sideEffects).toEqual([expect.stringMatching(warning)]);
});

test('a person has to agree when the listing has no room for the description', async () => {
  const system = project({ 'CLAUDE.md': MAIN, '.claude/settings.json': '{"skillListingBudgetFraction":0.001}' });
  expect((await system.extract('CLAUDE.md')).sideEffects).toEqual([expect.stringMatching(/listing is full/)]);
  expect(linesOf(await system.stack())).toContain('launch - release');
});

test.each([
  [{}, '../up', /letters, digits and hyphens/],
  [{}, 'init', /Claude Code itself/],
  [{}, 'con', /on every system/],
  [{ '~/.claude/commands/release.md': skill() }, 'release', /commands\/release\.md already has that name/],
  [{ '.claude/skills/release/notes.txt': '' }, 'release', /folder with that name/],
  [{ '.claude/settings.json': '{"permissions":{"deny":["Skill"]}}' }, 'release', /would not load: denied by `Skill`/],
  [{ '.gitignore': '.claude/\n' }, 'release', /For teammates.*git ignores it/],
])('it is refused with %j as %s', async (files, name, cause) => {
  const system = project({ 'CLAUDE.md': MAIN, ...files });
  await expect(system.extract('CLAUDE.md', STEPS, { ...SKILL, name })).rejects.toThrow(cause);
  expect(system.read('CLAUDE.md')).toBe(MAIN);
});

const WHOLE = '.claude/rules/steps.md';
const COMMAND = '.claude/commands/ship.md';

test.each([
  [`- @${WHOLE}\n`, ''],
  [`To ship, see @${WHOLE}.\n`, `To ship, see \`${skillAt('release')}\`.\n`],
])('a whole rule leaves no file, and no import in %j', async (before, after) => {
  const command = (path) => `Follow \`${path}\` and @${path}\n`;
  const system = project({ 'CLAUDE.md': `Be brief.\n\n${before}`, [WHOLE]: STEPS, [COMMAND]: command(WHOLE) });
  const files = snapshot(system);
  const plan = await system.extract(WHOLE);
  expect(snapshot(system)).not.toHaveProperty([absolute(WHOLE)]);
  expect(system.read('CLAUDE.md')).toBe(`Be brief.\n\n${after}`);
  expect(system.read(COMMAND)).toBe(command(skillAt('release')));
  expect(plan.sideEffects).toEqual([]);
  await undo(system, plan);
  expect(snapshot(system)).toEqual(files);
});

test('a rule stays for a comment, and its other fields go only after a question', async () => {
  const commented = project({ [WHOLE]: `<!-- why -->\n\n${STEPS}` });
  await commented.extract(WHOLE);
  expect(commented.read(WHOLE)).toBe('<!-- why -->\n\n');
  const plan = await project({ [WHOLE]: `---\nowner: ops\n---\n${STEPS}` }).extract(WHOLE);
  expect(plan.sideEffects).toEqual([`The front matter of ${WHOLE} would be lost.`]);
});

test.each([
  ['skill-misplaced', '.claude/skills/a.md', skillAt('a')],
  ['skill-misplaced', '.claude/skills/group/a/SKILL.md', skillAt('a')],
  ['file-never-loads', '.claude/rule/a.md', '.claude/rules/a.md'],
])('the fix of %s keeps the links to %s', async (code, from, to) => {
  const text = (path) => `See [${path}](${path}), or run \`cat ${path}\`.\n`;
  const system = editing({ ...GIT, 'CLAUDE.md': text(from), [from]: skill() });
  const finding = (await findingsOf(system)).find((it) => it.code === code);
  const plan = await carryOut(system, (await finding.fixes())[0]);
  expect(system.read('CLAUDE.md')).toBe(text(to));
  expect(system.read(to)).toBe(skill());
  expect(plan.sideEffects).toEqual([]);
});
