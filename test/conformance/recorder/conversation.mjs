// Inside the sandbox: holds a case's conversations with Claude Code, a fresh one for each read or call.
import { runClaude } from './claude-process.mjs';
import { launchFilesOf, memoryDirOf, readFilesOf, throwIfCallFailed } from './requests.mjs';
import { startModel } from './scripted-model.mjs';
import { runInTerminal } from './terminal.mjs';

const readOf = (file) => ({ tool: 'Read', input: { file_path: file } });

function labelledCalls({ reads = [], calls = {} }) {
  const all = [...reads.map((file) => [file, readOf(file)]), ...Object.entries(calls)];
  return all.length ? all : [[]];
}

/** `last` is the request whose memory files the case is about. */
async function converse(spec, model, call, extraTools) {
  const delegation = spec.agent && {
    tool: 'Agent',
    input: { subagent_type: spec.agent, description: 'work', prompt: 'go' },
  };
  const script = [delegation, call].filter(Boolean);
  const requests = model.play(script);
  const id = crypto.randomUUID();
  const tools = [...new Set([call?.tool ?? 'Read', ...script.map(({ tool }) => tool), ...extraTools])].join();
  const run = spec.interactive ? runInTerminal : runClaude;
  await run(spec, model, {
    id,
    prompts: spec.compacted ? ['go', '/compact', 'go on'] : ['go'],
    args: ['--tools', tools, '--allowedTools', tools, '--session-id', id],
  });
  requests.forEach(throwIfCallFailed);
  return { id, requests, last: spec.agent ? requests[script.length] : requests.at(-1) };
}

/** Returns the memory files that were sent. `each` is told of every conversation, to read more out of it. */
export async function recordConversations(spec, { extraTools = [], each } = {}) {
  const model = await startModel({ needsTools: spec.interactive });
  const expected = { memoryDir: null, launch: [], onRead: {} };
  try {
    for (const [label, call] of labelledCalls(spec)) {
      const { id, requests, last } = await converse(spec, model, call, extraTools);
      expected.memoryDir = memoryDirOf(requests[0]);
      expected.launch = launchFilesOf(last);
      if (label) expected.onRead[label] = readFilesOf(last, spec);
      await each?.({ label, id, requests, last });
    }
  } finally {
    model.stop();
  }
  return expected;
}
