import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runTrial } from '../../../src/analysis/edits/judge/trial';
import { verdictOn } from '../../../src/analysis/edits/judge/verdict';
import { claudeCode } from '../../../src/assistants/claude-code/assistant';
import { absolute, APP, GIT, machine, scoped } from '../../support/machine';

const CODE = ['a.ts', 'src/b.ts', 'src/api/c.ts', 'src/api/c.js', 'src/web/d.css', 'lib/e.js', 'lib/api/f.ts'];
const withoutRoutes = { ...claudeCode, routes: undefined };

/** The verdict on a draft, and how many of the project's files its trial looked at. */
async function judge(assistant, files, draft, folder) {
  const code = Object.fromEntries(CODE.map((name) => [name, '']));
  const system = machine({ ...GIT, '.gitignore': '*.local.*\n', ...code, ...files });
  const trial = await runTrial(system.engine, await system.launch(folder), draft.changes, draft.intent, { assistant });
  return { verdict: await verdictOn(draft, trial).catch((error) => error), measured: trial.own.after.onRead.size };
}

test('a new rule is measured only in the folders that it matches', async () => {
  const path = absolute('.claude/rules/web.md');
  const draft = { title: 'Add', changes: [{ path, after: `${scoped('src/web/**')}Text` }], intent: {} };
  const { verdict, measured } = await judge(claudeCode, { '.claude/rules/all.md': `${scoped('*.ts')}Types` }, draft);
  expect(verdict.outcome).toContain('now loads with 1 file');
  expect(measured).toBe(1);
});

test.each([
  ['.claude/skills/deploy', '../../tools/deploy', 'tools/deploy/SKILL.md'],
  ['.claude/skills/deploy/SKILL.md', '../../../docs/deploy.md', 'docs/deploy.md'],
])('a skill behind the link %s is measured wherever it loads', async (link, symlink, name) => {
  const before = `${scoped('src/web/**')}Deploy`;
  const judgeWith = async (pattern) => {
    const changes = [{ path: absolute(name), before, after: `${scoped(pattern)}Deploy` }];
    const draft = { title: 'Scope', changes, intent: { loads: [{ path: absolute(name) }] } };
    return (await judge(claudeCode, { [link]: { symlink }, [name]: before }, draft)).verdict;
  };
  expect((await judgeWith('src/{api,web}/**')).outcome).toContain('now loads with');
  expect((await judgeWith('nowhere/**')).message).toContain('would not load');
});

test('so is a nested skill behind a link', async () => {
  const files = { 'lib/.claude/skills/deploy': { symlink: '../../../tools/deploy' } };
  const draft = { title: 'Add', changes: [{ path: absolute('tools/deploy/SKILL.md'), after: 'Deploy' }], intent: {} };
  expect((await judge(claudeCode, files, draft)).verdict.outcome).toContain('now loads with 2 files');
});

test('a trial of the folders in reach gives the verdict of a trial of all', async () => {
  const NAMES = [
    'CLAUDE.md',
    'CLAUDE.local.md',
    'AGENTS.md',
    'doc.md',
    '.claude/rules/a.md',
    '.claude/rules/b.md',
    '~/.claude/rules/mine.md',
    'src/AGENTS.md',
    'src/api/CLAUDE.md',
    'src/api/AGENTS.md',
    'src/.claude/rules/c.md',
    'lib/CLAUDE.md',
    'lib/.claude/skills/s/SKILL.md',
  ];
  const name = fc.constantFrom(...NAMES);
  const text = fc
    .tuple(
      fc.constantFrom('', '', ...['src/web/**', 'api/**', '*.js', 'nowhere/**'].map((it) => scoped(it))),
      fc.constantFrom('One', 'Two', 'One\n\nTwo', `@${APP}/doc.md`, `@${APP}/.claude/rules/b.md`, ''),
    )
    .map((parts) => parts.join(''));
  const edit = fc.record({ name, after: fc.option(text, { nil: undefined }) });
  const scenes = fc.record({
    files: fc.dictionary(name, text, { minKeys: 3, maxKeys: 8 }),
    edits: fc.uniqueArray(edit, { selector: (it) => it.name, minLength: 1, maxLength: 2 }),
    loads: fc.subarray(NAMES, { maxLength: 1 }),
    folder: fc.constantFrom(undefined, undefined, 'src'),
  });
  const twinOfAgentsMd = {
    files: { 'src/AGENTS.md': 'One', 'src/api/CLAUDE.md': 'Two' },
    edits: [{ name: 'src/api/CLAUDE.md', after: 'One' }],
    loads: [],
  };
  let narrowed = 0;
  const property = fc.asyncProperty(scenes, async ({ files, edits, loads, folder }) => {
    const changes = edits.map(({ name, after }) => ({ path: absolute(name), before: files[name], after }));
    const intent = { loads: loads.map((it) => ({ path: absolute(it) })) };
    const draft = { title: 'Try', changes: changes.filter(({ before, after }) => before !== after), intent };
    const part = await judge(claudeCode, files, draft, folder);
    const whole = await judge(withoutRoutes, files, draft, folder);
    expect(part.verdict).toEqual(whole.verdict);
    if (part.measured < whole.measured) narrowed++;
  });
  await fc.assert(property, { seed: 20270101, numRuns: 50, examples: [[twinOfAgentsMd]] });
  expect(narrowed).toBeGreaterThan(20);
});
