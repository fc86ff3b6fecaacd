// Inside the sandbox: runs the given `claude plugin` commands, and prints what then reaches the model and the user.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { json } from 'node:stream/consumers';
// The recorder's folder is mounted here.
import { runClaude } from '/opt/tools/claude-process.mjs';
import { environmentOf, layOut } from '/opt/tools/fixture.mjs';
import { startModel } from '/opt/tools/scripted-model.mjs';

const spec = await json(process.stdin);
layOut(spec);
fs.mkdirSync('/tmp/bin');
fs.symlinkSync('/opt/node', '/tmp/bin/node');

if (spec.isRepository) {
  fs.symlinkSync('/usr/bin/git', '/tmp/bin/git');
  const git = (...args) => execFileSync('/usr/bin/git', args, { cwd: spec.cwd, env: environmentOf(spec) });
  git('init', '--quiet');
  git('add', '.');
  git('-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '--message=Start');
}

for (const args of spec.pluginCommands) {
  execFileSync('/opt/claude', ['plugin', ...args], { cwd: spec.cwd, env: environmentOf(spec), encoding: 'utf8' });
}

const model = await startModel();
const conversations = {};
for (const [name, { prompt, calls, args, env }] of Object.entries(spec.conversations)) {
  const requests = model.play(calls);
  const printed = await runClaude({ ...spec, env: { ...spec.env, ...env } }, model, { prompts: [prompt], args });
  conversations[name] = { printed, sent: requests.map(({ messages }) => JSON.stringify(messages)) };
}
model.stop();
console.log(JSON.stringify(conversations));
