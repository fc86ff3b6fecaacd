import { describe, expect, test, vi } from 'vitest';
import { GitFailure } from '../../../src/workspace/git/port';
import { patterns } from '../../support/findings';
import { removed, tracked } from '../../support/git';
import { APP, GIT, machine, scoped, short } from '../../support/machine';
import { findingsOf } from '../../support/plans';

const CODE = { ...tracked('src/server/a.ts'), 'src/server/a.ts': '' };
const SHALLOW = { ...CODE, '.git/shallow': 'abc\n' };
const MEND = /could not be checked.*git fetch --unshallow.*fetch-depth: 0/;

const verdicts = (findings) => findings.map(({ code, severity }) => `${severity} ${code}`);

describe('in a shallow clone', () => {
  test.each([
    ['a rule that matches', patterns('src/**/*.{ts,tsx}')],
    ['a spare pattern', patterns('src/**', '**/__tests__/**', '*.py')],
    ['paths that exist or are ignored', { 'CLAUDE.md': '`src/server/a.ts`, `out/a.js`, `a.b`', '.gitignore': 'out' }],
  ])('nothing is said of %s', async (_, files) => {
    expect(await findingsOf(machine({ ...SHALLOW, ...files }))).toEqual([]);
  });

  test.each([
    ['warning pattern-matches-no-file', patterns('src/api/**')],
    ['warning pattern-matches-no-file', patterns('backend/server/**/*.ts')],
    ['information pattern-matches-no-file', patterns('**/*.py')],
    ['information pattern-matches-no-file', patterns('src/server/b.ts')],
    ['information pattern-matches-no-file', patterns('infra/terraform/**')],
    ['information pattern-matches-no-file', patterns('src/server/**', 'src/api/**')],
    ['information undetermined', { 'CLAUDE.md': 'See `src/api/a.ts` and `src/api/b.ts`.' }],
  ])('%s says what history would decide for %j', async (verdict, files) => {
    const findings = await findingsOf(machine({ ...SHALLOW, ...files }));
    expect(verdicts(findings)).toEqual([verdict]);
    expect(findings[0].message).toMatch(MEND);
    expect((await findingsOf(machine({ ...CODE, ...files }))).filter(({ message }) => MEND.test(message))).toEqual([]);
  });

  test('a kit of rules fails no check', async () => {
    const kit = Object.fromEntries([...'abcde'].map((name) => [`.claude/rules/${name}.md`, scoped(`src/${name}/**`)]));
    const findings = await findingsOf(machine({ ...SHALLOW, ...kit }));
    expect(findings.map(({ severity }) => severity)).toEqual(['information', 'hint', 'hint', 'hint', 'hint']);
    expect(findings[0].message).toMatch(MEND);
  });
});

test.each([
  ['index', { 'CLAUDE.md': 'Be brief.' }, 'warning undetermined'],
  ['removedFiles', patterns('src/api/**'), 'warning pattern-matches-no-file'],
  ['removedFiles', { 'CLAUDE.md': 'See `src/api/a.ts`.' }, 'information undetermined'],
  [
    'removals',
    { ...removed({ 'src/api/a.ts': null }), 'CLAUDE.md': 'See `src/api/a.ts`.' },
    'information undetermined',
  ],
])("when git fails to give its %s, the finding has git's reason", async (question, files, verdict) => {
  const system = machine({ ...CODE, ...files });
  const history = await system.git.history(APP);
  vi.spyOn(system.git, 'history').mockResolvedValue(history);
  vi.spyOn(question === 'index' ? system.git : history, question).mockRejectedValue(new GitFailure('Git says: no.'));
  const findings = await findingsOf(system);
  expect(verdicts(findings)).toEqual([verdict]);
  expect(findings[0].message).toContain('Git says: no.');
});

test('`ignore` reads [!k] as git does', async () => {
  const files = { 'docs/keep/Claude.md': 'a', 'docs/old/Claude.md': 'b' };
  const system = machine({ ...GIT, ...files, '.memory-stack.json': JSON.stringify({ ignore: ['docs/[!k]*'] }) });
  expect((await findingsOf(system)).map(({ path }) => short(path))).toEqual(['docs/keep/Claude.md']);
});

test.each([
  ['Read(./.env', 'must be a rule such as Tool or Tool(content)'],
  [' ', 'must be a string that is not blank'],
])('the deny rule %j %s', async (rule, words) => {
  const system = machine({ ...GIT, '.claude/settings.json': JSON.stringify({ permissions: { deny: [rule] } }) });
  expect(await findingsOf(system)).toMatchObject([{ message: expect.stringContaining(words) }]);
});
