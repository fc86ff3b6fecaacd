import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createSandbox } from '../../scripts/editor/sandbox.mjs';
import { ASSISTANTS } from '../../src/features/assistants';
import { Disk } from '../../src/workspace/disk';
import { fatesOf, formerFiles } from '../../src/workspace/git/history';
import { installedGit } from '../../src/workspace/git/program';
import { atRevision } from '../../src/workspace/git/revision';
import { sharingOf } from '../../src/workspace/git/sharing';
import { trackedFiles } from '../../src/workspace/git/tracked';
import { realEnvironment } from '../../src/workspace/node/environment';
import { blockingFileSystem } from '../../src/workspace/node/file-system';
import { siteAt } from '../../src/workspace/site';

/** A real repository with `files` committed, and the real git. `asked` logs the questions that reach git. */
function repository(files, { trusted = true } = {}) {
  const sandbox = createSandbox();
  onTestFinished(sandbox.remove);
  const commit = () => [sandbox.git('add', '--all'), sandbox.git('commit', '--message=change')];
  sandbox.write(files);
  sandbox.git('init', '--initial-branch=main');
  commit();

  const asked = [];
  const logged = ([name, ask]) => [name, (...args) => (asked.push(name), ask(...args))];
  const logging = (questions) => Object.fromEntries(Object.entries(questions).map(logged));
  const git = installedGit(sandbox.env);
  const port = { ...logging(git), history: async (checkout) => logging(await git.history(checkout)) };
  const environment = { ...realEnvironment(), home: sandbox.home, variables: sandbox.env };
  const fileSystem = blockingFileSystem();
  const disk = new Disk(fileSystem, environment, ASSISTANTS.files);
  const site = async () => {
    await disk.refresh();
    return siteAt(disk, environment, sandbox.project, trusted ? port : undefined);
  };
  const sharing = async (name) => sharingOf(await site(), sandbox.at(name));
  const fates = async (...names) => {
    const found = await fatesOf(await site(), names.map(sandbox.at));
    const relative = (path) => disk.paths.relative(sandbox.project, path);
    return Object.fromEntries(
      [...found].map(([path, it]) => [relative(path), it.renamedTo ? relative(it.renamedTo) : null]),
    );
  };
  return { ...sandbox, commit, asked, site, fileSystem, sharing, fates };
}

describe('what is shared', () => {
  test('a tracked file is, whatever .gitignore says, and the answer follows the index', async () => {
    const it = repository({ '.gitignore': '.claude/\n' });
    it.write({ '.claude/rules/é a.md': 'rule', 'new.md': '' });
    expect([await it.sharing('.claude/rules/é a.md'), await it.sharing('new.md')]).toEqual(['private', 'addable']);
    expect(it.asked).toEqual(['index', 'settings']);
    it.git('add', '--force', '.claude');
    expect([await it.sharing('.claude/rules/é a.md'), await it.sharing('.claude')]).toEqual(['tracked', 'tracked']);
    expect([await it.sharing('.claude/other.md'), await it.sharing('.git/config')]).toEqual(['private', 'private']);
  });

  test('core.excludesFile counts from the repository and from an included file, as they change', async () => {
    const it = repository({ a: '' });
    it.write({ '~/.gitconfig': '[include]\npath = more\n', '~/more': '[user]\nname = a\n', '~/ignore': 'mine.md' });
    expect(await it.sharing('mine.md')).toBe('addable');
    it.write({ '~/more': '[core]\nexcludesFile = ~/ignore\n', 'other-ignore': 'theirs.md' });
    expect(await it.sharing('mine.md')).toBe('private');
    it.git('config', 'core.excludesFile', 'other-ignore');
    expect([await it.sharing('mine.md'), await it.sharing('theirs.md')]).toEqual(['addable', 'private']);
  });

  test.each(['', ' =', ' = 0', ' = 2', ' = Off', ' = yes'])(
    'the switch "fileMode%s" is read as git reads it',
    async (value) => {
      const it = repository({ 'a.md': '' });
      fs.appendFileSync(it.at('.git/config'), `[alias]\n\ttwo = "a\\nb"\n[core]\n\tfileMode${value}\n`);
      const { fileMode } = await installedGit(it.env).settings(it.project);
      expect(String(fileMode)).toBe(String(it.git('config', '--bool', 'core.fileMode')).trim());
    },
  );

  test.each([true, false])('core.ignoreCase decides whether letter case counts (git may run: %s)', async (trusted) => {
    const it = repository({ '.gitignore': 'claude.local.md\n*.log\n!KEPT.log\n' }, { trusted });
    const both = async () => [await it.sharing('CLAUDE.local.md'), await it.sharing('kept.log')];
    it.git('config', 'core.ignoreCase', 'false');
    expect(await both()).toEqual(['addable', 'private']);
    it.git('config', 'core.ignoreCase', 'true');
    expect(await both()).toEqual(['private', 'addable']);
  });

  test("an ignore file is read as git reads it, not as Claude Code reads a rule's patterns", async () => {
    const it = repository({ '.gitignore': '[!C]*.md\n' });
    expect([await it.sharing('CLAUDE.local.md'), await it.sharing('notes.md')]).toEqual(['addable', 'private']);
  });

  test.skipIf(process.platform === 'win32')('a .gitignore that is a link ignores nothing', async () => {
    const it = repository({ list: 'mine.md', '.gitignore': { symlink: 'list' } });
    expect(await it.sharing('mine.md')).toBe('addable');
  });

  test("CRLF ends a pattern, and macOS's Icon pattern does not hide a folder of that name", async () => {
    const it = repository({ '.gitignore': 'Icon\r\r\nmine.md\r\n' });
    expect([await it.sharing('Icon/a.md'), await it.sharing('mine.md')]).toEqual(['addable', 'private']);
  });

  test("a submodule's own index decides for its files", async () => {
    const it = repository({ a: '' });
    it.write({ 'sub/.gitignore': '*.md', 'sub/kept.md': '', 'sub/mine.md': '' });
    for (const line of ['init', 'add --force kept.md', 'commit --message=start'])
      it.git('-C', 'sub', ...line.split(' '));
    it.commit();
    expect([await it.sharing('sub/kept.md'), await it.sharing('sub/mine.md')]).toEqual(['tracked', 'private']);
  });

  test('without the port, an ignored file is not said to be private', async () => {
    const it = repository({ 'a.md': '' }, { trusted: false });
    it.write({ '~/.gitconfig': '[core]\n\texcludesFile = ~/ignore', '~/ignore': 'a.md' });
    expect(await it.sharing('a.md')).toBe('unknown');
    await expect(atRevision(await it.site(), 'HEAD', it.fileSystem, async () => 0)).rejects.toThrow(/Restricted Mode/);
  });
});

const partOf = (whole, share) => whole.slice(0, whole.length * share);

describe('what became of a path', () => {
  const text = (word) => `${word}\n`.repeat(20);

  test('deleted, renamed twice, moved with its folder, or never tracked', async () => {
    const it = repository({ 'gone.ts': text('g'), 'a.ts': text('a'), 'api/x.ts': text('x'), 'api/y/z.ts': text('z') });
    it.git('rm', 'gone.ts');
    it.git('mv', 'a.ts', 'b.ts');
    it.write({ 'b.ts': `${text('a')}more\n` });
    it.commit();
    it.git('mv', 'b.ts', 'c.ts');
    it.git('mv', 'api', 'server');
    it.commit();
    expect(await it.fates('gone.ts', 'a.ts', 'api', 'api/y/z.ts', 'never.ts', 'c.ts', '*.ts', '../out')).toEqual({
      'gone.ts': null,
      'a.ts': 'c.ts',
      api: 'server',
      'api/y/z.ts': 'server/y/z.ts',
    });
  });

  test('a folder that ran empty is told from one that was deleted', async () => {
    const it = repository({ 'specs/a': 'a', 'specs/b': 'b', 'specs/c': 'c', 'old/d': 'd', 'old/e': 'e', kept: '' });
    for (const names of [
      ['specs/a', 'specs/b'],
      ['specs/c', 'old'],
    ]) {
      it.git('rm', '-r', ...names);
      it.commit();
    }
    const fates = await fatesOf(await it.site(), [it.at('specs'), it.at('old')]);
    expect([fates.get(it.at('specs')).ranEmpty, fates.get(it.at('old')).ranEmpty]).toEqual([true, false]);
    expect(await formerFiles(await it.site())).toHaveLength(5);
  });

  test('a file that is moved and rewritten is known by its name, if that tells enough', async () => {
    const moves = {
      'lib/tile.ts': 'lib/tiles/tile.ts',
      'unit/order-mail.ts': 'contract/order-mail.ts',
      'api/client.ts': 'web/client.ts',
      'db/index.ts': 'db/new/index.ts',
      'app/main.ts': 'app/main.tsx',
      'app/env.d.ts': 'app/env.ts',
      'app/build.mjs': 'app/build.ts',
      'ui/core.ts': 'core.ts',
      'pkg/model/cart.go': 'pkg/shop/model/cart.go',
    };
    const it = repository(Object.fromEntries(Object.keys(moves).map((name, n) => [name, text(`old${n}`)])));
    it.git('rm', ...Object.keys(moves));
    it.write({ 'ui/spacing.ts': partOf(text('old7'), 0.75) });
    it.write(Object.fromEntries(Object.values(moves).map((name, n) => [name, text(`fresh${n}`)])));
    it.commit();
    expect(await it.fates(...Object.keys(moves))).toEqual({ ...moves, 'api/client.ts': null, 'db/index.ts': null });
  });

  test('a file that keeps its text is followed past a namesake, and a chance likeness is no rename', async () => {
    const it = repository({ 'a/old-page.md': text('page'), 'a/cart.go': text('cart'), 'a/till.go': text('till') });
    it.git('rm', '-r', 'a');
    it.write({ 'b/output.md': text('page'), 'c/old-page.md': text('fresh') });
    it.write({ 'b/paths.go': partOf(text('cart'), 0.55), 'b/drawer.go': partOf(text('till'), 0.75) });
    it.commit();
    expect(await it.fates('a/old-page.md', 'a/cart.go', 'a/till.go')).toEqual({
      'a/old-page.md': 'b/output.md',
      'a/cart.go': null,
      'a/till.go': 'b/drawer.go',
    });
  });

  test('a rename is found far back, where the history is read in strides', async () => {
    const it = repository({ 'a.ts': text('a') });
    const commit = (changes) => `commit refs/heads/main\ncommitter a <a@example.invalid> 1 +0000\ndata 0\n${changes}\n`;
    const quiet = (times) => commit('').repeat(times);
    const rewrite = 'M 644 inline b.ts\ndata 3\nnew\n';
    const input = [
      commit('from refs/heads/main^0\n'),
      quiet(30),
      commit('R a.ts b.ts\n'),
      commit(rewrite),
      quiet(560),
    ].join('');
    execFileSync('git', ['fast-import', '--quiet'], { cwd: it.project, env: it.env, input });
    it.git('reset', '--hard');
    expect(await it.fates('a.ts')).toEqual({ 'a.ts': 'b.ts' });
  });

  test('a staged move counts, and git is asked again only after a change', async () => {
    const it = repository({ 'a.ts': text('a') });
    expect([await it.fates('a.ts', 'x.ts'), await it.fates('x.ts')]).toEqual([{}, {}]);
    expect(it.asked).toEqual(['index', 'removals']);
    it.git('mv', 'a.ts', 'b.ts');
    expect(await it.fates('a.ts')).toEqual({ 'a.ts': 'b.ts' });
  });
});

test.skipIf(process.platform === 'win32')("no program of a repository's configuration is run", async () => {
  const it = repository({ 'a.md': 'a\n', 'b.md': 'b\n', '.gitattributes': '* filter=x diff=x\n' });
  it.git('mv', 'b.md', 'c.md');
  it.commit();
  it.write({ 'a.md': 'A\n', '~/spy': `#!/bin/sh\ntouch "${it.at('~/ran')}"\n` });
  fs.chmodSync(it.at('~/spy'), 0o755);
  const keys = 'core.fsmonitor core.pager filter.x.clean filter.x.smudge diff.x.textconv diff.external gpg.program';
  for (const key of keys.split(' ')) it.git('config', key, it.at('~/spy'));

  expect((await trackedFiles(await it.site())).entries).toHaveLength(3);
  expect([await it.fates('b.md'), await it.sharing('new.md')]).toEqual([{ 'b.md': 'c.md' }, 'addable']);
  const past = await atRevision(await it.site(), 'HEAD~1', it.fileSystem, async ({ before, renames }) => [
    String(await before.fileSystem.read(it.at('a.md'))),
    (await renames()).size,
  ]);
  expect([past, it.read('~/ran')]).toEqual([['a\n', 1], undefined]);
  it.git('status');
  expect(it.read('~/ran')).toBe('');
});
