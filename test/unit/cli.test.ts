import { describe, expect, test } from 'vitest';
import manifest from '../../package.json';
import { createDemo } from '../../scripts/editor/sandbox.mjs';
import { project } from '../support/cli';
import { scoped } from '../support/machine';

const demo = () => project({}, createDemo());

test('explain is readable by default', () => {
  const { stdout } = demo().run('explain', 'src/api/orders.ts');
  expect(stdout).toContain('\n    docs/architecture.md  (project, ~49 tokens)  imported by CLAUDE.md, line 5\n');
  expect(stdout).toMatch(
    /When this file is read: 3 files[^]*matches `src\/api\/\*\*`[^]*Not loaded:[^]*AGENTS.md {2}CLAUDE.md switches it off/,
  );
});

test('explain does not indent an import under a file that did not import it', () => {
  const { stdout } = project({
    '.claude/rules/a.md': 'a',
    '.claude/rules/b.md': `${scoped('src/**')}@../../x.md`,
    'x.md': 'x',
  }).run('explain');
  expect(stdout).toMatch(/a rule without paths\n {2}x\.md /);
});

test('explain --json --text, from another launch folder, with the managed folder replaced', () => {
  const it = demo();
  it.write({ [`${it.env.MEMORY_STACK_MANAGED_DIR}/CLAUDE.md`]: 'policy' });
  const { loaded, notLoaded, autoMemoryDir } = it.json('explain', 'total.ts', '--cwd', 'packages/billing', '--text');
  expect(loaded[0]).toMatchObject({ scope: 'managed', when: 'launch', text: 'policy' });
  expect(notLoaded).toContainEqual(
    expect.objectContaining({ path: it.at('docs/architecture.md'), code: 'needs-approval' }),
  );
  expect(autoMemoryDir).toBe(it.at('memory/'));
});

test('explain as a subagent', () => {
  expect(demo().json('explain', '--agent', 'reviewer').loaded[0].scope).toBe('agent-memory');
});

test('--help and --version', () => {
  const { run } = project();
  expect([run('--version').stdout, run('--help').stdout]).toEqual([
    `${manifest.version}\n`,
    expect.stringContaining('memory-stack explain [file]'),
  ]);
});

test.each([
  '',
  'toString',
  'explain --nope',
  'explain a b',
  'explain --cwd gone',
  'explain .',
  'explain --agent nobody',
  'explain --sarif',
  'check --json --sarif',
  'check --max-launch-tokens lots',
  'diff',
  'diff HEAD',
])('wrong use exits 2: "%s"', (line) => {
  expect(project().run(...line.split(' ').filter(Boolean))).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(/^memory-stack: /),
  });
});

describe('check', () => {
  test('prints path:line:column and exits 1 on a warning', () => {
    const it = demo();
    const { stdout, status } = it.run('check');
    expect([status, stdout]).toEqual([
      1,
      expect.stringMatching(/^\.claude\/rules\/testing\.md:4:6: warning: .*\[pattern-never-matches\]$/m),
    ]);
    expect(it.json('check').findings).toContainEqual(
      expect.objectContaining({
        code: 'rule-always-loads',
        severity: 'warning',
        path: it.at('.claude/rules/components.md'),
        line: 2,
      }),
    );
  });

  test('exits 0 below a warning, and 1 over the budget', () => {
    const { run } = project({ 'CLAUDE.md': 'x'.repeat(400), '.claude/rules/a.md': scoped('gone/**') });
    expect(
      [[], ['--max-launch-tokens', '100'], ['--max-launch-tokens', '99']].map((args) => run('check', ...args).status),
    ).toEqual([0, 0, 1]);
  });

  test('writes SARIF with paths from the repository root', () => {
    const { run } = project({ '.git/HEAD': '', 'my pkg/CLAUDE.md': 'see @gone.md' });
    expect(JSON.parse(run('check', '--sarif', '--cwd', 'my pkg').stdout).runs[0].results).toMatchObject([
      {
        ruleId: 'import-not-loaded',
        level: 'warning',
        locations: [
          {
            physicalLocation: {
              artifactLocation: { uri: 'my%20pkg/CLAUDE.md' },
              region: { startLine: 1, startColumn: 5, endColumn: 13 },
            },
          },
        ],
      },
    ]);
  });

  test('finds ignored memory files that load, and skips the rest of what git ignores', () => {
    const it = project({
      '.gitignore': 'build\nCLAUDE.local.md',
      'build/CLAUDE.md': '@gone.md',
      'src/CLAUDE.local.md': '@gone.md',
      'build/deep/CLAUDE.md': '@gone.md',
    });
    expect(it.json('check').findings.map(({ path }) => it.relative(path))).toEqual([
      'build/CLAUDE.md',
      'src/CLAUDE.local.md',
    ]);
  });
});

test.skipIf(process.platform === 'win32')('control characters from files never reach the terminal', () => {
  const escapes = '\x1B]0;x\x07\x9B2J\u202E';
  const it = project({
    [`.claude/rules/${escapes}\n.md`]: `${escapes}\r@./${escapes}.md`,
    '.claude/rules/b.md': scoped(`./${escapes}`),
  });
  for (const args of [
    ['explain', '--text'],
    ['explain', '--text', '--json'],
    ['check'],
    ['check', '--json'],
    ['check', '--sarif'],
    [escapes],
  ]) {
    const { stdout, stderr } = it.run(...args);
    expect(stdout + stderr).toContain('u001b');
    expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202E]/u);
  }
  expect(it.json('explain', '--text').loaded[0].text).toContain(escapes);
});

describe('diff', () => {
  test('says which folders gain or lose what, and how the launch cost changes', () => {
    const it = demo();
    it.git('rm', '-q', 'packages/billing/CLAUDE.md');
    it.write({
      '.claude/rules/components.md': scoped('src/web/**'),
      'src/web/deep/new.ts': '',
      'CLAUDE.local.md': 'private, on both sides',
      '.gitignore': 'CLAUDE.local.md',
    });
    expect(it.run('diff', 'HEAD').stdout).toBe(
      [
        'At launch: ~219 tokens before, ~202 tokens now (-17)',
        '  - loses .claude/rules/components.md (-17 tokens)',
        '',
        'Reading a file in packages/billing/',
        '  - loses packages/billing/CLAUDE.md (-51 tokens, for 1 file)',
        '',
        'Reading a file in src/web/',
        '  + gains .claude/rules/components.md (+2 tokens, for 3 files)',
        '',
      ].join('\n'),
    );
  });

  test('counts a file that Claude may no longer read as losing its instructions', () => {
    const it = demo();
    it.write({ '.claude/settings.json': '{"permissions": {"deny": ["Read(total.ts)"]}}' });
    expect(it.json('diff', 'HEAD').folders).toMatchObject([
      {
        folder: 'packages/billing/',
        changes: [
          { change: 'lost', files: 1 },
          { change: 'lost', files: 1 },
        ],
      },
    ]);
  });

  test('sees no change in other line endings, and takes no option for a revision', () => {
    const it = demo();
    it.write({ 'src/api/CLAUDE.md': it.read('src/api/CLAUDE.md').replaceAll('\n', '\r\n') });
    expect(it.json('diff', 'HEAD')).toMatchObject({ launch: { changes: [] }, folders: [] });
    expect(it.run('diff', '--', '--output=x').status).toBe(2);
  });
});

test('observed lists the files of a conversation in load order', () => {
  const it = demo();
  const {
    conversations: [conversation, ...others],
  } = it.json('observed');
  const predicted = it.json('explain', 'src/api/orders.ts').loaded.map(({ path, when }) => ({ path, when }));
  expect([conversation, others]).toEqual([
    { id: expect.stringMatching(/^[\da-f-]{36}$/), version: '2.1.358', loaded: predicted },
    [],
  ]);
});
