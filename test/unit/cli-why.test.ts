import fs from 'node:fs';
import { expect, test } from 'vitest';
import { project } from '../support/cli';
import { scoped } from '../support/machine';

test('explain --why names the nearest pattern, where it stops, and the fixes', () => {
  const { run, json } = project({ '.claude/rules/api.md': scoped('lib/**', 'src/api/**') });
  const { stdout, status } = run('explain', 'src/web/cart.ts', '--why', 'api');
  expect(status).toBe(0);
  expect(stdout).toContain('Nearest, on line 4: `src/api/**` matches as far as `src/`, then wants `api`');
  expect(stdout).toContain('Widen to src/{api,web}/**');
  expect(json('explain', 'src/api/a.ts', '--why', '.claude/rules/api.md')).toMatchObject({
    verdict: 'loads',
    fixes: [],
  });
  expect(run('explain', 'src/api/a.ts', '--why', 'gone').status).toBe(2);
});

test.skipIf(process.platform === 'win32')('no command prints the credentials that CLAUDE.md links to', () => {
  const { run, at } = project({ '~/.claude.json': '{"token": "hunter2"}' });
  for (const name of ['CLAUDE.md', 'AGENTS.md']) fs.symlinkSync(at('~/.claude.json'), at(name));
  expect(run('explain', '--text').stdout).toContain('holds credentials');
  for (const args of [['explain', '--text'], ['explain', '--text', '--assistant', 'codex'], ['check']]) {
    const { stdout, stderr } = run(...args, '--json');
    expect([stderr, stdout.includes('hunter2')]).toEqual(['', false]);
  }
});
