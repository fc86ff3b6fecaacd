import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { applyOnDisk } from '../../src/hosts/files';
import { CLI, project } from '../support/cli';
import { plainClient } from '../support/lsp-client';
import { scoped } from '../support/machine';

const [FIRST, SECOND] = ['.claude/rules/a.md', '.claude/rules/b.md'];
const BROKEN = scoped('./src/**');
const FIXED = scoped('/src/**');

const withFiles = (files) => project({ 'src/a.ts': '', ...files });

test('--fix names a read-only rule, and goes on to the next', () => {
  const { at, run, read } = withFiles({ [FIRST]: BROKEN, [SECOND]: BROKEN });
  fs.chmodSync(at(FIRST), 0o444);
  expect(run('check', '--fix')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/not fixed: .*a\.md is read-only/),
  });
  expect([read(FIRST), read(SECOND)]).toEqual([BROKEN, FIXED]);
});

test('a baseline that is not UTF-8 is written again', () => {
  const { run } = withFiles({ [FIRST]: BROKEN, '.memory-stack-baseline.json': Buffer.from('\uFEFF{}', 'utf16le') });
  expect(run('check', '--write-baseline').stdout).toMatch(/^Stored 1 finding/);
  expect(run('check').status).toBe(0);
});

test('a change whose second file fails takes the first back', async () => {
  const { at, read } = withFiles({ 'a.md': 'A', 'b.md': 'Newer' });
  const changes = ['a.md', 'b.md'].map((name) => ({ path: at(name), before: 'A', after: 'B' }));
  await expect(applyOnDisk(changes)).rejects.toThrow(/b\.md has changed/);
  expect([read('a.md'), read('b.md')]).toEqual(['A', 'Newer']);
});

describe.skipIf(process.platform === 'win32')('with links and modes', () => {
  test('a write that runs out of room leaves the rule whole, and names it', () => {
    const long = BROKEN + 'Keep this line.\n'.repeat(1000);
    const { at, env, read } = withFiles({ [FIRST]: long, [SECOND]: BROKEN });
    // A limit on a file's size stands in for a full disk, which sends no signal.
    const node = [process.execPath, '--import', 'data:text/javascript,process.on("SIGXFSZ",()=>{})'];
    const limited = ['-c', 'ulimit -f 4; exec "$@"', 'sh', ...node, CLI, 'check', '--fix'];
    const { stdout } = spawnSync('/bin/sh', limited, { cwd: at('.'), env, encoding: 'utf8' });
    expect([read(FIRST), read(SECOND)]).toEqual([long, FIXED]);
    expect(stdout).toMatch(/not fixed: .*a\.md could not be written \(EFBIG/);
    expect(fs.readdirSync(at('.claude/rules'))).toEqual(['a.md', 'b.md']);
  });

  test.each([
    ['symlinkSync', 'Short'],
    ['linkSync', 'Short'],
    ['linkSync', 'A much longer text'],
  ])('a link by %s and the mode stay: %s', async (link, after) => {
    const { at, read } = withFiles({ 'AGENTS.md': 'The old text' });
    fs.chmodSync(at('AGENTS.md'), 0o660);
    fs[link](at('AGENTS.md'), at('CLAUDE.md'));
    await applyOnDisk([{ path: at('CLAUDE.md'), before: 'The old text', after }]);
    expect([read('AGENTS.md'), read('CLAUDE.md')]).toEqual([after, after]);
    expect(fs.statSync(at('AGENTS.md')).mode & 0o777).toBe(0o660);
  });

  test('a new file does not replace a link that leads nowhere', async () => {
    const { at } = withFiles({});
    fs.symlinkSync('gone.md', at('CLAUDE.md'));
    await expect(applyOnDisk([{ path: at('CLAUDE.md'), after: 'New' }])).rejects.toThrow(/has changed/);
    expect(fs.readlinkSync(at('CLAUDE.md'))).toBe('gone.md');
  });

  test('a quick fix goes to the name under which the unsaved text is open', async () => {
    const it = withFiles({ 'AGENTS.md': 'Never push to main.\n' });
    fs.symlinkSync('AGENTS.md', it.at('CLAUDE.md'));
    const client = await plainClient(it);
    const typed = 'See @gone.md\n\nNever push to main.\n';
    await client.open('AGENTS.md');
    await client.type('AGENTS.md', typed);
    const named = () => ['CLAUDE.md', 'AGENTS.md'].find((name) => client.diagnosticsOf(name).length);
    await expect.poll(named, { timeout: 30_000 }).toBeDefined();
    const diagnostics = client.diagnosticsOf(named());
    const [{ edit }] = await client.ask('codeAction', named(), {
      range: diagnostics[0].range,
      context: { diagnostics },
    });
    expect(Object.keys(edit.changes)).toEqual([client.uriOf('AGENTS.md')]);
    const fixed = TextDocument.applyEdits(
      TextDocument.create('', '', 0, typed),
      edit.changes[client.uriOf('AGENTS.md')],
    );
    expect(fixed).toBe(`<!-- memory-stack-ignore import-not-loaded -->\n${typed}`);
  });
});
