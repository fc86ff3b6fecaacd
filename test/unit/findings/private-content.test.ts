import { expect, test } from 'vitest';
import { describeFindings, TOKEN, imports } from '../../support/findings';
import { GIT, machine } from '../../support/machine';
import { findingsOf } from '../../support/plans';

const FOUND = {
  'private-content': [
    [{ 'CLAUDE.md': 'Keys: @.env', '.env': 'A=1' }, '@.env', { skips: { 'src/a.ts': '.env' } }],
    [
      { 'CLAUDE.md': 'Keys: @config/secrets.yml', config: { dir: true }, 'config/secrets.yml': 'a' },
      '@config/secrets.yml',
      { skips: { 'src/a.ts': 'config/secrets.yml' } },
    ],
    [{ 'CLAUDE.md': `<!-- secretlint-disable -->\nUse ${TOKEN} here` }, TOKEN],
    [{ ...GIT, 'CLAUDE.local.md': 'mine', '.gitignore': 'dist' }, 'mine', imports('CLAUDE.local.md')],
  ],
};

const NEAR_MISSES = {
  'private-content': [
    {
      ...GIT,
      'CLAUDE.local.md': TOKEN,
      '.gitignore': '*.local.md',
      'CLAUDE.md': 'Never read `@.env`; use @process.env and @aws-sdk/credentials',
    },
    { ...GIT, 'CLAUDE.local.md': 'x', '.git/info/exclude': 'CLAUDE.local.md' },
    {
      ...GIT,
      'CLAUDE.local.md': 'x',
      '~/.gitconfig': '[core]\n\texcludesFile = ~/ignore',
      '~/ignore': 'CLAUDE.local.md\r\n',
    },
    { 'CLAUDE.local.md': 'outside git', '~/.claude/CLAUDE.md': TOKEN },
  ],
};

describeFindings(FOUND, NEAR_MISSES);

test('a finding never repeats the secret', async () => {
  const [finding] = await findingsOf(machine({ 'CLAUDE.md': TOKEN }));
  expect(finding).toMatchObject({ severity: 'error', message: expect.not.stringContaining(TOKEN.slice(4, 12)) });
});
