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

// Claude Code asks before a write into .claude, or a command. This hook stands in for the person who says yes.
const yes = { hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: { behavior: 'allow' } } };
const approving = [{ hooks: [{ type: 'command', command: `echo '${JSON.stringify(yes)}'` }] }];
const APPROVE = ['--settings', JSON.stringify({ hooks: { PermissionRequest: approving } })];

const write = (name, content) => ({ tool: 'Write', input: { file_path: `${APP}/${name}`, content } });
const writing = {
  prompt: 'go',
  args: [...['--tools', 'Write,Skill', '--output-format', 'stream-json', '--verbose'], ...APPROVE],
  calls: [
    write('src/b.ts', ''),
    write('.claude/rules/sound.md', '---\npaths: src/**\n---\nBe brief.\n'),
    write('.claude/rules/broken.md', '---\nglobs: src/**\n---\nBe brief.\n'),
  ],
};

const bash = (command) => ({ tool: 'Bash', input: { command } });
const ASKING = ['--tools', 'Bash,Skill', '--permission-mode', 'default'];
const usingSkill = (prompt, ...commands) => ({ prompt, args: ASKING, calls: commands.map(bash) });

/** What the last tool call before this request gave. */
function lastResult(request) {
  const blocks = JSON.parse(request).flatMap(({ content }) => content);
  const { content, is_error: isError = false } = blocks.findLast(({ type }) => type === 'tool_result');
  return { text: typeof content === 'string' ? content : JSON.stringify(content), isError };
}

function expect(claim, holds, evidence) {
  assert.ok(holds, `Not so: ${claim}\n${evidence}`);
  console.log(`ok: ${claim}`);
}

const CODE = { files: { [`${APP}/src/a.ts`]: '', [`${APP}/src/CLAUDE.md`]: 'Indent with tabs.' } };

const converse = (pluginCommands, conversations, mounts, project = CODE) => {
  const env = { PATH: '/tmp/bin', SHELL: '/bin/bash' };
  const spec = { name: 'the plugin', cwd: APP, env, ...project, pluginCommands, conversations };
  return inSandbox('../proof/converse.mjs', spec, {
    '/opt/claude': binary,
    '/opt/proof': import.meta.dirname,
    ...mounts,
  });
};

const TREE = Array.from({ length: 30 }, (_, index) => `src/part${index}.ts  # handles one kind of order`).join('\n');
const LONG_FILE = {
  isRepository: true,
  files: {
    [`${APP}/CLAUDE.md`]: `# Shop\n\nBe brief.\n\n## Layout\n\n\`\`\`\n${TREE}\n\`\`\`\n\n## Style\n\nUse tabs.\n`,
  },
};

/** Follows the skill's steps twice: with nobody to approve a command, and then with a person who does. */
async function proveReorganising(run, pluginCommands, mounts) {
  const move = `${run} move CLAUDE.md --section "Layout" --to docs --when "you look for a file"`;
  const commands = [`${run} cost --json`, `${move} --dry-run`, move, `${run} diff HEAD`];
  const picking = { tool: 'Skill', input: { skill: 'memory-stack:reorganise', args: 'CLAUDE.md' } };
  const conversations = {
    alone: usingSkill('/memory-stack:reorganise CLAUDE.md', ...commands),
    agreed: { prompt: 'Shorten it', args: [...ASKING, ...APPROVE], calls: [picking, ...commands.map(bash)] },
    next: usingSkill('go'),
  };
  const { alone, agreed, next } = await converse(pluginCommands, conversations, mounts, LONG_FILE);
  const [atLaunch, loaded] = agreed.sent;
  const [unaskedCost, , unaskedMove, unaskedDiff] = alone.sent.slice(1).map(lastResult);
  const results = agreed.sent.slice(2).map(lastResult);
  const [cost, dryRun, moved, diff] = results;
  const isTold = (start) => loaded.includes(JSON.stringify(`${run} ${start}`).slice(1, -1));
  expect('the reorganise skill is listed', atLaunch.includes('memory-stack:reorganise: Shortens'), atLaunch);
  expect('it loads by its name', alone.sent[0].includes('one instruction file: CLAUDE.md'), alone.sent[0]);
  expect('it loads when the model picks it', loaded.includes('one instruction file: CLAUDE.md'), loaded);
  expect('it names these commands', ['cost --json', 'move FILE --section', 'diff HEAD'].every(isTold), loaded);
  expect('cost and diff run unasked', !unaskedCost.isError && !unaskedDiff.isError, alone.sent.at(-1));
  expect(
    'a move needs approval',
    unaskedMove.text.includes('requires approval') && atLaunch.includes('part29.ts'),
    unaskedMove.text,
  );
  expect('no approved command fails', !results.some(({ isError }) => isError), JSON.stringify(results));
  expect('cost proposes a page', JSON.parse(cost.text).sections[0].steps[0].kind === 'docs', cost.text);
  expect('the dry run prints the diff', dryRun.text.includes('+++ b/docs/layout.md'), dryRun.text);
  expect('the move loses nothing', moved.text.includes('loses nothing'), moved.text);
  expect('diff says where the text went', /^No text is lost[^]*to docs\/layout\.md/.test(diff.text), diff.text);
  const [later] = next.sent;
  const hasPointer = later.includes('Read `docs/layout.md` when you look for a file.');
  expect('the next launch has the pointer in place of the section', hasPointer && !later.includes('part29.ts'), later);
}

/** `root` is where the plugin lies in the sandbox. Only Node.js is on the PATH. */
async function proveWorking(root, pluginCommands, mounts) {
  const run = `node "${root}/run.cjs"`;
  const conversations = {
    wrote: writing,
    reviewed: usingSkill('/memory-stack:review-stack src/a.ts', `${run} explain "src/a.ts" --text`),
  };
  const { wrote, reviewed } = await converse(pluginCommands, conversations, mounts);
  const [atLaunch, , afterSound, afterBroken] = wrote.sent;
  const [asked, answered] = reviewed.sent;
  expect('the plugin loads, and its skill is listed', atLaunch.includes('memory-stack:review-stack'), atLaunch);
  expect('no write fails', !afterBroken.includes('"is_error":true'), afterBroken);
  expect('code and a sound rule get no word', !afterSound.includes('Memory Stack checked'), afterSound);
  expect('the finding of a broken rule reaches the model', afterBroken.includes('rule-always-loads'), afterBroken);
  expect('the skill gets its file', asked.includes('for one file: src/a.ts'), asked);
  expect("the skill names the plugin's own command line", asked.includes(`${root}/run.cjs`), asked);
  expect("the skill's command runs unasked, and gives the stack", answered.includes('Indent with tabs.'), answered);
  await proveReorganising(run, pluginCommands, mounts);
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
