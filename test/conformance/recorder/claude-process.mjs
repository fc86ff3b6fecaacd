// Inside the sandbox: one Claude Code process that talks to the scripted model.
import { execFile } from 'node:child_process';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { environmentOf, onWindows } from './fixture.mjs';

const BINARY = onWindows ? 'Z:\\opt\\windows\\claude\\claude.exe' : '/opt/claude';
const STREAMED = ['--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose'];

/** Sends each prompt once the one before it has its result. */
function sendInTurn({ stdin, stdout }, prompts) {
  const waiting = [...prompts];
  const sendNext = () => {
    if (!waiting.length) return stdin.end();
    stdin.write(`${JSON.stringify({ type: 'user', message: { role: 'user', content: waiting.shift() } })}\n`);
  };
  createInterface(stdout).on('line', (line) => JSON.parse(line).type === 'result' && sendNext());
  sendNext();
}

export const addedFolderArguments = ({ addDirs = [] }) => addDirs.flatMap((folder) => ['--add-dir', folder]);

export const claudeEnvironment = (spec, model) => ({
  ...environmentOf(spec),
  ANTHROPIC_BASE_URL: model.url,
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1',
});

/** Returns what it printed. */
export async function runClaude(spec, model, { prompts, args = [] }) {
  const isStreamed = prompts.length > 1;
  const added = addedFolderArguments(spec);
  const running = promisify(execFile)(BINARY, ['-p', ...(isStreamed ? STREAMED : prompts), ...args, ...added], {
    cwd: spec.cwd,
    timeout: 180_000,
    maxBuffer: 1 << 28,
    env: { ...claudeEnvironment(spec, model), ANTHROPIC_API_KEY: 'placeholder' },
  });
  if (isStreamed) sendInTurn(running.child, prompts);
  else running.child.stdin.end();
  return (await running).stdout;
}
