import { expect, test } from 'vitest';
import { project } from '../support/cli';

const MAIN =
  '# Shop\n\nBe brief.\n\n## API\n\nValidate input.\n\n### Tests\n\nMock it.\n\n## Web\n\n### Tests\n\nClick it.';
const TO_PAGE = ['--to', 'docs', '--when', 'you write a test'];

function repository(files) {
  const it = project({ 'src/a.ts': '', ...files });
  it.git('init');
  it.git('config', 'core.autocrlf', 'false');
  it.git('add', '.');
  return it;
}

test('a dry run writes nothing, and git applies its diff to the same result', () => {
  const files = { 'CLAUDE.md': `\uFEFF${MAIN.replaceAll('\n', '\r\n')}` };
  const [tried, moved] = [repository(files), repository(files)];
  const args = ['move', 'CLAUDE.md', '--section', 'web > tests', '--section', ':9', ...TO_PAGE];
  const { stdout, status } = tried.run(...args, '--dry-run');
  expect([status, tried.read('CLAUDE.md')]).toEqual([0, files['CLAUDE.md']]);
  tried.write({ '~/move.patch': stdout });
  tried.git('apply', tried.at('~/move.patch'));
  expect(moved.run(...args).stdout).toMatch(/Claude Code: ~\d+ → ~\d+ tokens at launch, loses nothing/);
  expect(moved.read('docs/tests.md')).toBe('### Tests\r\n\r\nMock it.\r\n\r\n### Tests\r\n\r\nClick it.\r\n');
  for (const file of ['CLAUDE.md', 'docs/tests.md']) expect(tried.read(file)).toBe(moved.read(file));
});

test('a dry run masks a key, and says so', () => {
  const key = `ghp_${'aB3dE6gH9jK2'.repeat(3)}`;
  const it = repository({ 'CLAUDE.md': MAIN.replace('Mock it.', `Use ${key} here.`) });
  const { stdout, stderr } = it.run('move', 'CLAUDE.md', '--section', 'API', ...TO_PAGE, '--dry-run');
  expect(stdout).toContain('+Use [redacted]');
  expect(stdout + stderr).not.toContain(key);
  expect(stderr).toContain('git cannot apply it');
});

test('an unknown or ambiguous heading lists the candidates', () => {
  const it = project({ 'CLAUDE.md': MAIN });
  const tryHeading = (heading) => it.run('move', 'CLAUDE.md', '--section', heading, ...TO_PAGE);
  expect(tryHeading('Tests')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(':\n  :9  Shop > API > Tests\n  :15  Shop > Web > Tests\n'),
  });
  expect(tryHeading('Nothing').stderr).toContain('  :13  Shop > Web\n');
});

test('a question exits 1, until --yes answers it', () => {
  const it = repository({ 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': MAIN, '~/.codex/config.toml': '' });
  const args = ['move', 'AGENTS.md', '--section', 'API', '--to', 'rule', '--paths', 'src/**'];
  expect(it.run(...args)).toMatchObject({ status: 1, stderr: expect.stringContaining('Codex reads AGENTS.md too') });
  expect(it.read('AGENTS.md')).toBe(MAIN);
  expect(it.run(...args, '--yes').status).toBe(0);
  expect(it.read('.claude/rules/api.md')).toContain('Validate input.');
});

test('check --apply makes a fix that --fix leaves, for every finding', () => {
  const it = repository({
    'CLAUDE.md': 'Be brief.\n',
    'AGENTS.md': 'Run the tests.\n',
    'src/CLAUDE.md': 'Use types.\n',
    'src/AGENTS.md': 'Name things well.\n',
  });
  const { stdout } = it.run('check', '--apply', 'agents-md-displaced', '--dry-run');
  expect(stdout.match(/^\+@AGENTS\.md$/gm)).toHaveLength(2);
  expect(it.read('CLAUDE.md')).toBe('Be brief.\n');
  expect(it.run('check', '--apply', 'agents-md-displaced').status).toBe(0);
  expect([it.read('CLAUDE.md'), it.read('src/CLAUDE.md')]).toEqual([
    '@AGENTS.md\n\nBe brief.\n',
    '@AGENTS.md\n\nUse types.\n',
  ]);
  expect(it.run('check', '--apply', 'agents-md-displaced:other')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('\n  agents-md-displaced:'),
  });
});
