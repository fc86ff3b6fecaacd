import { describeFindings, SETTINGS, INDEX, excludes, imports } from '../../support/findings';
import { APP, short } from '../../support/machine';

const FOUND = {
  'setting-ignored': [
    [
      { 'CLAUDE.md': 'x', [SETTINGS]: '{ // why\n  "claudeMdExcludes": ["**/CLAUDE.md",],\n}' },
      '// why',
      { skips: { 'src/a.ts': 'CLAUDE.md' } },
    ],
    [
      { 'CLAUDE.md': 'x', [SETTINGS]: '{"claudeMdExcludes": "**/CLAUDE.md"}' },
      '"**/CLAUDE.md"',
      { skips: { 'src/a.ts': 'CLAUDE.md' } },
    ],
    [
      { [INDEX]: 'x', [SETTINGS]: '{"autoMemoryEnabled": "false"}' },
      '"false"',
      { skips: { 'src/a.ts': short(INDEX) } },
    ],
    [
      { 'CLAUDE.md': 'x', [SETTINGS]: '{"claudeMdExcludes": ["**/CLAUDE.md"],\n"skillListingBudgetFraction": "0.02"}' },
      '"0.02"',
      { skips: { 'src/a.ts': 'CLAUDE.md' }, keeps: ': 0.02}' },
    ],
    [{ [SETTINGS]: '{"sandbox": {"network": {"httpProxyPort": "eighty"}}}' }, '"eighty"'],
    [{ [SETTINGS]: '{"effortLevel": "extreme"}' }, '"extreme"'],
    ...['docs/CLAUDE.md', './docs/**', '~/app/docs/CLAUDE.md', `${APP}/docs`].map((it) => [
      excludes(it),
      JSON.stringify(it),
      { skips: { 'docs/x.ts': 'docs/CLAUDE.md' } },
    ]),
    [excludes('!**/x.md'), '"!**/x.md"'],
    [
      { 'notes/MEMORY.md': 'x', '.claude/settings.local.json': '{"autoMemoryDirectory": "./notes"}' },
      '"./notes"',
      imports('notes/MEMORY.md'),
    ],
  ],
};

const NEAR_MISSES = {
  'setting-ignored': [
    excludes('**/docs/CLAUDE.md', `${APP}/docs/**`, ''),
    { [SETTINGS]: '{"channelsEnabled": null, "env": {"A": 1}, "permissions": {"allow": ["Bash(git log *)"]}}' },
    { [SETTINGS]: '\uFEFF{"unknown": 1, "autoMemoryDirectory": "~/notes"}' },
  ],
};

describeFindings(FOUND, NEAR_MISSES);
