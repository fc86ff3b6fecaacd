// The built command line, on a real disk, under a 512 MB heap. A stall ends at the limit of processor time.
import { execFile, execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { ROOT } from '../../scripts/editor/sandbox.mjs';
import { liftTestTimeout, projectIn512MB } from '../support/cli';
import { scoped } from '../support/machine';

liftTestTimeout();

const RULE = '.claude/rules/bad.md';
const LONG_NAME = `src/${'a'.repeat(100)}b.ts`;
const settings = (value) => ({ '.claude/settings.json': JSON.stringify(value) });
const bomb = (key) =>
  `---\na0: &a0 [x, x, x, x, x, x, x, x, x]\n${Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]\n`).join('')}${key}\n---\ntext`;
const many = (count, make) => Object.fromEntries(Array.from({ length: count }, (_, index) => make(index)));

function outcomes(files, prepare) {
  const it = projectIn512MB({ 'CLAUDE.md': 'intact', 'a.md': 'a', [LONG_NAME]: '', ...files });
  prepare?.(it);
  const { loaded, notLoaded, undetermined } = it.json('explain', LONG_NAME);
  expect(it.json('check').findings).toBeInstanceOf(Array);
  const all = Object.fromEntries(
    [...loaded, ...notLoaded, ...undetermined].map(({ path, when, code }) => [it.relative(path), when ?? code]),
  );
  expect(all['CLAUDE.md']).toBe('launch');
  return all;
}

test.each([
  ['wildcards that cannot match', scoped(`${'*a'.repeat(30)}c`), 'no-match'],
  ['wildcards that would stall a regular expression', scoped(`${'*a'.repeat(30)}?ts?`), 'no-match'],
  ['a run of stars', scoped(`${'*'.repeat(5000)}.ts`), 'read'],
  ['a run of globstars', scoped(`${'**/'.repeat(2000)}*.ts`), 'read'],
  ['a pattern past the limit', scoped('*a'.repeat(50_000)), 'undetermined'],
  ['a huge brace set', scoped('{a,b}'.repeat(500), '*.ts'), 'read'],
  ['deeply nested braces', scoped(`${'{'.repeat(4000)}*.ts${'}'.repeat(4000)}`), 'undetermined'],
  ['an alias bomb in paths', bomb('paths: *a12'), 'undetermined'],
  ['an alias bomb beside paths', bomb('paths: "*.ts"'), 'read'],
  ['YAML nested thousands deep', `---\npaths: ${'['.repeat(20_000)}\n---\ntext`, 'undetermined'],
  ['front matter of blank lines', `---${'\n'.repeat(1_000_000)}text`, 'launch'],
  ['a line of spaces', `---\npaths:\n  - *${' '.repeat(1_000_000)}x\n---\n${' '.repeat(1_000_000)}text`, 'launch'],
  ['binary content', Buffer.from(Array.from({ length: 100_000 }, (_, index) => (index * 7919) % 256)), 'launch'],
  ['a file over 4 MiB', 'x'.repeat(5_000_000), 'too-large'],
])('a rule with %s', (_title, content, outcome) => {
  expect(outcomes({ [RULE]: content })[RULE]).toEqual(outcome);
});

test.each([
  ['quotes', `${'> '.repeat(1900)}@../../a.md`],
  ['lists', Array.from({ length: 1900 }, (_, depth) => `${'  '.repeat(depth)}- @../../a.md\n`).join('')],
])('%s nested 1,900 deep are refused for that file', (_title, content) => {
  const all = outcomes({ [RULE]: content, '.claude/rules/good.md': '> > @../../b.md', 'b.md': 'b' });
  expect([all[RULE], all['a.md'], all['b.md']]).toEqual(['undetermined', undefined, 'launch']);
});

test('40 rules that would stall a regular expression are all determined, and so is the one after them', () => {
  const stalling = many(40, (index) => [`.claude/rules/${index}.md`, scoped(`${'*a'.repeat(30)}*[b]`)]);
  const all = outcomes({ ...stalling, '.claude/rules/z.md': scoped('*.ts') });
  expect(Object.keys(stalling).map((rule) => all[rule])).toEqual(Array(40).fill('no-match'));
  expect(all['.claude/rules/z.md']).toBe('read');
});

test('a pattern is tried on 300 long names that nearly match it', () => {
  const names = many(300, (index) => [`${'a'.repeat(200)}${index}`, '']);
  const it = projectIn512MB({ ...names, [RULE]: scoped('*a*a*a*a*a*a*[b]') });
  expect(it.json('check').findings.map(({ code }) => code)).toEqual(['pattern-matches-no-file']);
});

test.skipIf(process.platform === 'win32')('a check that is stopped for 2.3 seconds gives the same output', async () => {
  const text = `${'- Read `this`, says @team.\n'.repeat(900)}\ntoken: ghp_${'aB3'.repeat(12)}\n`;
  const it = projectIn512MB(many(20, (index) => [`.claude/rules/${index}.md`, `${scoped('*a*a*a*a*[b]')}${text}`]));
  it.git('init');
  const check = () => {
    const args = [path.join(ROOT, 'dist/cli.js'), 'check', '--json'];
    const running = promisify(execFile)(process.execPath, args, { cwd: it.project, env: it.env });
    return { child: running.child, output: running.catch((failed) => failed).then(({ stdout }) => stdout) };
  };
  const start = performance.now();
  const undisturbed = await check().output;
  const halfway = (performance.now() - start) / 2;

  const { child, output } = check();
  await sleep(halfway);
  child.kill('SIGSTOP');
  await sleep(2300);
  child.kill('SIGCONT');

  expect(await output).toBe(undisturbed);
  const secrets = JSON.parse(undisturbed).findings.filter(({ message }) => /secret/i.test(message));
  expect(secrets).toHaveLength(20);
});

test.each([
  ['line breaks', `a${'\n'.repeat(4_000_000)}last`],
  ['short lines and comments', `${`<!-- c -->\n${'a\n'.repeat(200)}`.repeat(9900)}last`],
  ['control characters', `a${'\u001B'.repeat(4_000_000)}last`],
])('--text gives a file of %s near the size limit whole', (_title, content) => {
  const it = projectIn512MB({ 'CLAUDE.md': content });
  const { status, stdout } = it.run('explain', 'a.ts', '--text');
  expect([status, stdout.includes('last')]).toEqual([0, true]);
  expect(it.json('explain', 'a.ts', '--text').loaded[0].text.slice(-4)).toBe('last');
});

test('rules that add up to far more than the heap', () => {
  const all = outcomes({ 'big.md': '文'.repeat(1_300_000) }, (it) => {
    fs.mkdirSync(it.at('.claude/rules'), { recursive: true });
    for (let index = 0; index < 150; index++) fs.linkSync(it.at('big.md'), it.at(`.claude/rules/${index}.md`));
  });
  expect(new Set(Object.values(all))).toEqual(new Set(['launch', 'undetermined']));
});

test.each([
  ['a run of wildcards', `**/${'*a'.repeat(30)}c`, 'launch'],
  ['a run of stars', `/${'*'.repeat(5000)}c`, 'launch'],
  ['nested extglobs', `**/${'*(a|'.repeat(30)}a${')'.repeat(30)}c`, 'launch'],
  ['a huge brace set', `**/${'{a,b}'.repeat(500)}`, 'launch'],
  ['a huge range', '**/{1..999999999}', 'launch'],
])('an exclude and a deny rule with %s leave the others working', (_title, pattern, outcome) => {
  const bad = `.claude/rules/${'a'.repeat(100)}.md`;
  const all = outcomes({
    [bad]: 'x',
    [RULE]: 'x',
    ...settings({ claudeMdExcludes: [pattern, '**/bad.md'], permissions: { deny: [`Read(${pattern})`] } }),
  });
  expect([all[RULE], all[bad]]).toEqual(['excluded', outcome]);
});

test('an approval in a .claude.json past the limit is undetermined', () => {
  expect(
    outcomes({ '.claude/CLAUDE.md': '@~/b.md', '~/b.md': 'b', '~/.claude.json': `{}${' '.repeat(65 << 20)}` })[
      '../b.md'
    ],
  ).toBe('undetermined');
});

test('settings nested thousands deep', () => {
  expect(outcomes({ '.claude/settings.json': `{"hooks":${'['.repeat(200_000)}` })['.claude/settings.json']).toBe(
    'settings-rejected',
  );
});

test.skipIf(process.platform === 'win32')('devices, pipes and loops are one row each', () => {
  const links = {
    'CLAUDE.local.md': { symlink: '/dev/zero' },
    '.claude/settings.local.json': { symlink: '/dev/urandom' },
    [RULE]: { symlink: 'bad.md' },
    'src/CLAUDE.md': { symlink: 'gone' },
  };
  expect(
    outcomes(links, (it) =>
      execFileSync('mkfifo', ['.claude/settings.json', '.claude/CLAUDE.md', '.gitignore', '~/.claude.json'].map(it.at)),
    ),
  ).toMatchObject({
    'CLAUDE.local.md': 'special',
    '.claude/CLAUDE.md': 'special',
    '.claude/settings.json': 'special',
    '.claude/settings.local.json': 'special',
    [RULE]: 'link-loop',
    'src/CLAUDE.md': 'dangling-link',
  });
});

test.skipIf(process.platform === 'win32')('a rules folder that links to / is not entered', () => {
  expect(outcomes({ '.claude/rules': { symlink: '/' } })['.claude/rules']).toBe('needs-approval');
});

test('a rules folder past the limit is undetermined', () => {
  expect(outcomes(many(2100, (index) => [`.claude/rules/${index}/x.txt`, '']))['.claude/rules']).toBe('undetermined');
});
