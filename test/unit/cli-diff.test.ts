import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { marked } from 'marked';
import { describe, expect, test } from 'vitest';
import { project } from '../support/cli';
import { TOKEN } from '../support/findings';
import { scoped } from '../support/machine';

const FILES = {
  'CLAUDE.md': 'Be brief.\n',
  '.claude/rules/api.md': scoped('src/api/**'),
  'src/api/orders.ts': 'orders\n',
  'src/api/products.ts': 'products\n',
  'web/CLAUDE.md': 'Use the design system.\n',
  'web/cart.ts': 'cart\n',
};

function repository(files = FILES) {
  const it = project();
  const commit = (changes = {}) => {
    it.write(changes);
    it.git('add', '--all');
    it.git('commit', '--message=change');
  };
  it.git('init', '--initial-branch=main');
  it.git('config', 'uploadpack.allowFilter', 'true');
  commit(files);
  /** Each change as `folder change file`, in the clone at `folder`. */
  const changes = (revision, folder = it.project, ...options) => {
    const { launch, folders } = it.json('diff', revision, '--cwd', folder, ...options);
    const short = (file) => path.relative(folder, file).replaceAll('\\', '/');
    return [{ ...launch, folder: 'launch' }, ...folders].flatMap((entry) =>
      entry.changes.map((change) => `${entry.folder} ${change.change} ${short(change.path)}`),
    );
  };
  const clone = (...options) => {
    it.git('clone', ...options, pathToFileURL(it.project).href, it.at('~/clone'));
    return it.at('~/clone');
  };
  return { ...it, commit, changes, clone };
}

describe('moves', () => {
  test('a git mv that leaves an untouched rule matching nothing is a loss', () => {
    const it = repository();
    it.git('mv', 'src/api', 'src/server');
    expect(it.run('diff', 'HEAD').stdout).toMatch(
      /Reading a file\n {2}- loses \.claude\/rules\/api\.md .*for 2 files in src\/server\//,
    );
    it.write({ '.claude/rules/api.md': scoped('src/server/**') });
    expect(it.changes('HEAD')).toEqual([]);
  });

  test('so is a move that git has not seen, but not deleting some of the files', () => {
    const it = repository();
    fs.rmSync(it.at('src/api/products.ts'));
    expect(it.changes('HEAD')).toEqual([]);
    fs.renameSync(it.at('src/api'), it.at('src/server'));
    expect(it.changes('HEAD')).toEqual(['src/api/ lost .claude/rules/api.md']);
  });

  test('a folder that takes its CLAUDE.md along loses nothing', () => {
    const it = repository();
    it.git('mv', 'web', 'shop');
    expect(it.changes('HEAD')).toEqual([]);
  });
});

test('main... leaves out what happened on main since', () => {
  const it = repository();
  it.git('branch', 'topic');
  it.commit({ 'CLAUDE.md': 'Be very brief.\n' });
  it.git('switch', 'topic');
  it.commit({ 'web/CLAUDE.md': 'Use CSS.\n' });
  expect(it.changes('main...')).toEqual(['web/ edited web/CLAUDE.md']);
  expect(it.changes('main')).toEqual(['launch edited CLAUDE.md', 'web/ edited web/CLAUDE.md']);
  expect(it.run('diff', 'main..topic')).toMatchObject({ status: 2, stderr: expect.stringContaining('is a range') });
});

test('a skill counts at launch, and each assistant has its own changes', () => {
  const it = repository();
  it.write({ '.claude/skills/ship/SKILL.md': '---\ndescription: Ships it\n---\nSteps\n', 'AGENTS.md': 'Test first.' });
  expect(it.changes('HEAD')).toEqual(['launch gained .claude/skills/ship/SKILL.md']);
  expect(it.changes('HEAD', it.project, '--assistant', 'codex')).toEqual(['launch gained AGENTS.md']);
});

test('a large file and a package that is new are read rightly', () => {
  const it = repository({ ...FILES, 'web/CLAUDE.md': 'Wörter und Sätze.\n'.repeat(20_000) });
  it.write({ 'new/CLAUDE.md': 'New.', 'new/a.ts': '' });
  expect(it.changes('HEAD')).toEqual(['new/ gained new/CLAUDE.md']);
  expect(it.changes('HEAD', it.at('new'))).toEqual(['launch gained CLAUDE.md']);
});

test.skipIf(process.platform === 'win32')('--markdown keeps names and passages as text', () => {
  const folder = '`@all` [a](b) <img src=x> **c**\n# d';
  const it = repository();
  it.write({
    [`${folder}/CLAUDE.md`]: 'Hi @all, `` ` `` [a](b) <img src=x>\n\n```\n# a\n\n*b*\n```',
    [`${folder}/a.ts`]: '',
  });
  const html = marked(it.run('diff', 'HEAD', '--markdown').stdout);
  expect([...new Set(html.match(/(?<=<)\w+/g))]).toEqual(['h4', 'ul', 'li', 'code', 'strong']);
  expect(html).toContain('<code>`@all` [a](b) &lt;img src=x&gt; **c**\\u000a# d/CLAUDE.md</code>');
});

describe('clones', () => {
  const refusal = (pattern) => ({ status: 2, stdout: '', stderr: expect.stringMatching(pattern) });

  test('sparse: what is not checked out is not lost, and its changes show', () => {
    const it = repository();
    it.commit({ 'web/CLAUDE.md': 'Use CSS.\n' });
    const clone = it.clone('--sparse');
    expect(it.changes('HEAD', clone)).toEqual([]);
    expect(it.changes('HEAD~1', clone)).toEqual(['web/ edited web/CLAUDE.md']);
  });

  test('blobless: right where the texts are here, else the cause, and nothing is fetched', () => {
    const it = repository();
    it.commit({ 'web/CLAUDE.md': 'Use CSS.\n' });
    it.git('mv', 'src/api', 'src/server');
    it.commit({ 'web/cart.ts': 'changed\n', 'src/server/products.ts': 'other\n' });
    const clone = it.clone('--filter=blob:none');
    const objects = () => it.git('-C', clone, 'count-objects', '-v');
    const before = objects();
    expect(it.changes('HEAD~1', clone)).toContain('src/server/ lost .claude/rules/api.md');
    expect(it.run('diff', 'HEAD~2', '--cwd', clone)).toMatchObject(refusal(/lacks a version of web\/CLAUDE\.md/));
    expect(objects()).toBe(before);
    it.git('-C', clone, 'diff', '--stat', 'HEAD~2');
    expect(it.changes('HEAD~2', clone)).toContain('web/ edited web/CLAUDE.md');
  });

  test('sparse and blobless: says what it could not count', () => {
    const it = repository();
    const clone = it.clone('--filter=blob:none', '--sparse');
    it.write({ '~/clone/CLAUDE.md': 'Be very brief.\n' });
    expect(it.changes('HEAD', clone)).toEqual(['launch edited CLAUDE.md']);
    expect(it.run('diff', 'HEAD', '--cwd', clone).stdout).toContain(
      'Not counted: 2 unchanged files outside the sparse',
    );
  });

  test('shallow: says so', () => {
    const it = repository();
    it.git('switch', '--create', 'topic');
    it.commit({ a: '' });
    const clone = it.clone('--depth=1', '--no-single-branch');
    for (const revision of ['HEAD~1', 'origin/main...']) {
      expect(it.run('diff', revision, '--cwd', clone)).toMatchObject(refusal(/shallow.*git fetch --unshallow/));
    }
    expect(it.run('diff', 'main', '--cwd', clone)).toMatchObject(refusal(/It knows "origin\/main"/));
  });

  test('shallow: check warns of a rule that lost its folder', () => {
    const it = repository();
    it.git('mv', 'src/api', 'src/server');
    it.commit();
    const stdout = expect.stringMatching(/no folder src\/api.*git fetch --unshallow/);
    expect(it.run('check', '--cwd', it.clone('--depth=1'))).toMatchObject({ status: 1, stdout });
  });

  test('without a commit: check misses no history', () => {
    const it = project({ ...FILES, '.claude/rules/jobs.md': scoped('src/jobs/**') });
    it.git('init');
    it.git('add', '.');
    expect(it.json('check').findings).toMatchObject([
      { severity: 'information', message: expect.not.stringMatching(/Git/) },
    ]);
  });

  test('with core.autocrlf: the baseline holds, and nothing is new', () => {
    // With CRLF, AGENTS.md is over Codex's 32 KiB.
    const it = repository({ 'CLAUDE.md': 'Be brief.\n'.repeat(100), 'AGENTS.md': 'Be brief.\n'.repeat(3200) });
    const budget = ['--max-launch-tokens', '10'];
    it.run('check', '--write-baseline', ...budget);
    it.commit();
    const clone = it.clone('--config=core.autocrlf=true');
    expect(fs.readFileSync(path.join(clone, 'CLAUDE.md'), 'utf8')).toContain('\r\n');
    expect(it.json('check', '--cwd', clone, ...budget).findings).toEqual([]);
    expect(it.json('check', '--cwd', clone, '--since', 'HEAD', '--assistant', 'codex', ...budget).findings).toEqual([]);
    expect(it.changes('HEAD', clone)).toEqual([]);
  });

  test("foreign-owned: gives git's cause, and check does not pass a token that may be tracked", () => {
    const it = repository({ '.claude/rules/a.md': TOKEN });
    it.write({ '.gitignore': '.claude/' });
    // Git's own switch for testing this, since only root can give a folder away.
    Object.assign(it.env, { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1', GIT_CONFIG_NOSYSTEM: '1' });
    expect(it.run('diff', 'HEAD')).toMatchObject(refusal(/Git says: .*safe\.directory/));
    const { status, stdout } = it.run('check');
    expect(status).toBe(1);
    expect(stdout).toMatch(/secret.*safe\.directory/);
    expect(stdout).toMatch(/Git did not answer.*safe\.directory/);
  });
});
