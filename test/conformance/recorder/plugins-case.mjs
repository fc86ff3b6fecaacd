// Inside the sandbox: gives one Claude Code process many plugins, each in a marketplace of its own, and prints which load.
import { json } from 'node:stream/consumers';
import { runClaude } from './claude-process.mjs';
import { layOut } from './fixture.mjs';
import { pluginSamplesCase } from './plugin-samples.mjs';
import { startModel } from './scripted-model.mjs';

const { plugins: samples } = await json(process.stdin);
const { spec, ids } = pluginSamplesCase(samples);
layOut(spec);
const model = await startModel();
model.play([]);
const output = await runClaude(spec, model, { prompts: ['go'], args: ['--output-format', 'stream-json', '--verbose'] });
model.stop();

const records = output.trim().split('\n');
const { plugins, plugin_errors: errors = [] } = records.map((it) => JSON.parse(it)).find((it) => it.subtype === 'init');
const verdicts = ids.map((id) => ({
  isVoid: !plugins.some(({ source }) => source === id),
  complaints: errors.filter(({ plugin }) => plugin === id).map(({ type, message }) => `${type}: ${message}`),
}));
console.log(JSON.stringify(verdicts));
