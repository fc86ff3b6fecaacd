// Inside the sandbox: runs Codex against a scripted model on loopback, and reads what it was told out of its request.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import { json } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { outcomeOf } from './codex-outcome.mjs';
import { environmentOf, layOut } from './fixture.mjs';

const PROMPT = 'the recorded prompt';
const INSTRUCTIONS = /^# AGENTS\.md instructions.*\n\n<INSTRUCTIONS>\n([^]*)<\/INSTRUCTIONS>$/;
const MEMORY_SUMMARY = /= MEMORY_SUMMARY BEGINS =+\n([^]*)\n=+ MEMORY_SUMMARY ENDS/;
// Nothing tells a setting's text from Codex's own, so the cases begin such text with this word.
const CONFIGURED = /^configured\b[^<]*/m;

const SKILL_LINE = /^- .+\(file: (r\d+)\/.*$/gm;
const SUBAGENT = /^.+: \{\n[^]*?\n\}$/gm;
const BUILT_IN_SUBAGENT = /^(default: \{\nDefault agent|explorer: \{\nUse `explorer`|worker: \{\nUse for execution)/;

const textsOf = ({ instructions, input }) =>
  [instructions, ...input.flatMap(({ content }) => content ?? []).map(({ text }) => text)].filter(Boolean);

function answer(response) {
  const send = (type, data) => response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
  const item = { type: 'message', role: 'assistant', id: 'm', content: [{ type: 'output_text', text: 'ok' }] };
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  send('response.created', { response: { id: 'r' } });
  send('response.output_item.done', { item });
  send('response.completed', { response: { id: 'r' } });
  response.end();
}

/** Resolves to what Codex wrote to its error stream, if it failed. */
async function runCodex(spec, port) {
  const provider = `{name="scripted",base_url="http://127.0.0.1:${port}/v1",wire_api="responses"}`;
  const settings = ['-c', 'model_provider="scripted"', '-c', `model_providers.scripted=${provider}`];
  const options = { cwd: spec.cwd, timeout: 120_000, env: environmentOf(spec) };
  const run = promisify(execFile)('/opt/codex', ['exec', '--skip-git-repo-check', ...settings, PROMPT], options);
  run.child.stdin.end();
  const failure = await run.then(
    () => undefined,
    (error) => error,
  );
  if (failure?.killed) throw failure;
  return failure?.stderr;
}

function told(texts) {
  const within = (pattern) => texts.map((text) => pattern.exec(text)?.[1]).find(Boolean) ?? '';
  return outcomeOf({
    instructions: within(INSTRUCTIONS).replace('\n\n--- project-doc ---\n\n', '\n'),
    memory: within(MEMORY_SUMMARY).replace(/…\d+ tokens truncated…/, ''),
    configured: texts.flatMap((text) => CONFIGURED.exec(text) ?? []).join('\n'),
  });
}

/** The lines about skills and subagents, without the built-in ones. */
function listedIn(request) {
  const skills = textsOf(request).find((text) => text.startsWith('<skills_instructions>')) ?? '';
  const builtInRoot = /^- `(r\d+)` = `.*\/\.system`$/m.exec(skills)?.[1];
  const roles = JSON.parse(`"${/Available roles:((?:[^"\\]|\\.)*)/.exec(JSON.stringify(request))?.[1] ?? ''}"`);
  return [
    ...[...skills.matchAll(SKILL_LINE)].filter(([, root]) => root !== builtInRoot).map(([line]) => line),
    ...(roles.match(SUBAGENT) ?? []).filter((text) => !BUILT_IN_SUBAGENT.test(text)),
  ].sort();
}

const spec = await json(process.stdin);
layOut(spec);

let prompted;
const server = http.createServer(async (request, response) => {
  const body = await json(request).catch(() => undefined);
  if (!body?.input) return response.writeHead(404).end('{}');
  // With memories on, Codex also holds a conversation of its own to consolidate them.
  if (textsOf(body).includes(PROMPT)) prompted = body;
  answer(response);
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const errors = await runCodex(spec, server.address().port);
server.close().closeAllConnections();

const expected = prompted
  ? { ...told(textsOf(prompted)), ...(spec.listings && { listed: listedIn(prompted) }) }
  : {
      failsToStart: errors
        .replace(/^Reading additional.*\n/m, '')
        .trim()
        .slice(0, 300),
    };
console.log(JSON.stringify({ expected }));
