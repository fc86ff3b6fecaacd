// Which came first, the text or the removal. Only a real history has an order.
import { describe, expect, test } from 'vitest';
import { project } from '../../support/cli';

const CODE = 'export const login = () => true;\n'.repeat(5);
const NAMES_IT = 'Logins are in `src/auth.ts`.\n';

/** One commit for each step. A step is files to write, or a command of git. */
function history(...steps) {
  const it = project({ 'src/auth.ts': CODE, 'src/db.ts': '', '.claude/commands/triage.md': 'Sort.\n' });
  it.git('init', '--initial-branch=main');
  for (const step of [{}, ...steps]) {
    if (Array.isArray(step)) it.git(...step);
    else it.write(step);
    it.git('add', '--all');
    it.git('commit', '--message=change');
  }
  const grades = () =>
    it
      .json('check')
      .findings.filter(({ code }) => code === 'stale-reference')
      .map(({ path, severity }) => `${it.relative(path)} ${severity}`);
  return { ...it, grades };
}

const RENAME = ['mv', 'src/auth.ts', 'src/login.ts'];

describe('a text that named a path while it was there', () => {
  test('is information, however its file has changed since', () => {
    const it = history({ 'CLAUDE.md': NAMES_IT }, RENAME, {
      'CLAUDE.md': '# Shop\n\nSign-in lives in `src/auth.ts`.\n',
    });
    expect(it.grades()).toEqual(['CLAUDE.md information']);
  });

  test('is told from a later one, in a file with any name', () => {
    const [early, late] = ['.claude/rules/früh 1.md', '.claude/rules/spät 2.md'];
    const it = history({ [early]: NAMES_IT, [late]: 'Be brief.\n' }, RENAME, {
      [late]: NAMES_IT,
      'CLAUDE.md': NAMES_IT,
    });
    expect(it.grades()).toEqual([`${early} information`, `${late} hint`, 'CLAUDE.md hint']);
  });

  test('is judged for each path by that path’s own removal', () => {
    const both = `${NAMES_IT}Queries are in \`src/db.ts\`.\n`;
    const it = history(RENAME, { 'CLAUDE.md': both, 'src/db.ts': 'query' }, ['rm', 'src/db.ts']);
    expect(it.grades()).toEqual(['CLAUDE.md hint', 'CLAUDE.md information']);
  });
});

test('the order decides in any language', () => {
  const [current, past] = ['認証は `src/auth.ts` にある。\n', '認証は `src/auth.ts` にあった。\n'];
  const it = history({ 'CLAUDE.md': current }, RENAME, { 'src/CLAUDE.md': past });
  expect(it.grades()).toEqual(['CLAUDE.md information', 'src/CLAUDE.md hint']);
});

test('the same holds for a command', () => {
  const calls = 'Run `/triage` first.\n';
  const it = history({ 'CLAUDE.md': calls }, ['rm', '.claude/commands/triage.md'], { 'src/CLAUDE.md': calls });
  expect(it.grades()).toEqual(['CLAUDE.md information', 'src/CLAUDE.md hint']);
});

test('a mention that is not committed yet is information', () => {
  const it = history(RENAME, { 'CLAUDE.md': 'Be brief.\n' });
  it.write({ 'CLAUDE.md': NAMES_IT, 'src/CLAUDE.md': NAMES_IT });
  expect(it.grades()).toEqual(['CLAUDE.md information', 'src/CLAUDE.md information']);
});

test('--apply mends the text that fell behind, and leaves the one that tells of the past', () => {
  const past = 'Keep files short, unlike the 900-line `src/auth.ts`.\n';
  const it = history({ 'CLAUDE.md': NAMES_IT }, RENAME, { '.claude/rules/size.md': past });
  const { status, stdout } = it.run('check', '--apply', 'stale-reference', '--yes');
  expect([it.read('CLAUDE.md'), it.read('.claude/rules/size.md')]).toEqual(['Logins are in `src/login.ts`.\n', past]);
  expect([status, stdout]).toEqual([0, expect.stringContaining('Passed over 1 hint')]);
});
