import { expect, test } from 'vitest';
import { Service } from '../../src/service/service';
import { APP, GIT, machine, scoped, short } from '../support/machine';

async function applying(files, code, fix?) {
  const system = machine({ ...GIT, '.memory-stack.json': '{}', ...files });
  const answer = await new Service({ machine: system }).ask('check/chosenFixes', { launchFolder: APP, code, fix });
  const written = Object.fromEntries(answer.changes.map(({ path, after }) => [short(path), after]));
  // Only a check reads the configuration.
  const checks = system.calls.filter((call) => /^read.*\.memory-stack\.json$/.test(call)).length;
  return { ...answer, written, checks };
}

const packages = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, index) => [
      [`p${index}/CLAUDE.md`, 'Use types.\n'],
      [`p${index}/AGENTS.md`, 'Name things well.\n'],
      [`p${index}/a.ts`, ''],
    ]).flat(),
  );

test('fixes in different files share one check of the project', async () => {
  const [one, six] = [
    await applying(packages(1), 'agents-md-displaced', 'import-agents-md'),
    await applying(packages(6), 'agents-md-displaced', 'import-agents-md'),
  ];
  expect(Object.values(six.written)).toEqual(Array(6).fill('@AGENTS.md\n\nUse types.\n'));
  expect(one.checks).toBeGreaterThan(0);
  expect(six.checks).toBe(one.checks);
});

test('two fixes in one file are both made, each over the other', async () => {
  const files = { '.claude/rules/r.md': scoped('./src/**', './lib/**'), 'src/a.ts': '', 'lib/b.ts': '' };
  const { verdicts, written } = await applying(files, 'pattern-never-matches');
  expect(verdicts.map(({ whyNot }) => whyNot)).toEqual([undefined, undefined]);
  expect(written['.claude/rules/r.md']).not.toContain('./');
});

test('a finding that an earlier fix has mended gets no verdict', async () => {
  const files = { 'CLAUDE.md': 'Be brief.\n', 'AGENTS.md': 'Run the tests.\n', ...packages(2) };
  const { verdicts, written } = await applying(files, 'agents-md-displaced', 'import-all-agents-md');
  expect([verdicts.map(({ whyNot }) => whyNot), Object.keys(written).length]).toEqual([[undefined], 3]);
});

test('an AGENTS.md that is not for Claude is passed over', async () => {
  const files = {
    'CLAUDE.md': 'Be brief.\n',
    'AGENTS.md': 'Run the tests.\n',
    'templates/web/AGENTS.md': 'Use CSS.\n',
  };
  const { written, passedOver } = await applying(files, 'agents-md-displaced');
  expect([written, passedOver]).toEqual([{ 'CLAUDE.md': '@AGENTS.md\n\nBe brief.\n' }, 1]);
});

test('a warning that the fixes add is named once', async () => {
  const files = { 'CLAUDE.md': 'Be brief.\n', 'AGENTS.md': 'Read @docs/gone.md first.\n' };
  const { remarks } = await applying(files, 'agents-md-displaced');
  expect(remarks).toEqual([expect.stringContaining('This adds the warning import-not-loaded to AGENTS.md')]);
});
