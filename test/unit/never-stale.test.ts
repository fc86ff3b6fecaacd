import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { LiveService } from '../../src/service/live-service';
import { installedGit } from '../../src/workspace/git/program';
import { blockingFileSystem } from '../../src/workspace/node/file-system';
import { project } from '../support/cli';
import { plainClient } from '../support/lsp-client';
import { scoped } from '../support/machine';

const RULE = '.claude/rules/api.md';
const FILES = {
  'CLAUDE.md': 'Orders are in `src/api/orders.ts`.\n\n@docs/guide.md\n',
  'docs/guide.md': 'A guide.\n',
  [RULE]: scoped('src/api/**'),
  'src/api/orders.ts': 'export const orders = [];\n',
  'pkg/CLAUDE.md': 'A package.\n',
  'pkg/.claude/rules/lib.md': scoped('lib/**'),
  'pkg/lib/a.ts': 'export const a = 1;\n',
};

function repository() {
  const it = project(FILES);
  it.git('init', '--initial-branch=main');
  it.git('add', '--all');
  it.git('commit', '--message=Start');
  return it;
}

function serviceOn({ home, env }) {
  const environment = { platform: process.platform, home, managedDir: env.MEMORY_STACK_MANAGED_DIR, variables: {} };
  const machine = { fileSystem: blockingFileSystem(), environment, git: installedGit() };
  const service = new LiveService({ machine, onChange: () => undefined, onScan: () => () => undefined });
  onTestFinished(() => service.dispose());
  return service;
}

const namesIn = (folder) => fs.readdirSync(folder, { recursive: true }).map((name) => path.join(folder, name));

/** A service whose editor reports each name that comes or goes during `change`. */
async function editorOn(it) {
  const service = serviceOn(it);
  await service.leaveToHost([it.project]);
  async function change(action) {
    const before = namesIn(it.project);
    await action();
    const after = namesIn(it.project);
    const only = (names, others, kind) =>
      names.filter((name) => !others.includes(name)).map((path) => ({ path, kind }));
    service.hear([...only(before, after, 'deleted'), ...only(after, before, 'created')]);
    await service.refresh();
  }
  return { service, change };
}

async function findingsWithFixes(service, launchFolder) {
  const { findings } = await service.ask('findings/check', { launchFolder });
  const withFixes = async (finding) => ({
    ...finding,
    fixes: await service.ask('findings/fixes', { launchFolder, finding }),
  });
  return Promise.all(findings.map(withFixes));
}

async function answersOf(service, it) {
  const answersIn = async (launchFolder, file) => ({
    files: await service.ask('project/files', { launchFolder }),
    findings: await findingsWithFixes(service, launchFolder),
    stack: await service.ask('stack/get', { launchFolder, file }),
  });
  return [await answersIn(it.project, 'src/api/orders.ts'), await answersIn(it.at('pkg'), 'lib/a.ts')];
}

const MEMORY_FILES = ['CLAUDE.md', 'CLAUDE.local.md', 'docs/guide.md', RULE, 'pkg/CLAUDE.md', 'src/api/CLAUDE.md'];
const memoryFile = fc.constantFrom(...MEMORY_FILES);
const text = fc.constantFrom(
  'Plain.\n',
  'See `pkg/lib/a.ts`.\n\n@docs/guide.md\n',
  ...['src/api/**', 'src/server/**', './src/**', 'build/**'].map((pattern) => scoped(pattern)),
);
const step = fc.oneof(
  fc.tuple(fc.constant('write'), memoryFile, text),
  fc.tuple(fc.constant('remove'), memoryFile),
  fc.tuple(fc.constant('type'), memoryFile, fc.option(text, { nil: undefined })),
  fc.constantFrom(['swap', 'src/api', 'src/server'], ['swap', 'pkg/lib', 'pkg/build'], ['swap', 'docs', 'manual']),
  fc.tuple(
    fc.constant('write'),
    fc.constantFrom('.gitignore', 'pkg/.gitignore', '.git/info/exclude', '~/.config/git/ignore'),
    fc.constantFrom('', 'build/\n', 'lib/\n', 'server/\n*.local.md\n'),
  ),
  fc.constantFrom(['commit'], ['git', 'add', '--all'], ['git', 'reset', '--hard'], ['uncommit']),
);

function actionsOn(it, service, buffers) {
  const commit = () => it.git('commit', '--allow-empty', '--message=More');
  return {
    write: (name, content) => it.write({ [name]: content }),
    remove: (name) => fs.rmSync(it.at(name), { force: true }),
    type(name, content) {
      buffers.set(it.at(name), content);
      return service.setUnsaved(it.at(name), content);
    },
    swap(...names) {
      const [from, to] = (fs.existsSync(it.at(names[0])) ? names : names.reverse()).map(it.at);
      fs.rmSync(to, { recursive: true, force: true });
      if (fs.existsSync(from)) fs.renameSync(from, to);
    },
    git: it.git,
    commit: () => [it.git('add', '--all'), commit()],
    uncommit: () => it.git('rev-list', '--count', 'HEAD') > 1 && it.git('reset', '--soft', 'HEAD~'),
  };
}

const SERIES = fc.sample(fc.array(step, { minLength: 10, maxLength: 10 }), {
  seed: 1,
  numRuns: Number(process.env.STALE_RUNS ?? 4),
});

test.each(SERIES.map((steps) => [steps]))('after any series of changes the answers are fresh: %#', async (steps) => {
  const it = repository();
  const { service, change } = await editorOn(it);
  const buffers = new Map();
  const actions = actionsOn(it, service, buffers);
  await answersOf(service, it);
  for (const [index, [action, ...args]] of steps.entries()) {
    await change(() => actions[action](...args));
    const fresh = serviceOn(it);
    for (const [file, content] of buffers) await fresh.setUnsaved(file, content);
    expect(await answersOf(service, it), JSON.stringify(steps.slice(0, index + 1))).toEqual(await answersOf(fresh, it));
    fresh.dispose();
  }
});

test('a move that is committed after a check gets its fix', async () => {
  const it = repository();
  const { service, change } = await editorOn(it);
  const fixesOfRule = async () =>
    (await findingsWithFixes(service, it.project))
      .filter(({ code }) => code === 'pattern-matches-no-file')
      .flatMap(({ fixes }) => fixes.map(({ id }) => id));
  await change(() => fs.renameSync(it.at('src/api'), it.at('src/server')));
  expect(await fixesOfRule()).not.toContain('follow-move');
  await change(() => [it.git('add', '--all'), it.git('commit', '--message=Move')]);
  expect(await fixesOfRule()).toContain('follow-move');
});

test.each(['.git/info/exclude', '.gitignore'])('a launch in a package notices an edit of %s', async (name) => {
  const it = repository();
  const service = serviceOn(it);
  const files = () => service.ask('project/files', { launchFolder: it.at('pkg') });
  expect(await files()).toContain('lib/a.ts');
  it.write({ [name]: 'lib/\n' });
  await expect.poll(files, { timeout: 15_000 }).not.toContain('lib/a.ts');
});

test('a memory file that appears at the top of an ignored folder is checked', async () => {
  const it = repository();
  it.write({ '.gitignore': 'build/\n', 'build/a.js': '' });
  const { service, change } = await editorOn(it);
  await answersOf(service, it);
  await change(() => it.write({ 'build/.claude/rules/a.md': scoped('./a.js') }));
  const { findings } = await service.ask('findings/check', { launchFolder: it.project });
  expect(findings.map(({ path }) => it.relative(path))).toContain('build/.claude/rules/a.md');
});

describe('a client that does not say what is unsaved', () => {
  const codesOf = (client) =>
    expect.poll(() => client.diagnosticsOf(RULE).map(({ code }) => code), { timeout: 15_000 });

  test('opens a text that differs from the disk, and it counts at once', async () => {
    const client = await plainClient(project(FILES));
    await client.open(RULE, scoped('./src/**'));
    await codesOf(client).toEqual(['pattern-never-matches']);
  });

  test('closes, reopens and edits without a pause, and the discarded text is gone', async () => {
    const client = await plainClient(project(FILES));
    const textDocument = { uri: client.uriOf(RULE), languageId: 'markdown', version: 1, text: FILES[RULE] };
    function openAndType(text) {
      client.connection.sendNotification('textDocument/didOpen', { textDocument });
      const change = { textDocument: { ...textDocument, version: 2 }, contentChanges: [{ text }] };
      return client.connection.sendNotification('textDocument/didChange', change);
    }
    await openAndType(scoped('./src/**'));
    await codesOf(client).toEqual(['pattern-never-matches']);
    await Promise.all([client.close(RULE), openAndType(scoped('src/**'))]);
    await codesOf(client).toEqual([]);
  });
});

test.runIf(process.platform === 'linux')('new nested folders are followed though the editor misses them', async () => {
  const it = repository();
  const { service, change } = await editorOn(it);
  const launchFolder = it.project;
  const stack = async () => JSON.stringify(await service.ask('stack/get', { launchFolder, file: 'lib/a.ts' }));
  const files = () => service.ask('project/files', { launchFolder });
  await change(() => it.write({ 'lib/.claude/rules/new.md': scoped('first/**'), 'lib/deep/er/a.ts': '' }));
  expect(await stack()).toContain('first/**');
  expect(await files()).toContain('lib/deep/er/a.ts');
  // The first of these may be found by the look that follows the start of any watcher.
  for (const name of ['second', 'third', 'fourth']) {
    it.write({ 'lib/.claude/rules/new.md': scoped(`${name}/**`), [`lib/deep/er/${name}.ts`]: '' });
    await expect.poll(stack, { timeout: 15_000 }).toContain(`${name}/**`);
    await expect.poll(files, { timeout: 15_000 }).toContain(`lib/deep/er/${name}.ts`);
  }
});

test('a stack is not refused for the size of earlier ones', async () => {
  const it = project({ 'large.txt': `${'x'.repeat(99)}\n`.repeat(40_000) });
  const service = serviceOn(it);
  for (let index = 0; index < 51; index++) {
    fs.mkdirSync(it.at(`p${index}`));
    fs.linkSync(it.at('large.txt'), it.at(`p${index}/CLAUDE.md`));
    const stack = await service.ask('stack/get', { launchFolder: it.project, file: `p${index}/a.ts` });
    expect(JSON.stringify(stack)).toContain(`p${index}/CLAUDE.md`);
  }
});
