import { expect, test } from 'vitest';
import { describeFindings, RULE, imports } from '../../support/findings';
import { machine, scoped } from '../../support/machine';
import { findingsOf } from '../../support/plans';

const FOUND = {
  'import-escapes-scope': [
    [
      { [RULE]: `${scoped('src/**')}@../../a.md`, 'a.md': 'x' },
      '@../../a.md',
      { loads: { 'src/a.ts': 'a.md' }, skips: { 'lib/c.js': 'a.md' } },
    ],
    [
      {
        [RULE]: `${scoped('src/gen/**')}@../../a.md`,
        '.claude/rules/s.md': `${scoped('lib/**')}@../../a.md`,
        'a.md': 'x',
      },
      '@../../a.md',
      { loads: { 'src/gen/b.ts': 'a.md', 'lib/c.js': 'a.md' }, skips: { 'src/a.ts': 'a.md' } },
    ],
  ],
  'agents-md-displaced': [
    [{ 'AGENTS.md': 'agents', 'CLAUDE.md': '---\na: b\n---\nclaude' }, 'agents', imports('AGENTS.md')],
    [{ 'src/AGENTS.md': 'agents', 'CLAUDE.md': 'claude' }, 'agents', imports('src/AGENTS.md')],
  ],
};

const NEAR_MISSES = {
  'import-escapes-scope': [
    { [RULE]: '@../../a.md', 'a.md': 'x' },
    { [RULE]: `${scoped('src/**')}@../../a.md`, 'CLAUDE.md': '@a.md', 'a.md': 'x' },
  ],
  'agents-md-displaced': [
    { 'AGENTS.md': 'x' },
    { 'AGENTS.md': 'x', 'CLAUDE.md': '@AGENTS.md' },
    { 'AGENTS.md': 'x', 'CLAUDE.md': { symlink: 'AGENTS.md' } },
    { 'CLAUDE.md': 'y', 'src/AGENTS.md': 'x', 'src/CLAUDE.md': '@AGENTS.md' },
  ],
};

describeFindings(FOUND, NEAR_MISSES);

test.each([
  ['warning', 'pkg/AGENTS.md', { 'CLAUDE.md': 'See `AGENTS.md`.' }],
  ['hint', 'AGENTS.md', { 'CLAUDE.md': 'Read [it](./AGENTS.md) on demand.' }],
  ['hint', 'pkg/AGENTS.md', { 'CLAUDE.md': 'See `pkg/AGENTS.md`.' }],
  ['hint', 'AGENTS.md', { 'AGENTS.md': 'Read [CLAUDE.md](CLAUDE.md) first.' }],
  ['warning', 'AGENTS.md', { 'AGENTS.md': '# CLAUDE.md\nOther text.' }],
  ['hint', '.agents/x/AGENTS.md', {}],
  ['hint', 'docs/ja/AGENTS.md', {}],
  ['hint', 'x/AGENTS.md', { 'x/SKILL.md': 's' }],
])('a displaced file is a %s at %s with %j', async (severity, path, others) => {
  const findings = await findingsOf(machine({ 'CLAUDE.md': 'c', [path]: 'a', ...others }));
  expect(findings.filter(({ code }) => code === 'agents-md-displaced')).toMatchObject([{ severity }]);
});
