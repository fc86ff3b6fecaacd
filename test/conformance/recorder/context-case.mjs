// Inside the sandbox: lays out one case and prints what Claude Code's `/context` says there.
import { json } from 'node:stream/consumers';
import { runClaude } from './claude-process.mjs';
import { layOut } from './fixture.mjs';
import { startModel } from './scripted-model.mjs';

const spec = await json(process.stdin);
layOut(spec);
const model = await startModel();
// Refusing to start is an outcome too.
const outcome = await runClaude(spec, model, { prompts: ['/context'], args: spec.args }).then(
  (report) => ({ report }),
  ({ stdout, stderr }) => ({ report: '', refusal: stdout + stderr }),
);
model.stop();
console.log(JSON.stringify(outcome));
