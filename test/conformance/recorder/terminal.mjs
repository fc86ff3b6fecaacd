// Inside the sandbox: Claude Code in a terminal, as a person starts it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { claudeEnvironment, addedFolderArguments } from './claude-process.mjs';
import { transcriptOf } from './transcript-file.mjs';

const SCREEN = '/tmp/screen';
const MOST_MILLISECONDS = 30_000;

const quoted = (word) => `'${word.replaceAll("'", `'\\''`)}'`;

/** This person has been through the first-run questions, trusts the folder, and approves no import from outside it. */
function answerFirstQuestions({ cwd, env, addDirs = [] }) {
  const file = `${env?.CLAUDE_CONFIG_DIR ?? '/home/dev'}/.claude.json`;
  const state = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : {};
  const projects = { ...state.projects };
  for (const folder of [cwd, '/home/dev/app', ...addDirs]) {
    const answers = { hasTrustDialogAccepted: true, hasClaudeMdExternalIncludesWarningShown: true };
    projects[folder] = { ...answers, ...projects[folder] };
  }
  fs.writeFileSync(file, JSON.stringify({ ...state, projects, hasCompletedOnboarding: true }));
}

const hasAnswered = (spec, id) => transcriptOf(spec, id).some(({ message }) => message?.stop_reason === 'end_turn');

/** Sends one prompt, and ends the process once the transcript `id` holds the answer. */
export async function runInTerminal(spec, model, { id, prompts, args }) {
  if (prompts.length > 1) throw new Error('a case in a terminal has one prompt');
  answerFirstQuestions(spec);
  // Auto mode, the default in a terminal, would have the scripted model judge each call.
  const command = ['/opt/claude', ...prompts, '--permission-mode', 'default', ...args, ...addedFolderArguments(spec)]
    .map(quoted)
    .join(' ');
  const child = spawn('/usr/bin/script', ['-qfc', `stty cols 160 rows 50; exec ${command}`, SCREEN], {
    cwd: spec.cwd,
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    // With an API key it would first ask whether to use that.
    env: { ...claudeEnvironment(spec, model), TERM: 'xterm', SHELL: '/bin/sh', ANTHROPIC_AUTH_TOKEN: 'placeholder' },
  });
  const deadline = Date.now() + MOST_MILLISECONDS;
  while (!hasAnswered(spec, id) && Date.now() < deadline) await sleep(100);
  process.kill(-child.pid, 'SIGKILL');
  await once(child, 'exit');
  if (hasAnswered(spec, id)) return;
  throw new Error(`it waits at: ${stripVTControlCharacters(fs.readFileSync(SCREEN, 'utf8')).slice(-600)}`);
}
