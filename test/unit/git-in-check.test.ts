import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { project, projectIn512MB } from '../support/cli';

test.each([
  ['blank lines', () => `${'\n'.repeat(4_000_000)}CLAUDE.local.md`, []],
  ['one short pattern', () => `${'a\n'.repeat(2_000_000)}CLAUDE.local.md`, []],
  ['too many patterns', () => Array.from({ length: 400_000 }, (_, index) => `*${index}`).join('\n'), ['.gitignore']],
  ['too many bytes', () => 'a\n'.repeat(4_000_000), ['.gitignore']],
])('a .gitignore of %s is followed, or named, within 512 MB', (_, text, named) => {
  const it = projectIn512MB({ '.git/HEAD': '', '.gitignore': text(), 'CLAUDE.local.md': 'mine' });
  const { findings } = it.json('check');
  const undetermined = findings.filter(({ code }) => code === 'undetermined');
  expect(undetermined.map((finding) => it.relative(finding.path))).toEqual(named);
  if (!named.length) expect(findings).toEqual([]);
});

test.skipIf(process.platform === 'win32')('explain never runs git, and check does', () => {
  const it = project({ 'CLAUDE.md': 'See `a/b.ts`.', '.gitignore': 'dist', 'src/CLAUDE.md': 'a', 'src/a.ts': '' });
  it.git('init');
  it.git('add', '.');
  it.write({ '~/bin/git': `#!/bin/sh\n: > "${it.at('~/ran')}"\n` });
  fs.chmodSync(it.at('~/bin/git'), 0o755);
  it.env.PATH = `${it.at('~/bin')}${path.delimiter}${it.env.PATH}`;
  expect([it.run('explain', 'src/a.ts').status, it.read('~/ran')]).toEqual([0, undefined]);
  it.run('check');
  expect(it.read('~/ran')).toBe('');
});
