import { expect, test } from 'vitest';
import { describeFindings, SETTINGS, TOKEN } from '../../support/findings';
import { tracked } from '../../support/git';
import { absolute, machine } from '../../support/machine';
import { findingsOf } from '../../support/plans';

const SCRIPT = '.claude/hooks/lint.sh';
const table = (command, matcher = 'Edit', event = 'PostToolUse', more = {}) =>
  JSON.stringify({ hooks: { [event]: [{ matcher, hooks: [{ type: 'command', command, ...more }] }] } }, null, 1);
const running = (command, more) => ({ [SETTINGS]: table(command, undefined, undefined, more) });
const matching = (matcher, event) => ({ [SETTINGS]: table('true', matcher, event) });
const messagesOf = async (system) => (await findingsOf(system)).map(({ message }) => message);

describeFindings(
  {
    'hook-broken': [
      [running(SCRIPT), `"${SCRIPT}"`],
      [matching('edit|write'), '"edit|write"', { keeps: '"Edit|Write"' }],
      [matching('mcp__github'), '"mcp__github"', { keeps: '"mcp__github__.*"' }],
      [matching('Bash(git commit:*)'), '"Bash(git commit:*)"'],
      [{ '.claude/hooks.json': table('true') }],
    ],
  },
  {
    'hook-broken': [
      ...['*', 'NewTool', 'Edit|write', 'mcp__github__.*', '(Edit|Write)', 'Edit ?'].map((it) => matching(it)),
      matching('Bash', 'Stop'),
      { ...running('true'), '.claude/hooks.json': table('true') },
      { '.claude/hooks/hooks.json': table('true'), '.claude/.claude-plugin/plugin.json': '{"name":"a"}' },
      { '~/.claude/settings.json': table(SCRIPT) },
    ],
  },
);

test.each([
  `"$CLAUDE_PROJECT_DIR"/${SCRIPT}`,
  `"\${CLAUDE_PROJECT_DIR}/${SCRIPT}" --token ${TOKEN}`,
  `bash "\${CLAUDE_PROJECT_DIR:-.}/${SCRIPT}"`,
  `cd "$CLAUDE_PROJECT_DIR" && DEBUG=1 sh -eu './${SCRIPT}'`,
  `uv run $CLAUDE_PROJECT_DIR/${SCRIPT} || true`,
])('a missing script is named, and nothing else of %s', async (command) => {
  const found = (await findingsOf(machine(running(command)))).filter(({ code }) => code === 'hook-broken');
  expect(found.map(({ message }) => message)).toEqual([
    `This PostToolUse hook fails: its script ${SCRIPT} does not exist.`,
  ]);
});

test.each([
  `[ -x ${SCRIPT} ] && ${SCRIPT}`,
  `cd web && ${SCRIPT}`,
  `$OTHER/${SCRIPT}`,
  `~/${SCRIPT}`,
  `bash -c 'echo a/b.sh'`,
  'python -m tools.py',
  'node dist/hook.js',
  './node_modules/.bin/eslint',
  'npx prettier --write src/gone.ts',
])('%s may work', async (command) => {
  expect(await messagesOf(machine({ ...tracked(), '.gitignore': 'dist/\n', ...running(command) }))).toEqual([]);
});

test('a command with `args` has no shell', async () => {
  const system = machine(running('node', { args: ['${CLAUDE_PROJECT_DIR}/my hooks/a.js'] }));
  expect(await messagesOf(system)).toEqual([expect.stringContaining('my hooks/a.js does not exist')]);
});

test.each([
  [SCRIPT, 0o644, true, false, ['chmod +x']],
  [SCRIPT, 0o755, true, false, []],
  [`bash ${SCRIPT}`, 0o644, true, false, []],
  [SCRIPT, 0o755, false, false, ['--chmod=+x']],
  [SCRIPT, 0o644, false, true, []],
])('%s with mode %i, core.fileMode %s and git’s bit %s', async (command, mode, fileMode, isExecutable, advice) => {
  const system = machine({ ...tracked(SCRIPT), ...running(command), [SCRIPT]: 'true\n' });
  system.volume.chmodSync(absolute(SCRIPT), mode);
  system.git.settings = async () => ({ fileMode, files: [] });
  system.git.index = async () => [{ name: SCRIPT, kind: 'file', object: '', skipped: false, isExecutable }];
  expect(await messagesOf(system)).toEqual(advice.map((words) => expect.stringContaining(words)));
});
