// Inside the sandbox: runs Claude Code in one case and prints what it loaded.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { environmentOf, layOut } from './fixture.mjs';
import { launchFilesOf, memoryDirOf, readFilesOf } from './requests.mjs';
import { startModel } from './scripted-model.mjs';

const spec = await json(process.stdin);
layOut(spec);
const model = await startModel();

async function run(args, calls = []) {
  const requests = model.play(calls);
  const tools = spec.agent ? 'Read,Agent' : (calls[0]?.tool ?? 'Read');
  const added = (spec.addDirs ?? []).flatMap((dir) => ['--add-dir', dir]);
  const running = promisify(execFile)(
    '/opt/claude',
    ['-p', ...args, '--tools', tools, '--allowedTools', tools, ...added],
    {
      cwd: spec.cwd,
      timeout: 60_000,
      env: {
        ...environmentOf(spec),
        ANTHROPIC_API_KEY: 'placeholder',
        ANTHROPIC_BASE_URL: model.url,
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
        CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1',
      },
    },
  );
  running.child.stdin.end();
  await running;
  return requests;
}

/** Returns the conversation's first request, and the one whose memory files the case is about. */
async function converse(calls) {
  if (spec.agent) {
    const delegate = { tool: 'Agent', input: { subagent_type: spec.agent, description: 'work', prompt: 'go' } };
    const requests = await run(['go'], [delegate, ...calls]);
    // An agent that does not exist shows as a failed call in the last request.
    readFilesOf(requests.at(-1));
    return [requests[0], requests[1 + calls.length]];
  }
  const requests = await run(['go'], calls);
  if (!spec.compacted) return [requests[0], requests.at(-1)];
  await run(['/compact', '--continue']);
  return [requests[0], (await run(['go on', '--continue'])).at(-1)];
}

/** The transcripts' load records, without the copies of the rendered request that they carry. */
function loadRecords() {
  const projects = '/home/dev/.claude/projects';
  const isLoadRecord = ({ attachment, subtype }) =>
    subtype === 'compact_boundary' ||
    ['instructions', 'nested_memory', 'hook_additional_context'].includes(attachment?.type);
  const names = fs.readdirSync(projects, { recursive: true }).filter((name) => name.endsWith('.jsonl'));
  return Object.fromEntries(
    names.map((name) => {
      const records = fs
        .readFileSync(path.join(projects, name), 'utf8')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line));
      return [
        path.join(projects, name),
        records.filter(isLoadRecord).map((record) => ({ ...record, rendered: undefined })),
      ];
    }),
  );
}

const calls = [
  ...(spec.reads ?? []).map((file) => [file, { tool: 'Read', input: { file_path: file } }]),
  ...Object.entries(spec.calls ?? {}),
];
const expected = { memoryDir: null, launch: [], onRead: {} };
for (const [label, call] of calls.length ? calls : [[]]) {
  const [first, last] = await converse(call ? [call] : []);
  Object.assign(expected, { memoryDir: memoryDirOf(first), launch: launchFilesOf(last) });
  if (label) expected.onRead[label] = readFilesOf(last);
}
model.stop();
console.log(JSON.stringify({ expected, ...(spec.transcripts && { transcripts: loadRecords() }) }));
