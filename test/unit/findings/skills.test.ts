import { expect, test } from 'vitest';
import { claudeCode } from '../../../src/assistants/claude-code/assistant';
import { describeFindings, SETTINGS } from '../../support/findings';
import { absolute, GIT, machine } from '../../support/machine';
import { carryOut, findingsOf } from '../../support/plans';
import { manySkills, plugin, skill, skillAt, subagent, withFields } from '../../support/skills';

const AGENT = '.claude/agents/review.md';
const EXAMPLES = 'name: review\ndescription: Use it. Examples:\n<example>\nuser: "x"\n</example>\ncolor: red';
const OVER_BUDGET = {
  ...manySkills(4, 'word '.repeat(200).trim()),
  [SETTINGS]: '{"skillListingBudgetFraction":0.003}',
};

describeFindings(
  {
    'skill-misplaced': [
      [{ '.claude/skills/a.md': skill() }, '---', {}],
      [{ '.claude/skills/a/skill.md': skill() }, undefined, {}],
      [{ '.claude/skills/group/a/SKILL.md': skill() }, undefined, {}],
      [{ '.claude/skill/a/SKILL.md': skill() }, undefined, {}],
      [{ '.claude/agent/a.md': subagent('a') }, undefined, {}],
      [{ 'src/.claude/skills/a.md': skill() }, undefined, {}],
      [{ '.claude/skills/a.md': withFields('description: d', 'See [b](b.txt).') }],
      [{ '.claude/skills/group/a/SKILL.md': withFields('description: d', 'Run ../b.sh') }],
    ],
    'skill-front-matter-invalid': [
      [{ [skillAt('a')]: skill('paths:\n  - **/*.ts') }, '  - **/*.ts', {}],
      [{ [AGENT]: withFields(EXAMPLES) }, undefined, {}],
      [{ '.claude/commands/a.md': skill('argument-hint: "a" or b') }, 'argument-hint: "a" or b', {}],
      [{ [skillAt('a')]: `\n${skill()}` }, undefined, {}],
      [{ [skillAt('a')]: '---\ndescription: d\n\nBody\n' }, '---'],
      [{ [skillAt('a')]: skill('metadata:\n  a: [\n b') }],
    ],
    'subagent-not-listed': [
      [{ [AGENT]: skill() }, '---', {}],
      [{ [AGENT]: withFields('name: review') }],
      [{ [AGENT]: subagent('team:review') }, 'name: team:review'],
      [{ [AGENT]: '# Reviewer\n' }, '# Reviewer'],
    ],
    'name-shadowed': [
      [{ [skillAt('a')]: skill(), [skillAt('a', '~')]: skill() }],
      [{ [skillAt('a')]: skill(), '.claude/commands/a.md': skill() }],
      [{ [AGENT]: subagent('a'), '.claude/agents/z.md': subagent('a') }, 'name: a'],
    ],
    'skill-descriptions-lost': [[OVER_BUDGET, undefined, {}]],
    'plugin-rules-never-load': [
      [{ '.claude-plugin/plugin.json': '{"name":"kit"}', 'rules/a.md': 'A rule' }],
      [plugin({ 'rules/a.md': 'A rule' }), '    "kit@shop": true'],
    ],
  },
  {
    'skill-misplaced': [
      { '.claude/skills/README.md': skill(), '.claude/skills/notes.md': 'Notes', [skillAt('a')]: skill() },
      { '.claude/skills/a.md': skill(), 'CLAUDE.md': '@.claude/skills/a.md' },
      { '.claude/skills/group/a/SKILL.md': skill(), '.claude/skills/a': { symlink: 'group/a' } },
      { [skillAt('a')]: skill(), '.claude/skills/a/examples/b/SKILL.md': skill() },
      { '.agents/skills/a/SKILL.md': skill() },
    ],
    'skill-front-matter-invalid': [
      { [skillAt('a')]: withFields('description: Use when: it breaks') },
      { '.claude/commands/a.md': 'Just text' },
      plugin({ 'skills/a/SKILL.md': skill('paths:\n  - **/*.ts') }),
    ],
    'subagent-not-listed': [{ '.claude/agents/README.md': '# Ours', '.claude/agents/reference/api.md': skill() }],
    'name-shadowed': [{ [AGENT]: subagent('a'), '~/.claude/agents/a.md': subagent('a') }],
    'skill-descriptions-lost': [manySkills(4, 'word '.repeat(200).trim())],
    'plugin-rules-never-load': [{ '.claude-plugin/plugin.json': '{"name":"kit"}', 'CLAUDE.md': 'For its authors' }],
  },
);

async function afterFix(files, file?) {
  const system = machine({ ...GIT, 'src/a.ts': '', ...files });
  const [finding] = await findingsOf(system);
  await carryOut(system, (await finding.fixes())[0]);
  const { listed } = await claudeCode.stack(await system.launch(), { file: file && absolute(file) });
  return { ...system, finding, lines: listed.map(({ when, text }) => `${when} ${text}`) };
}

test('a skill moves with the files of its folder', async () => {
  const { lines, read } = await afterFix({
    '.claude/skills/g/a/SKILL.md': skill(),
    '.claude/skills/g/a/bin/run.sh': 'run',
  });
  expect(lines).toEqual(['launch - a: Use it when asked']);
  expect([read('.claude/skills/a/bin/run.sh'), read('.claude/skills/g/a/bin/run.sh')]).toEqual(['run', undefined]);
});

test('quoting keeps every line of a description, and brings back the paths', async () => {
  expect((await afterFix({ [AGENT]: withFields(EXAMPLES) })).lines).toEqual([
    'launch - review: Use it. Examples:\n<example>\nuser: "x"\n</example> (Tools: All tools)',
  ]);
  const { lines, finding } = await afterFix({ [skillAt('a')]: skill('paths:\n  - **/*.ts') }, 'src/a.ts');
  expect(finding.message).toContain('loses its paths');
  expect(lines).toEqual(['read - a: Use it when asked']);
});

test('lost descriptions are counted once, and a larger budget brings them back', async () => {
  const { finding, lines, read } = await afterFix(OVER_BUDGET);
  expect(finding.message).toBe(
    'Claude sees no description for 2 of 4 skills (s102, s103): the listing needs 10,480 characters and has room for 9,000.',
  );
  expect(lines.filter((line) => line.endsWith('word'))).toHaveLength(4);
  expect(read(SETTINGS)).toBe('{"skillListingBudgetFraction":0.005}');
});
