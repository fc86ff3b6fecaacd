import { describe, expect, test } from 'vitest';
import { createDemo } from '../../scripts/editor/sandbox.mjs';
import { project } from '../support/cli';
import { scoped } from '../support/machine';

const demo = () => project({}, createDemo());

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
