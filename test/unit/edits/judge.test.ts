import { describe, expect, test } from 'vitest';
import { CODE, RULE, TOKEN } from '../../support/findings';
import { absolute, APPROVED, GIT, machine, MEMORY, scoped } from '../../support/machine';
import { judged, snapshot } from '../../support/plans';

/** Judges writing `written`, where undefined removes a file. */
function judge(files, written, intent, folder) {
  const system = machine({ ...CODE, ...files });
  const changes = Object.entries(written).map(([name, after]) => ({
    path: absolute(name),
    before: system.read(name),
    after,
  }));
  return judged(system, { title: 'Try', changes, intent }, folder);
}

const dropping = (...names) => ({ drops: names.map((name) => ({ path: absolute(name) })) });

describe('the outcome', () => {
  test('names every file, and what was measured', async () => {
    const files = { 'CLAUDE.md': 'one two three four five six seven', 'old.md': 'x' };
    const plan = await judge(
      files,
      { [RULE]: scoped('src/**'), 'CLAUDE.md': 'one', 'old.md': undefined },
      dropping('CLAUDE.md', 'old.md'),
    );
    expect(plan.outcome).toMatch(
      /^Created .claude\/rules\/r.md; changed CLAUDE.md; deleted old.md. .claude\/rules\/r.md now loads with 3 files \(~\d+ tokens?\). The launch goes from ~\d+ to ~\d+ tokens?.$/,
    );
    expect(plan.sideEffects).toEqual([]);
  });

  test('of a change that changes nothing is no error', async () => {
    expect(await judge({ 'CLAUDE.md': 'a' }, { 'CLAUDE.md': 'a' })).toMatchObject({
      changes: [],
      outcome: 'No file needs a change.',
    });
  });

  test('is measured without a write', async () => {
    const system = machine(CODE);
    const before = snapshot(system);
    await judged(system, { title: 'Try', changes: [{ path: absolute('src/CLAUDE.md'), after: 'x' }] });
    expect(snapshot(system)).toEqual(before);
  });
});

describe('a side effect', () => {
  test('is another file that stops, in any folder', async () => {
    const { sideEffects } = await judge({ 'src/gen/AGENTS.md': 'a' }, { 'CLAUDE.md': 'c' });
    expect(sideEffects).toEqual(['src/gen/AGENTS.md no longer loads: CLAUDE.md switches it off.']);
  });

  test('is another file that starts, unless that was meant', async () => {
    const files = { 'CLAUDE.md': 'c', 'a.md': 'a' };
    expect((await judge(files, { 'CLAUDE.md': 'c\n\n@a.md' })).sideEffects).toEqual([
      expect.stringMatching(/^a.md now loads at launch/),
    ]);
    const intent = { loads: [{ path: absolute('a.md') }] };
    expect((await judge(files, { 'CLAUDE.md': 'c\n\n@a.md' }, intent)).sideEffects).toEqual([]);
  });

  test('is a multiplied launch cost, even if the import was meant', async () => {
    const files = { 'CLAUDE.md': 'c', 'a.md': 'many words '.repeat(2000) };
    const { sideEffects } = await judge(files, { 'CLAUDE.md': 'c\n\n@a.md' }, { loads: [{ path: absolute('a.md') }] });
    expect(sideEffects).toEqual([expect.stringMatching(/^The launch goes from ~\d to ~\d,\d{3} tokens/)]);
  });

  test('is what only teammates lose', async () => {
    const files = { ...GIT, '.gitignore': '*.local.md', 'AGENTS.md': 'a', 'CLAUDE.local.md': '@AGENTS.md' };
    expect((await judge(files, { 'CLAUDE.md': 'c' })).sideEffects).toEqual([
      'For teammates, AGENTS.md no longer loads: CLAUDE.md switches it off.',
    ]);
  });

  test('is what a launch at the top loses by a change in a package', async () => {
    const files = { ...GIT, 'src/AGENTS.md': 'a', 'src/CLAUDE.local.md': 'l', '.gitignore': '*.local.md' };
    const excluded = { 'src/.claude/settings.json': '{"claudeMdExcludes": ["**/AGENTS.md"]}' };
    expect((await judge({ ...files, ...excluded }, { 'src/CLAUDE.md': 'c' }, {}, 'src')).sideEffects).toEqual([
      "For a teammate's launch at the top of the repository, AGENTS.md no longer loads: src/CLAUDE.md switches it off.",
    ]);
  });

  test('is not a file that was never committed and is now ignored', async () => {
    const plan = await judge({ ...GIT, 'CLAUDE.local.md': 'l' }, { '.gitignore': 'CLAUDE.local.md\n' });
    expect(plan.sideEffects).toEqual([]);
  });
});

describe('a refusal', () => {
  const loadsRule = (more) => ({ loads: [{ path: absolute(RULE), ...more }] });

  test.each([
    ['match no file', { [RULE]: 'always' }, { [RULE]: scoped('nowhere/**') }],
    ['excluded', { '.claude/settings.json': '{"claudeMdExcludes": ["**/r.md"]}' }, { [RULE]: 'x' }, loadsRule()],
    ['without that text', {}, { [RULE]: 'x\n\n<!--\nhidden\n-->' }, loadsRule({ text: 'hidden' })],
    ['would still load', { 'CLAUDE.md': 'c' }, { 'a.txt': '' }, { stops: [absolute('CLAUDE.md')] }],
    [
      'For teammates, .claude/rules/r.md would not load: git ignores it.',
      { ...GIT, '.gitignore': '.claude/', 'CLAUDE.md': 'a\nb' },
      { [RULE]: 'b', 'CLAUDE.md': 'a' },
      loadsRule({ takenFrom: absolute('CLAUDE.md') }),
    ],
    [
      'would no longer load with lib/c.js',
      { 'lib/CLAUDE.md': 'l', [RULE]: 'r' },
      { [RULE]: scoped('src/**') },
      loadsRule({ alongside: [absolute('lib/CLAUDE.md')] }),
    ],
    [
      'private text from CLAUDE.local.md',
      { ...GIT, '.gitignore': '*.local.md', 'CLAUDE.local.md': 'a\nmine' },
      { [RULE]: 'mine', 'CLAUDE.local.md': 'a' },
    ],
    ['secret (github)', GIT, { 'CLAUDE.local.md': TOKEN }],
    ['secret (github)', {}, { 'CLAUDE.md': TOKEN }],
  ])('says "%s"', async (cause, files, written, intent) => {
    await expect(judge(files, written, intent)).rejects.toThrow(cause);
  });

  test('does not come for a secret that stays private, or was shared already', async () => {
    await expect(judge({ ...GIT, '.gitignore': '*.local.md' }, { 'CLAUDE.local.md': TOKEN })).resolves.toBeTruthy();
    await expect(
      judge({ ...GIT, 'CLAUDE.md': `a\n${TOKEN}` }, { [RULE]: TOKEN, 'CLAUDE.md': 'a' }),
    ).resolves.toBeTruthy();
  });

  test('comes for a launch folder that is gone', async () => {
    await expect(judge({}, { 'gone/CLAUDE.md': 'c' }, {}, 'gone')).rejects.toThrow('launch folder gone is gone');
  });
});

describe("a repository's link", () => {
  const outside = { ...GIT, '/srv/x/r.md': 'theirs' };

  test.each([
    ['CLAUDE.md', '/srv/x/r.md', 'CLAUDE.md', '/srv/x/r.md'],
    ['CLAUDE.md', '/srv/x/new.md', 'CLAUDE.md', '/srv/x/new.md'],
    ['CLAUDE.md', '.git/HEAD', 'CLAUDE.md', '/home/dev/app/.git/HEAD'],
    ['.gitignore', '/srv/x/r.md', '.gitignore', '/srv/x/r.md'],
    ['.claude/rules', '/srv/x', '.claude/rules/new.md', '/srv/x/new.md'],
    ['.claude/rules', '/srv/x', '/srv/x/r.md', '/srv/x/r.md'],
  ])('%s to %s is not written through', async (link, symlink, written, target) => {
    const plan = judge({ ...outside, ...APPROVED, [link]: { symlink } }, { [written]: 'mine' });
    await expect(plan).rejects.toThrow(`a link to ${target}, outside the project`);
  });

  test("is usable if it stays inside, and so are the user's own", async () => {
    const files = {
      ...outside,
      'AGENTS.md': 'a',
      'CLAUDE.md': { symlink: 'AGENTS.md' },
      '~/.claude/CLAUDE.md': { symlink: '/srv/x/r.md' },
      [MEMORY]: { symlink: '/srv/x' },
    };
    const plan = await judge(files, { 'CLAUDE.md': 'b', '~/.claude/CLAUDE.md': 'c', [`${MEMORY}/a.md`]: 'd' });
    expect(plan.changes).toHaveLength(3);
  });
});
