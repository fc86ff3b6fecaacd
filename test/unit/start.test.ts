// dist/cli.js and its code cache, on a copy of dist.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../scripts/editor/sandbox.mjs';
import { project } from '../support/cli';

const REPORT = `const { chunks } = require(process.argv[1]);
  process.on('exit', () => console.log(chunks.get('cli-explain.js').script.cachedDataRejected));`;
const OUTCOMES = { false: 'used', true: 'turned down', undefined: 'not read' };

const filesIn = (folder) =>
  fs.readdirSync(folder, { recursive: true }).map((name) => [name, fs.statSync(path.join(folder, name)).mtimeMs]);

const asBuilt = () => undefined;
const ofAnotherNode = (cache) => fs.renameSync(path.dirname(cache), `${path.dirname(cache)}-other`);

test.each([
  ['as built', asBuilt, 'used'],
  ['of another Node.js', ofAnotherNode, 'not read'],
  ['that is cut short', (cache) => fs.truncateSync(cache, 1000), 'turned down'],
  ...(process.platform === 'win32'
    ? []
    : [['that others may write', (cache) => fs.chmodSync(cache, 0o666), 'not read']]),
])('with a cache %s, explain answers and writes nothing', (_title, change, outcome) => {
  const it = project({ 'CLAUDE.md': '- `Plain` @a.md', 'a.md': 'A.' });
  const dist = it.at('node_modules/memory-stack/dist');
  fs.cpSync(path.join(ROOT, 'dist'), dist, { recursive: true });
  change(path.join(dist, 'cache', fs.readdirSync(path.join(dist, 'cache'))[0], 'cli-explain.js.bin'));
  const before = filesIn(it.top);
  const args = ['-e', REPORT, path.join(dist, 'cli.js'), 'explain'];
  const lines = execFileSync(process.execPath, args, { cwd: it.project, env: it.env, encoding: 'utf8' })
    .trim()
    .split('\n');
  expect(lines.join('\n')).toContain('a.md');
  expect(OUTCOMES[lines.at(-1)]).toBe(outcome);
  expect(filesIn(it.top)).toEqual(before);
});

test("explain's own chunk answers as the whole code does, also where it has to ask git", () => {
  const skill = '---\ndescription: Does it.\n---\nDo it.';
  const it = project({
    '.gitignore': 'made/',
    'made/.claude/skills/made/SKILL.md': skill,
    'made/a.ts': '',
  });
  it.git('init');
  const answer = it.json('explain', 'made/a.ts');
  expect(answer.notLoaded.map(({ path }) => it.relative(path))).toEqual(['made/.claude/skills/made/SKILL.md']);
  expect(answer).toEqual(it.json('explain', 'made/a.ts', '--assistant=claude'));
});

test('explain loads no heavy package for plain files', () => {
  const it = project({ 'CLAUDE.md': '- Plain', '.claude/rules/a.md': '---\npaths: src/**\n---\nA.' });
  const listChunks = `const { chunks } = require(process.argv[1]);
process.on('exit', () => console.log([...chunks.keys()].join()));`;
  const args = ['-e', listChunks, path.join(ROOT, 'dist/cli.js'), 'explain', 'src/a.ts'];
  const output = execFileSync(process.execPath, args, { cwd: it.project, env: it.env, encoding: 'utf8' });
  expect(output).toContain('a.md');
  expect(output.trim().split('\n').at(-1)).toBe('cli-explain.js');
});

test("Claude Code's explain loads none of Copilot's resolver, even where Copilot is in use", () => {
  const it = project({ 'CLAUDE.md': 'Plain', '.github/copilot-instructions.md': 'Brief' });
  const findResolver = `const { chunks } = require(process.argv[1]);
const { readFileSync } = require('fs'), { resolve } = require('path');
const textOf = (name) => readFileSync(resolve(process.argv[1], '..', name), 'utf8');
process.on('exit', () => console.log([...chunks.keys()].some((name) => textOf(name).includes('chat.useClaudeMdFile'))));`;
  function loadsResolver(...flags) {
    const args = ['-e', findResolver, path.join(ROOT, 'dist/cli.js'), 'explain', ...flags];
    return execFileSync(process.execPath, args, { cwd: it.project, env: it.env, encoding: 'utf8' }).endsWith('true\n');
  }
  expect([loadsResolver(), loadsResolver('--assistant=copilot')]).toEqual([false, true]);
});

test('check loads the Markdown parser only for a text that needs it', () => {
  const findParser = `const { chunks } = require(process.argv[1]);
process.on('exit', () => console.log(chunks.has('cli-marked.js')));`;
  function loadsParser(text) {
    const it = project({ 'CLAUDE.md': text, 'a.md': 'A.' });
    const args = ['-e', findParser, path.join(ROOT, 'dist/cli.js'), 'check'];
    return execFileSync(process.execPath, args, { cwd: it.project, env: it.env, encoding: 'utf8' }).endsWith('true\n');
  }
  expect([loadsParser('Plain'), loadsParser('<!-- a -->\n\n> - **Read** `this` [and](a.md) @a.md')]).toEqual([
    false,
    true,
  ]);
});
