import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import manifest from '../../package.json';
import { createDemo } from '../../scripts/editor/sandbox.mjs';
import { CLI, project } from '../support/cli';
import { scoped } from '../support/machine';

const demo = () => project({}, createDemo());

test('explain is readable by default', () => {
  const { stdout } = demo().run('explain', 'src/api/orders.ts');
  expect(stdout).toMatch(/\n {4}docs\/architecture.md {2}\(project, ~\d+ tokens\) {2}imported by CLAUDE.md, line 5\n/);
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

test('options may come before the command, with a value that is the name of one', () => {
  const { json, at } = project({ 'check/CLAUDE.md': 'x' });
  expect(json('--cwd', 'check', 'explain').launchFolder).toBe(at('check'));
});

test.skipIf(!fs.existsSync('/dev/full'))('output to a full disk is an error', () => {
  const { project: cwd, env } = project();
  const full = fs.openSync('/dev/full', 'w');
  onTestFinished(() => fs.closeSync(full));
  const options = { cwd, env, encoding: 'utf8', stdio: ['ignore', full, 'pipe'] };
  expect(spawnSync(process.execPath, [CLI, 'explain'], options)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('The output could not be written'),
  });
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
  'explain --add-dir gone',
  'explain --assistant nobody',
  'lsp',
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

test('observed lists the files of a conversation in load order', () => {
  const it = demo();
  const {
    conversations: [conversation, ...others],
  } = it.json('observed');
  const predicted = it.json('explain', 'src/api/orders.ts').loaded.map(({ path, when }) => ({ path, when }));
  expect([conversation, others.length]).toMatchObject([
    { id: expect.stringMatching(/^[\da-f-]{36}$/), version: '2.1.358', loaded: predicted },
    10,
  ]);
});
