// Inside the sandbox: has one Codex server read many configurations. It needs no model for that.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import readline from 'node:readline';

const HOME = '/home/dev';
const PROJECT = `${HOME}/app`;
const COMPLAINT = /^(?:invalid configuration|failed to read configuration layers)(?:: \S+:\d+:\d+)?: ([^]*)/;

for (const folder of [HOME, PROJECT]) fs.mkdirSync(`${folder}/.codex`, { recursive: true });
const server = spawn('/opt/codex', ['app-server'], { env: { HOME }, stdio: ['pipe', 'pipe', 'ignore'] });
const lines = readline.createInterface({ input: server.stdout })[Symbol.asyncIterator]();
let lastId = 0;

async function ask(method, params) {
  server.stdin.write(`${JSON.stringify({ id: ++lastId, method, params })}\n`);
  for (;;) {
    const message = JSON.parse((await lines.next()).value);
    if (message.id === lastId) return message;
  }
}

const pairsOf = (table) => Object.entries(table).map(([key, value]) => `"${key}" = ${tomlOf(value)}`);

function tomlOf(value) {
  if (Array.isArray(value)) return `[${value.map(tomlOf).join(', ')}]`;
  return typeof value === 'object' ? `{ ${pairsOf(value).join(', ')} }` : JSON.stringify(value);
}

const write = (folder, config) => fs.writeFileSync(`${folder}/.codex/config.toml`, pairsOf(config).join('\n'));

/** What Codex says as it reads the values, or ''. What it objects to afterwards depends on more than their shape. */
export async function complaintAbout(config) {
  write(HOME, config);
  const { error } = await ask('config/read', {});
  if (error?.message.includes('no longer supported')) return error.message;
  return COMPLAINT.exec(error?.message)?.[1].trim() ?? '';
}

export async function isRefusedInProject(config) {
  write(PROJECT, config);
  write(HOME, { projects: { [PROJECT]: { trust_level: 'trusted' } } });
  return !!(await ask('config/read', { cwd: PROJECT })).error;
}

/** The keys that Codex names when it writes this configuration back. */
export async function keysWrittenBack(config) {
  write(HOME, config);
  const keys = new Set();
  JSON.stringify((await ask('config/read', {})).result?.config, (key, value) => (keys.add(key), value));
  return [...keys].filter((key) => /^[a-z]\w+$/.test(key));
}

export const stop = () => server.kill();

await ask('initialize', { clientInfo: { name: 'probe', version: '1' } });
