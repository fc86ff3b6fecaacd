import { describe, expect, test } from 'vitest';
import { estimateTokens } from '../../src/formats/tokens';
import { Service } from '../../src/service/service';
import { absolute, APP, APPROVED, GIT, machine, MEMORY, scoped, short } from '../support/machine';
import { findingsOf } from '../support/plans';

const PROJECTS = '~/.claude/projects';
const SETTINGS = '.claude/settings.json';
const WORKTREE = {
  ...GIT,
  '.git/worktrees/fix/commondir': '../..',
  '.git/worktrees/fix/gitdir': '/home/dev/fix/.git',
  '~/fix/.git': `gitdir: ${APP}/.git/worktrees/fix`,
};

const stackOf = (system, folder = APP, question = {}) =>
  new Service({ machine: system }).ask('stack/get', { launchFolder: absolute(folder), withText: true, ...question });

const codes = (entries) => Object.fromEntries(entries.map(({ path, why }) => [short(path), why.code]));

describe('a common mistake has a row with its cause, and a warning', () => {
  // The row, words of its cause, the files, and the launch folder.
  test.each([
    [
      `${PROJECTS}/-home-dev-app/memory/MEMORY.md`,
      'autoMemoryDirectory replaces',
      { [`${MEMORY}/MEMORY.md`]: 'x', [SETTINGS]: '{"autoMemoryDirectory":"~/notes"}' },
      APP,
    ],
    [
      `${PROJECTS}/-home-dev-my_app/memory/MEMORY.md`,
      'punctuation',
      { [`${PROJECTS}/-home-dev-my_app/memory/a.md`]: 'x', '~/my_app/a.ts': '' },
      '~/my_app',
    ],
    [
      `${PROJECTS}/-home-dev-fix/memory/MEMORY.md`,
      'own path',
      { ...WORKTREE, [`${PROJECTS}/-home-dev-fix/memory/MEMORY.md`]: 'x' },
      '~/fix',
    ],
    [
      `${PROJECTS}/-home-dev-app-pkg/memory/MEMORY.md`,
      'own path',
      {
        ...GIT,
        'pkg/a.ts': '',
        [`${MEMORY}/MEMORY.md`]: '\n',
        [`${PROJECTS}/-home-dev-app-pkg/memory/MEMORY.md`]: 'x',
      },
      'pkg',
    ],
    ['MEMORY.md', 'never read here', { 'MEMORY.md': 'x' }, APP],
    ['.claude/MEMORY.md', 'never read here', { '.claude/MEMORY.md': 'x' }, APP],
    ['.claude/rule/a.md', 'looks for .claude/rules/a.md', { '.claude/rule/a.md': 'x' }, APP],
    ['.claude/.claude/CLAUDE.md', 'looks for .claude/CLAUDE.md', { '.claude/.claude/CLAUDE.md': 'x' }, APP],
    ['~/.claude/CLAUDE.local.md', 'looks for ~/.claude/CLAUDE.md', { '~/.claude/CLAUDE.local.md': 'x' }, APP],
    [
      SETTINGS,
      'without its claudeMdExcludes, permissions.deny',
      { ...GIT, 'pkg/a.ts': '', [SETTINGS]: '{"claudeMdExcludes":["**/a.md"],"permissions":{"deny":["Read(.env)"]}}' },
      'pkg',
    ],
    [
      '.claude/agent-memory/rev/MEMORY.md',
      'starts from .claude/agent-memory/rev/',
      { ...GIT, 'pkg/a.ts': '', '.claude/agent-memory/rev/MEMORY.md': 'x' },
      'pkg',
    ],
    [
      '~/lib/CLAUDE.md',
      'access, but no memory',
      { '~/lib/CLAUDE.md': 'x', [SETTINGS]: '{"permissions":{"additionalDirectories":["~/lib"]}}' },
      APP,
    ],
    ['~/team.md', 'variable', { 'CLAUDE.md': '@$HOME/team.md', '~/team.md': 'x' }, APP],
    ['docs/a.md', 'wildcard', { 'CLAUDE.md': '@docs/*.md', 'docs/a.md': 'x' }, APP],
    ['docs/a.md', '"import"', { 'CLAUDE.md': '@import docs/a.md', 'docs/a.md': 'x' }, APP],
    ['docs/guide.md', 'capitals', { 'CLAUDE.md': '@docs/Guide.md', 'docs/guide.md': 'x' }, APP],
    ['CLAUDE.md', 'cannot be read', { 'CLAUDE.md': { unreadable: 'x' } }, APP],
    ['.claude', 'cannot be read', { '.claude': { unreadable: { dir: true } } }, APP],
  ])('%s: %s', async (path, words, files, folder) => {
    const system = machine(files);
    const mistakes = (await stackOf(system, folder)).notLoaded.filter(({ isMistake }) => isMistake);
    expect(mistakes.map((entry) => short(entry.path))).toEqual([path]);
    expect(mistakes[0].why.sentence).toContain(words);
    expect(mistakes[0].why.short.length).toBeLessThanOrEqual(18);
    const findings = await findingsOf(system, folder);
    expect(findings).toMatchObject([{ severity: 'warning', message: expect.stringContaining(words) }]);
  });
});

test("the root's settings are no mistake if they change nothing, or the package repeats them", async () => {
  const excludes = '{"claudeMdExcludes":["**/CLAUDE.local.md"]}';
  for (const files of [
    { [SETTINGS]: '{"permissions":{"allow":["Bash"]}}' },
    { [SETTINGS]: excludes, [`pkg/${SETTINGS}`]: excludes },
  ]) {
    const { notLoaded } = await stackOf(machine({ ...GIT, 'pkg/a.ts': '', ...files }), 'pkg');
    expect(notLoaded).toMatchObject([{ isMistake: false, why: { code: 'settings-above' } }]);
  }
});

test('a file that loads with a flaw says so', async () => {
  const files = {
    'CLAUDE.md': Buffer.from('caf\xE9 @.claude/rules/a.md', 'latin1'),
    '.claude/rules/a.md': scoped('*.ts'),
  };
  const { loaded } = await stackOf(machine(files));
  expect(loaded.map(({ why }) => why.short)).toEqual(['garbled', 'paths ignored']);
});

test('past 2,000 mentions, nothing that they may import is said not to load', async () => {
  const mentions = Array.from({ length: 2000 }, (_, index) => `@gone${index}.md\n\n`).join('');
  const stack = await stackOf(machine({ 'CLAUDE.md': `${mentions}@AGENTS.md`, 'AGENTS.md': 'x', 'MEMORY.md': 'x' }));
  expect(stack.notLoaded).toEqual([]);
  expect(Object.keys(codes(stack.undetermined))).toEqual(['CLAUDE.md', 'AGENTS.md', 'MEMORY.md']);
});

test('after compaction, what a read brought is said to come back with one of the last five files', async () => {
  const system = machine({ 'AGENTS.md': 'root', 'src/AGENTS.md': 'nested', '.claude/rules/ts.md': scoped('*.ts') });
  const stack = await stackOf(system, APP, { file: 'src/a.ts', viewpoint: { kind: 'compacted' } });
  expect(stack.loaded.at(-1).why.sentence).toBe('matches `*.ts`; comes back if it is among the last five read');
  expect(codes(stack.notLoaded)).toEqual({ 'src/AGENTS.md': 'compacted' });
});

describe('credentials load, and their text is withheld', () => {
  const SECRET = '{"token": "hunter2 @hunter2.md", "more": "words words words words words words words words words"}';
  const linkTo = (path) => ({ 'CLAUDE.md': { symlink: absolute(path) }, [path]: SECRET });
  test.each([
    ['a link to .claude.json', linkTo('~/.claude.json')],
    ['a link to .credentials.json', linkTo('~/.claude/.credentials.json')],
    ["a link to Codex's auth.json", linkTo('~/.codex/auth.json')],
    [
      'a link to where .claude.json leads',
      { ...linkTo('~/dotfiles/c.json'), '~/.claude.json': { symlink: 'dotfiles/c.json' } },
    ],
    ['an import', { ...APPROVED, 'CLAUDE.md': '@~/.claude/.credentials.json', '~/.claude/.credentials.json': SECRET }],
    ['an index', { [`${MEMORY}/MEMORY.md`]: { symlink: '/home/dev/.claude.json' }, '~/.claude.json': SECRET }],
  ])('%s', async (_, files) => {
    const system = machine(files);
    const stack = await stackOf(system, APP, { withOrigins: true });
    expect(stack.loaded.at(-1)).toMatchObject({ why: { short: 'credentials' }, tokens: estimateTokens(SECRET) });
    expect(JSON.stringify([stack, await findingsOf(system)])).not.toContain('hunter2');
  });
});
