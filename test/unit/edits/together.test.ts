import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { judgePlan } from '../../../src/analysis/edits/judge';
import { judgeEach } from '../../../src/analysis/edits/judge/together';
import { claudeCode } from '../../../src/assistants/claude-code/assistant';
import { Refusal } from '../../../src/base/refusal';
import { absolute, GIT, machine } from '../../support/machine';

const CODE = {
  ...GIT,
  '.gitignore': 'mine.md\n',
  'src/api/a.ts': '',
  'src/b.ts': '',
  'lib/c.js': '',
  'doc.md': '@.claude/rules/b.md',
};
const paths = (pattern) => `---\npaths: "${pattern}"\n---\n`;

/** The verdicts from judging together, those from judging each alone, and how many trials the first way took. */
async function verdicts(edits, folder) {
  const system = machine({ ...CODE, ...Object.fromEntries(edits.map(({ name, before }) => [name, before])) });
  const drafts = edits.map(({ name, before, after, mustLoad }) => ({
    title: name,
    changes: [{ path: absolute(name), before, after }],
    intent: mustLoad ? { loads: [{ path: absolute(name) }] } : undefined,
  }));
  const launch = await system.launch(folder);
  const coverage = vi.spyOn(claudeCode, 'coverage');
  const together = await judgeEach(system.engine, launch, drafts);
  const measuredTogether = coverage.mock.calls.length;
  const alone = [];
  for (const draft of drafts) alone.push(await judgePlan(system.engine, launch, draft).catch((error) => error));
  const measuredAlone = coverage.mock.calls.length - measuredTogether;
  coverage.mockRestore();
  return { together, alone, trials: (drafts.length * measuredTogether) / measuredAlone };
}

test('twenty fixes of patterns take one trial, also when one is refused', async () => {
  const edits = Array.from({ length: 20 }, (_, index) => ({
    name: `.claude/rules/r${index}.md`,
    before: `${paths('./src/**')}Text`,
    after: `${paths(index === 7 ? 'nowhere/**' : 'src/**')}Text`,
    mustLoad: true,
  }));
  const { together, alone, trials } = await verdicts(edits);
  expect(trials).toBe(1);
  expect(together).toEqual(alone);
  expect(together.findIndex((verdict) => verdict instanceof Refusal)).toBe(7);
});

test('drafts that are judged together get the verdicts that they get alone', async () => {
  const NAMES = [
    '.claude/rules/a.md',
    '.claude/rules/b.md',
    '.claude/rules/mine.md',
    'src/.claude/rules/c.md',
    '.claude/skills/s/SKILL.md',
    '.claude/skills/t/SKILL.md',
    'CLAUDE.md',
  ];
  const frontMatter = fc.constantFrom(
    ...['src/**', './src/**', '*.js', '**', 'nowhere/**', 'api/**'].map(paths),
    '---\nglobs: src/**\n---\n',
    '---\nname: t\ndescription: Ships it\n---\n',
    `\uFEFF${paths('*.ts')}`,
  );
  const body = fc.constantFrom('Text', '@b.md', '@a.md', '@../../doc.md', '@.claude/rules/a.md', 'word '.repeat(1500));
  const edit = fc.record({
    old: frontMatter,
    now: frontMatter,
    body,
    mustLoad: fc.boolean(),
    name: fc.constantFrom(...NAMES),
  });
  const edits = fc.uniqueArray(
    edit
      .filter(({ old, now }) => old !== now)
      .map((it) => ({ ...it, before: it.old + it.body, after: it.now + it.body })),
    { selector: ({ name }) => name, minLength: 2, maxLength: 4 },
  );
  const [scopedSkill, skillNamedT] = [`${paths('src/**')}Text`, '---\nname: t\ndescription: Ships it\n---\nText'];
  const swappingNames = [
    { name: '.claude/skills/t/SKILL.md', before: skillNamedT, after: scopedSkill },
    { name: '.claude/skills/s/SKILL.md', before: scopedSkill, after: skillNamedT },
  ];
  let savedTrials = 0;
  const property = fc.asyncProperty(edits, fc.constantFrom(undefined, undefined, 'src'), async (drafts, folder) => {
    const { together, alone, trials } = await verdicts(drafts, folder);
    expect(together).toEqual(alone);
    if (trials < drafts.length) savedTrials++;
  });
  await fc.assert(property, { seed: 20270101, numRuns: 30, examples: [[swappingNames, undefined]] });
  expect(savedTrials).toBeGreaterThan(5);
});
