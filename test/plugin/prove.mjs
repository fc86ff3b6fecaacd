// Usage, on Linux with bubblewrap: npm run test:plugin -- [folder whose node_modules has Claude Code]
// Runs the real Claude Code with the plugin in the recorder's sandbox, against a scripted model.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { install, installedIn, PROGRAMS } from '../conformance/recorder/programs.mjs';
import { inSandbox } from '../conformance/recorder/sandbox.mjs';

const APP = '/home/dev/app';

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
const spec = {
  name: 'the plugin',
  cwd: APP,
  env: { PATH: '/tmp/bin:/usr/bin' },
  files: { [`${APP}/src/a.ts`]: '', [`${APP}/src/CLAUDE.md`]: 'Indent with tabs.' },
  conversations: {
    writing: {
      prompt: 'go',
      args: ['--tools', 'Write,Skill', '--settings', JSON.stringify({ hooks: { PermissionRequest: [approving] } })],
      calls: [
        write('src/b.ts', ''),
        write('.claude/rules/sound.md', '---\npaths: src/**\n---\nBe brief.\n'),
        write('.claude/rules/broken.md', '---\nglobs: src/**\n---\nBe brief.\n'),
      ],
    },
    reviewing: {
      prompt: '/memory-stack:review-stack src/a.ts',
      args: ['--tools', 'Bash,Skill'],
      calls: [{ tool: 'Bash', input: { command: 'memory-stack explain "src/a.ts" --text' } }],
    },
  },
};

const { writing, reviewing } = await inSandbox('../proof/converse.mjs', spec, {
  '/opt/claude': binary,
  '/opt/package': path.join(scratch, 'package'),
  '/opt/proof': import.meta.dirname,
});

function expect(claim, holds, evidence) {
  assert.ok(holds, `Not so: ${claim}\n${evidence}`);
  console.log(`ok: ${claim}`);
}

console.log(`Claude Code ${version}`);
const [atLaunch, , afterSound, afterBroken] = writing;
expect('the plugin installs, and its skill is listed', atLaunch.includes('memory-stack:review-stack'), atLaunch);
expect('no write fails', !afterBroken.includes('"is_error":true'), afterBroken);
expect('code and a sound rule get no word', !afterSound.includes('Memory Stack checked'), afterSound);
expect('the finding of a broken rule reaches the model', afterBroken.includes('rule-always-loads'), afterBroken);
expect('the skill gets its file', reviewing[0].includes('for one file: src/a.ts'), reviewing[0]);
expect(
  "the skill's command runs unasked, and gives the stack",
  reviewing[1].includes('Indent with tabs.'),
  reviewing[1],
);
