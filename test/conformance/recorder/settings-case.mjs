// Inside the sandbox: gives one Claude Code process many settings files in turn, and prints what it took from each.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import { environmentOf, layOut } from './fixture.mjs';

const cwd = '/home/dev/app';
const SCOPES = {
  user: { folder: '/home/dev/.claude', name: 'settings.json', source: 'userSettings' },
  project: { folder: `${cwd}/.claude`, name: 'settings.json', source: 'projectSettings' },
  local: { folder: `${cwd}/.claude`, name: 'settings.local.json', source: 'localSettings' },
  managed: { folder: '/etc/claude-code', name: 'managed-settings.json', source: 'policySettings' },
};
/** Outside managed files Claude Code keeps keys that it does not know, so this is lost only with the whole file. */
const MARKER = 'keyOfTheProbe';
// No prompt is ever sent, and --bare runs no hook and installs no plugin.
const ARGS = ['-p', '--bare', '--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose'];

const { scope, samples } = await json(process.stdin);
const { folder, name, source } = SCOPES[scope];
layOut({ cwd, files: { [folder]: { dir: true } } });
const env = { ...environmentOf({ cwd }), CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' };
const claude = spawn('/opt/claude', ARGS, { cwd, env, stdio: ['pipe', 'pipe', 'inherit'] });
const lines = createInterface(claude.stdout)[Symbol.asyncIterator]();

/** The Agent SDK's request for the settings, which reads the files afresh. */
async function getSettings() {
  const request = { type: 'control_request', request_id: 'settings', request: { subtype: 'get_settings' } };
  claude.stdin.write(`${JSON.stringify(request)}\n`);
  for (;;) {
    const { type, response } = JSON.parse((await lines.next()).value);
    if (type === 'control_response') return response.response;
  }
}

// It starts on no settings, so that no sample takes effect.
await getSettings();
const verdicts = [];
for (const settings of samples) {
  fs.writeFileSync(`${folder}/${name}`, JSON.stringify({ ...settings, [MARKER]: true }));
  const { sources, errors = [] } = await getSettings();
  const { [MARKER]: marker, ...kept } = sources.find((it) => it.source === source)?.settings ?? {};
  const complaints = errors.map(({ path, message }) => `${path}: ${message}`);
  verdicts.push({ isVoid: scope !== 'managed' && !marker, kept, complaints });
}
claude.kill();
console.log(JSON.stringify(verdicts));
