import { expect, test } from 'vitest';
import { Service } from '../../../src/service/service';
import { machine, scoped } from '../../support/machine';

const at = (name) => `C:\\Users\\dev\\app\\${name.replaceAll('/', '\\')}`;

function ask(files, question, params) {
  const all = Object.entries({ '.git/HEAD': 'ref: refs/heads/main\n', ...files });
  const { engine } = machine(Object.fromEntries(all.map(([name, text]) => [at(name), text])), {}, 'win32');
  return new Service({ machine: engine }).ask(question, { launchFolder: 'c:\\Users\\dev\\app', ...params });
}

test('on Windows, extracted links and imports are written with forward slashes', async () => {
  const text = '# B\n[a](docs/a.md) @docs/a.md\n';
  const plan = await ask({ 'CLAUDE.md': `a\n${text}`, 'docs/a.md': 'a', 'src/a.ts': '' }, 'edits/extractToRule', {
    part: { path: at('CLAUDE.md'), start: 2, text },
    rule: { name: 'r', patterns: ['src/**'] },
  });
  expect(plan.changes[0].after).toContain('[a](../../docs/a.md) @../../docs/a.md');
  expect(plan.sideEffects).toEqual([]);
});

test('on Windows, a link in other letters follows a moved heading', async () => {
  const text = '# B\nText\n';
  const files = { 'CLAUDE.md': `a\n${text}`, 'src/CLAUDE.md': '[b](../claude.md#b)\n', 'src/a.ts': '' };
  const plan = await ask(files, 'edits/extractToRule', {
    part: { path: at('CLAUDE.md'), start: 2, text },
    rule: { name: 'r', patterns: ['src/**'] },
  });
  expect(plan.changes.map(({ after }) => after)).toContain('[b](../.claude/rules/r.md#b)\n');
});

test('on Windows, a rename is followed in patterns and excludes', async () => {
  const excludes = (folder) => JSON.stringify({ claudeMdExcludes: [`C:/Users/dev/app/src/${folder}/CLAUDE.md`] });
  const files = {
    'src/server/a.ts': '',
    'src/server/CLAUDE.md': 'x',
    '.claude/rules/r.md': scoped('**/api/**'),
    '.claude/settings.local.json': excludes('api'),
  };
  const plan = await ask(files, 'edits/followMoves', { moves: [{ from: at('src/api'), to: at('src/server') }] });
  expect(plan.changes.map(({ after }) => after)).toEqual([scoped('**/server/**'), excludes('server')]);
  expect(plan.sideEffects).toEqual([]);
});
