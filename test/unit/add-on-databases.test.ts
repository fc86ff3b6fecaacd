// The built command line, under a Node.js that has node:sqlite, on a database that the real claude-mem made.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createSandbox } from '../../scripts/editor/sandbox.mjs';
import {
  CLAUDE_MEM_ENABLED,
  claudeMemFiles,
  HAS_SQLITE,
  nodeWithSqlite,
  RUN_SQL,
  runSql,
} from '../support/add-ons/fixtures.mjs';
import { CLI, project } from '../support/cli';

const DATABASE = '~/.claude-mem/claude-mem.db';
// At the top, since it may have to be installed.
const NODE = nodeWithSqlite();

function withClaudeMem(files = claudeMemFiles()) {
  const sandbox = project({ ...CLAUDE_MEM_ENABLED, ...files }, createSandbox('app'));
  const search = (phrase, { cwd = sandbox.project, node = [NODE] } = {}) => {
    const [program, ...flags] = node;
    const options = { cwd, env: sandbox.env, encoding: 'utf8' };
    const { stdout, stderr } = spawnSync(program, [...flags, CLI, 'search', phrase, '--json'], options);
    expect(stderr).toBe('');
    return JSON.parse(stdout);
  };
  const texts = (...args) => search(...args).hits.map(({ text }) => text);
  const folder = sandbox.at('~/.claude-mem');
  const snapshot = () =>
    ['.', ...fs.readdirSync(folder)].map((name) => {
      const stats = fs.statSync(path.join(folder, name));
      return [name, stats.mtimeMs, stats.isFile() && fs.readFileSync(path.join(folder, name), 'base64')];
    });
  return { ...sandbox, search, texts, snapshot };
}

test("this project's observations and summaries are found, and no other's", () => {
  const { search, texts, at } = withClaudeMem();
  expect(search('totals ARE kept').hits).toMatchObject([
    { source: 'claude-mem', path: at(DATABASE), text: 'Totals are kept in cents.', item: { id: '1' } },
  ]);
  expect(texts('"7.5%" in zürich')).toEqual(['- The rate is "7.5%" in Zürich']);
  expect(texts('port 8443')).toEqual(['Staging listens on port 8443.']);
  expect(texts('k_pt')).toEqual([]);
});

test("a worktree has its own rows and its main checkout's", () => {
  const { texts, git, at } = withClaudeMem();
  git('init');
  git('commit', '--allow-empty', '-m', 'first');
  git('worktree', 'add', '../wt');
  expect(texts('СБОРКА')).toEqual([]);
  expect(texts('СБОРКА', { cwd: at('~/wt') })).toEqual(['Сборка идёт через pnpm.']);
  expect(texts('cents', { cwd: at('~/wt') })).toHaveLength(1);
});

test.each([
  [['', '-wal', '-shm'], 1],
  [['', '-wal'], 1],
  [[''], 0],
])('with the files %j, rows in the log count and the folder stays as it is', (suffixes, inLog) => {
  const { texts, snapshot } = withClaudeMem(claudeMemFiles(suffixes));
  const before = snapshot();
  expect(texts('retries five times')).toHaveLength(inLog);
  expect(snapshot()).toEqual(before);
});

test.each([
  ['in the middle of a write', ''],
  ['with an exclusive lock', 'PRAGMA locking_mode = EXCLUSIVE;'],
])('beside a live writer %s, what it has committed is read', async (_, mode) => {
  const { texts, at } = withClaudeMem(claudeMemFiles(['']));
  const merge = `UPDATE observations SET merged_into_project = 'app' WHERE project = 'other';`;
  const sql = `${mode} ${merge} BEGIN IMMEDIATE; UPDATE observations SET narrative = 'gone';`;
  const writer = spawn(NODE, [
    '-e',
    `${RUN_SQL} console.log(); process.stdin.on('end', () => database.close()).resume();`,
    at(DATABASE),
    sql,
  ]);
  onTestFinished(async () => void (await once(writer.stdin.end() && writer, 'close')));
  await once(writer.stdout, 'data');
  expect(texts('totals are')).toEqual(['Totals are kept in dollars.', 'Totals are kept in cents.']);
});

test.each([
  [/damaged/, (file) => fs.writeFileSync(file, 'not a database '.repeat(400))],
  [/damaged/, (file) => fs.truncateSync(file, 8192)],
  [
    /unknown schema: there is no session_summaries\.learned/,
    (file) => runSql(file, 'ALTER TABLE session_summaries RENAME learned TO l'),
  ],
  [
    /unknown schema: there is no observations\./,
    (file) => runSql(file, 'DROP TABLE observations; CREATE VIEW observations AS SELECT 1'),
  ],
])('%s is said, and the rest stands', (message, spoil) => {
  const { search, at } = withClaudeMem({ ...claudeMemFiles(['']), 'CLAUDE.md': 'Use tabs.' });
  spoil(at(DATABASE));
  expect(search('use tabs')).toMatchObject({ hits: [{ line: 1 }], problems: [expect.stringMatching(message)] });
});

test('a Node.js without node:sqlite says so', () => {
  const node = HAS_SQLITE ? [process.execPath, '--no-experimental-sqlite'] : [process.execPath];
  expect(withClaudeMem().search('cents', { node })).toMatchObject({
    hits: [],
    problems: [expect.stringMatching(/^claude-mem: Its database needs node:sqlite/)],
  });
});

test("claude-mem's settings can move its folder", () => {
  const { texts } = withClaudeMem({
    '~/data/claude-mem.db': claudeMemFiles()[DATABASE],
    '~/.claude-mem/settings.json': JSON.stringify({ env: { CLAUDE_MEM_DATA_DIR: '~/data' } }),
  });
  expect(texts('cents')).toHaveLength(1);
});

test('Counterparts gives the memories that still hold', () => {
  const { texts, at } = withClaudeMem({
    '.mcp.json': JSON.stringify({ mcpServers: { a: { command: 'counterparts-mcp' } } }),
    '~/.counterparts/store/counterparts.sqlite': '',
  });
  runSql(
    at('~/.counterparts/store/counterparts.sqlite'),
    `CREATE TABLE memories (id TEXT PRIMARY KEY, kind, title, body, learned_on, archived, superseded_by);
     INSERT INTO memories VALUES ('a', 'fact', 'Tea', 'Green tea now', '2026-01-02', 0, NULL),
       ('b', 'fact', NULL, 'Black tea', '2026-01-01', 0, 'a'), ('c', 'fact', 'Removed tea', '', '2026-01-01', 0, NULL),
       ('d', 'fact', NULL, 'Archived tea', '2026-01-01', 1, NULL)`,
  );
  expect(texts('tea')).toEqual(['Tea', 'Green tea now']);
});

test('as text, each hit has its place and when it is seen', () => {
  const { run } = project({ 'CLAUDE.md': 'Use \u001b[2Jtabs.\n' });
  expect(run('search', 'use').stdout).toBe('CLAUDE.md:1  (at launch)\n  Use \\u001b[2Jtabs.\n1 hit.\n');
  expect(run('search', ' ').status).toBe(2);
});
