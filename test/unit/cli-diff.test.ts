import { describe, expect, test } from 'vitest';
import { createDemo } from '../../scripts/editor/sandbox.mjs';
import { project } from '../support/cli';
import { scoped } from '../support/machine';

const demo = () => project({}, createDemo());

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
