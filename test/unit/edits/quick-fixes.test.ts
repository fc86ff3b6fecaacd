import { expect, test } from 'vitest';
import { CODE, RULE } from '../../support/findings';
import { editing, findingsOf, judged } from '../../support/plans';

async function fixesOf(files, code) {
  const system = editing({ ...CODE, ...files });
  const finding = (await findingsOf(system)).find((it) => it.code === code);
  return { system, fixes: await finding.fixes() };
}

test('no fix turns globs into paths that match nothing', async () => {
  const { system, fixes } = await fixesOf({ [RULE]: '---\nglobs: "nowhere/**"\n---\nx' }, 'rule-always-loads');
  expect(fixes.map(({ id }) => id)).toEqual(['repair-scope']);
  await expect(judged(system, fixes[0])).rejects.toThrow(/r\.md would not load: its patterns match no file/);
});

test('mending an import says what it costs, and asks if that multiplies the launch', async () => {
  const files = { 'CLAUDE.md': 'See @"big.md"', 'big.md': 'many words '.repeat(2000) };
  const { system, fixes } = await fixesOf(files, 'import-not-loaded');
  const { outcome, sideEffects } = await judged(system, fixes[0]);
  expect(outcome).toMatch(/big.md now loads at launch \(~\d,\d{3} tokens\)/);
  expect(sideEffects).toContainEqual(expect.stringMatching(/^The launch goes from ~\d+ to ~\d,\d{3} tokens/));
});
