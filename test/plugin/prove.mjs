// Usage, on Linux with bubblewrap: npm run test:plugin -- [folder whose node_modules has Claude Code]
// Runs the real Claude Code with the plugin in the recorder's sandbox, against a scripted model.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fromSource } from '../conformance/from-source.mjs';
import { install, installedIn, PROGRAMS } from '../conformance/recorder/programs.mjs';
import { inSandbox } from '../conformance/recorder/sandbox.mjs';

const APP = '/home/dev/app';
const INSTALLED = '/home/dev/.claude/skills/memory-stack';

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'memory-stack-plugin-'));
process.on('exit', () => fs.rmSync(scratch, { recursive: true }));
const [installed] = process.argv.slice(2);
if (!installed) install(PROGRAMS.claude, 'latest', scratch);
const { version, binary } = installedIn(PROGRAMS.claude, installed ?? scratch);

// The packed files, so that one that is missing from the npm package is missing here.
const packArgs = ['pack', '--ignore-scripts', '--silent', '--pack-destination', scratch];
execFileSync('npm', packArgs, { cwd: path.join(import.meta.dirname, '../..') });
const archive = fs.readdirSync(scratch).find((name) => name.endsWith('.tgz'));
execFileSync('tar', ['-xzf', archive], { cwd: scratch });

// Claude Code asks before a write into .claude. This hook stands in for the person who says yes.
const yes = { hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: { behavior: 'allow' } } };
const approving = { matcher: 'Write', hooks: [{ type: 'command', command: `echo '${JSON.stringify(yes)}'` }] };

const write = (name, content) => ({ tool: 'Write', input: { file_path: `${APP}/${name}`, content } });
const writing = {
  prompt: 'go',
  args: [
    ...['--tools', 'Write,Skill', '--output-format', 'stream-json', '--verbose'],
    ...['--settings', JSON.stringify({ hooks: { PermissionRequest: [approving] } })],
  ],
  calls: [
    write('src/b.ts', ''),
    write('.claude/rules/sound.md', '---\npaths: src/**\n---\nBe brief.\n'),
    write('.claude/rules/broken.md', '---\nglobs: src/**\n---\nBe brief.\n'),
  ],
};

const usingSkill = (prompt, command) => ({
  prompt,
  args: ['--tools', 'Bash,Skill', '--permission-mode', 'default'],
  calls: [{ tool: 'Bash', input: { command } }],
});

function expect(claim, holds, evidence) {
  assert.ok(holds, `Not so: ${claim}\n${evidence}`);
  console.log(`ok: ${claim}`);
}

const converse = (pluginCommands, conversations, mounts) => {
  const files = { [`${APP}/src/a.ts`]: '', [`${APP}/src/CLAUDE.md`]: 'Indent with tabs.' };
  const env = { PATH: '/tmp/bin', SHELL: '/bin/bash' };
  const spec = { name: 'the plugin', cwd: APP, env, files, pluginCommands, conversations };
  return inSandbox('../proof/converse.mjs', spec, {
    '/opt/claude': binary,
    '/opt/proof': import.meta.dirname,
    ...mounts,
  });
};

/** `root` is where the plugin lies in the sandbox. Only Node.js is on the PATH. */
async function proveWorking(root, pluginCommands, mounts) {
  const run = `node "${root}/run.cjs"`;
  const conversations = {
    wrote: writing,
    reviewed: usingSkill('/memory-stack:review-stack src/a.ts', `${run} explain "src/a.ts" --text`),
    reorganised: usingSkill('/memory-stack:reorganise', `${run} cost --json`),
  };
  const { wrote, reviewed, reorganised } = await converse(pluginCommands, conversations, mounts);
  const [atLaunch, , afterSound, afterBroken] = wrote.sent;
  const [asked, answered] = reviewed.sent;
  expect('the plugin loads, and its skill is listed', atLaunch.includes('memory-stack:review-stack'), atLaunch);
  expect('no write fails', !afterBroken.includes('"is_error":true'), afterBroken);
  expect('code and a sound rule get no word', !afterSound.includes('Memory Stack checked'), afterSound);
  expect('the finding of a broken rule reaches the model', afterBroken.includes('rule-always-loads'), afterBroken);
  expect('the skill gets its file', asked.includes('for one file: src/a.ts'), asked);
  expect("the skill names the plugin's own command line", asked.includes(`${root}/run.cjs`), asked);
  expect("the skill's command runs unasked, and gives the stack", answered.includes('Indent with tabs.'), answered);
  expect("the other skill's command runs unasked", reorganised.sent[1].includes('broken.md'), reorganised.sent[1]);
}

async function proveOff(advice, pluginCommands, env, mounts) {
  const { wrote } = await converse(pluginCommands, { wrote: { ...writing, env } }, mounts);
  const messages = wrote.printed.split('\n').filter((line) => line.includes('plugin is off'));
  expect('the user is told what to do', messages[0]?.includes(advice), wrote.printed);
  expect(
    'only at the start',
    messages.every((line) => line.includes('SessionStart')),
    messages.join('\n'),
  );
  expect('the model hears nothing', !/plugin is off|not found/.test(wrote.sent.at(-1)), wrote.sent.at(-1));
}

const unpacked = path.join(scratch, 'package');
const copied = path.join(scratch, 'copied');
const { copyPlugin } = await fromSource('hosts/plugin-folder.ts');
await copyPlugin(unpacked, copied);
const validating = (folder) => ['validate', '--strict', folder];
const installing = [
  ['marketplace', 'add', '/opt/package'],
  ['install', 'memory-stack@memory-stack'],
];

console.log(`Claude Code ${version}\n\nFrom the npm package, which passes validate --strict`);
await proveWorking(
  '/opt/package/plugin',
  [validating('/opt/package'), validating('/opt/package/plugin'), ...installing],
  { '/opt/package': unpacked },
);
console.log('\nAs the extension installs it');
await proveWorking(INSTALLED, [validating(INSTALLED)], { [INSTALLED]: copied });
console.log('\nWithout Node.js');
await proveOff('needs Node.js', [], { PATH: '/nowhere' }, { [INSTALLED]: copied });
console.log('\nFrom the repository, with nothing built');
fs.rmSync(path.join(unpacked, 'plugin/dist'), { recursive: true });
await proveOff('Install Claude Code Plugin', installing, {}, { '/opt/package': unpacked });
