// Has the real add-ons write this folder's fixtures: offline, in a throwaway home. Needs Linux with bubblewrap.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { gzipSync } from 'node:zlib';

const CLAUDE_MEM = 'claude-mem@13.25.3';
const PROGRAMS = ['bun@1.5.0', '@modelcontextprotocol/server-memory@2026.8.31'];

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'memory-stack-add-ons-'));
process.on('exit', () => fs.rmSync(scratch, { recursive: true }));
const inScratch = (name) => path.join(scratch, name);
const fixture = (name) => path.join(import.meta.dirname, name);
const prepare = (command, ...args) => execFileSync(command, args, { cwd: scratch, encoding: 'utf8' }).trim();

prepare('npm', 'install', '--prefix', '.', '--ignore-scripts', ...PROGRAMS);
prepare('tar', 'xzf', prepare('npm', 'pack', '--silent', CLAUDE_MEM));

const SANDBOX = [
  ...['--unshare-all', '--die-with-parent', '--clearenv', '--proc', '/proc', '--dev', '/dev', '--tmpfs', '/tmp'],
  ...['lib', 'lib64', 'bin'].flatMap((folder) => ['--symlink', `usr/${folder}`, `/${folder}`]),
  ...['--ro-bind', '/usr', '/usr', '--ro-bind', fs.realpathSync(process.execPath), '/opt/node'],
  ...['--bind', scratch, '/home/dev', '--chdir', '/home/dev', '--setenv', 'HOME', '/home/dev'],
];

// It ends by being killed, which leaves its last rows in the write-ahead log alone.
const FILL_CLAUDE_MEM = `
  const store = new (require('./package/plugin/sqlite/SessionStore.js').SessionStore)();
  let time = Date.UTC(2026, 0, 1);
  const session = (project) => {
    store.updateMemorySessionId(store.createSDKSession(project, project, 'a prompt'), project);
    return project;
  };
  const observe = (project, title, narrative, facts = []) => {
    const lists = { facts, concepts: [], files_read: [], files_modified: [] };
    const observation = { type: 'decision', title, subtitle: null, narrative, ...lists };
    store.storeObservation(session(project), project, observation, 1, 0, (time += 86400000));
  };
  observe('app', 'Billing rounds half to even', 'Totals are kept in cents.', ['The rate is "7.5%" in Zürich']);
  observe('other', 'Another project', 'Totals are kept in dollars.');
  observe('app/wt', 'Made in a worktree', 'Сборка идёт через pnpm.');
  const summary = { request: 'Move the staging port', learned: 'Staging listens on port 8443.' };
  const unsaid = { investigated: '', completed: '', next_steps: '', notes: null };
  store.storeSummary(session('app'), 'app', { ...summary, ...unsaid }, 1, 0, time);
  store.db.run('PRAGMA wal_checkpoint(TRUNCATE)');
  observe('app', 'Still in the log', 'The queue retries five times.');
  process.kill(process.pid, 'SIGKILL');`;

spawnSync('bwrap', [...SANDBOX, `node_modules/@oven/bun-linux-${process.arch}/bin/bun`, '-e', FILL_CLAUDE_MEM], {
  stdio: 'inherit',
});
for (const name of ['claude-mem.db', 'claude-mem.db-wal', 'claude-mem.db-shm']) {
  fs.writeFileSync(fixture(`${name}.gz`), gzipSync(fs.readFileSync(inScratch(`.claude-mem/${name}`))));
}

const server = spawn('bwrap', [
  ...SANDBOX,
  ...['--setenv', 'MEMORY_FILE_PATH', '/home/dev/graph.jsonl'],
  ...['/opt/node', 'node_modules/@modelcontextprotocol/server-memory/dist/index.js'],
]);
const answers = createInterface(server.stdout);
async function ask(method, params) {
  server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method, params })}\n`);
  await once(answers, 'line');
}
const entities = [
  { name: 'Billing', entityType: 'package', observations: ['Rounds half to even', '金額は整数'] },
  { name: 'API', entityType: 'service', observations: [] },
];
const relations = [{ from: 'Billing', to: 'API', relationType: 'is called by' }];
await ask('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'a', version: '1' } });
await ask('tools/call', { name: 'create_entities', arguments: { entities } });
await ask('tools/call', { name: 'create_relations', arguments: { relations } });
server.stdin.end();
fs.copyFileSync(inScratch('graph.jsonl'), fixture('knowledge-graph.jsonl'));
