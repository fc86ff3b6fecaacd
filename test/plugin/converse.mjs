// Inside the sandbox: installs the plugin as the manual says, and prints what then reaches the model.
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
fs.symlinkSync('/opt/package/dist/cli.js', '/tmp/bin/memory-stack');

for (const args of [
  ['validate', '/opt/package'],
  ['validate', '/opt/package/plugin'],
  ['marketplace', 'add', '/opt/package'],
  ['install', 'memory-stack@memory-stack'],
]) {
  execFileSync('/opt/claude', ['plugin', ...args], { cwd: spec.cwd, env: environmentOf(spec), encoding: 'utf8' });
}

const model = await startModel();
const conversations = {};
for (const [name, { prompt, calls, args }] of Object.entries(spec.conversations)) {
  const requests = model.play(calls);
  await runClaude(spec, model, { prompts: [prompt], args });
  conversations[name] = requests.map(({ messages }) => JSON.stringify(messages));
}
model.stop();
console.log(JSON.stringify(conversations));
