// The plugin's own commands, with nothing but Node.js on the PATH. `npm run test:plugin` has Claude Code run them.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { listFiles, PackageManager } from '@vscode/vsce';
import { describe, expect, test } from 'vitest';
import { version } from '../../package.json';
import manifest from '../../plugin/.claude-plugin/plugin.json';
import { hooks } from '../../plugin/hooks/hooks.json';
import { ROOT } from '../../scripts/editor/sandbox.mjs';
import { copyPlugin } from '../../src/hosts/plugin-folder';
import { project } from '../support/cli';
import { RULE } from '../support/findings';

const PLUGIN = '~/my plugins/memory-stack';
const packaged = await listFiles({ cwd: ROOT, packageManager: PackageManager.None });

function withPlugin({ hasNode = true } = {}) {
  const it = project({ [RULE]: '---\nglobs: src/**\n---\nBe brief.\n', 'CLAUDE.md': '# A\n\nB.\n\n## Tour\n\nC.\n' });
  if (hasNode) it.write({ '~/bin/node': { symlink: process.execPath } });
  const env = { ...it.env, PATH: it.at('~/bin'), CLAUDE_PLUGIN_ROOT: it.at(PLUGIN) };
  const shell = (command, input = '') =>
    spawnSync('/bin/sh', ['-c', command], { cwd: it.project, env, input, encoding: 'utf8' });
  const fire = (event, fields = {}) => {
    const { status, stdout } = shell(
      hooks[event][0].hooks[0].command,
      JSON.stringify({ hook_event_name: event, ...fields }),
    );
    expect(status).toBe(0);
    return stdout ? JSON.parse(stdout) : undefined;
  };
  return {
    ...it,
    shell,
    copyBuilt: () => fs.cpSync(path.join(ROOT, 'plugin'), it.at(PLUGIN), { recursive: true }),
    atStart: () => fire('SessionStart'),
    afterWrite: () => fire('PostToolUse', { tool_name: 'Write', tool_input: { file_path: it.at(RULE) } }),
  };
}

const FINDING = { hookSpecificOutput: { additionalContext: expect.stringContaining('rule-always-loads') } };

test('the plugin has the version of the product, or Claude Code would not update it', () => {
  expect(manifest.version).toBe(version);
});

test('the .vsix holds the command line once, without the chunk that only saves time', () => {
  expect(packaged.filter((name) => /cli-(main|explain)/.test(name))).toEqual(['dist/cli-main.js']);
});

test("installing leaves a skill of the user's that has the same name", async () => {
  const it = project({ [`${PLUGIN}/SKILL.md`]: 'Mine.' });
  await expect(copyPlugin(ROOT, it.at(PLUGIN))).rejects.toThrow('is not this plugin');
  expect(fs.readdirSync(it.at(PLUGIN))).toEqual(['SKILL.md']);
});

describe.skipIf(process.platform === 'win32')('in a shell', () => {
  test('the built folder works wherever it is copied to', () => {
    const it = withPlugin();
    it.copyBuilt();
    expect(it.atStart()).toBeUndefined();
    expect(it.afterWrite()).toMatchObject(FINDING);
  });

  test("the extension's copy replaces an older one and outlasts the extension, and its skills' commands run", async () => {
    const it = withPlugin();
    for (const name of packaged) fs.cpSync(path.join(ROOT, name), it.at(`~/extension/${name}`));
    it.write({ [`${PLUGIN}/.claude-plugin/plugin.json`]: '{ "name": "memory-stack" }', [`${PLUGIN}/run.cjs`]: 'old' });
    await copyPlugin(it.at('~/extension'), it.at(PLUGIN));
    fs.rmSync(it.at('~/extension'), { recursive: true });
    expect(it.afterWrite()).toMatchObject(FINDING);
    const skills = ['review-stack', 'reorganise']
      .map((name) => it.read(`${PLUGIN}/skills/${name}/SKILL.md`))
      .join('\n');
    const commands = [...skills.matchAll(/`(node [^`]+)`/g)].map(([, command]) =>
      command.replace('FILE', 'CLAUDE.md').replace('HEADING', 'Tour').replace('…', 'docs --when "you tour"'),
    );
    expect(commands.map((command) => command.split(' ')[2])).toEqual(['explain', 'cost', 'move', 'diff']);
    it.git('init');
    it.git('commit', '--allow-empty', '--message=Start');
    fs.symlinkSync(spawnSync('which', ['git'], { encoding: 'utf8' }).stdout.trim(), it.at('~/bin/git'));
    for (const command of commands)
      expect(it.shell(command), command).toMatchObject({ status: 0, stdout: expect.stringContaining('CLAUDE.md') });
  });

  test('without Node.js, the start says so and an edit says nothing', () => {
    const it = withPlugin({ hasNode: false });
    it.copyBuilt();
    expect(it.atStart()).toEqual({ systemMessage: expect.stringContaining('needs Node.js') });
    expect(it.afterWrite()).toBeUndefined();
  });

  test('as git holds it, the start and a skill say what to do, and an edit says nothing', () => {
    const it = withPlugin();
    it.copyBuilt();
    fs.rmSync(it.at(`${PLUGIN}/dist`), { recursive: true });
    const advice = expect.stringContaining('Install Claude Code Plugin');
    expect(it.atStart()).toEqual({ systemMessage: advice });
    expect(it.afterWrite()).toBeUndefined();
    expect(it.shell('node "$CLAUDE_PLUGIN_ROOT/run.cjs" cost')).toMatchObject({ status: 2, stderr: advice });
  });
});
