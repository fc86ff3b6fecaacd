import { once } from 'node:events';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { project } from '../support/cli';
import { plainClient } from '../support/lsp-client';
import { scoped } from '../support/machine';

const RULE = '.claude/rules/api.md';
const FILES = {
  'CLAUDE.md': '# Shop\n\n@docs/a.md\n',
  'docs/a.md': 'A.\n',
  [RULE]: scoped('src/**/*.ts'),
  'src/a.ts': 'x\n',
};

const at = (line, character) => ({ position: { line, character } });
const codesOf = (client, name) =>
  expect.poll(() => client.diagnosticsOf(name).map(({ code }) => code), { timeout: 30_000 });

test('a plain client gets hover, CodeLens, links and completion', async () => {
  const client = await plainClient(project(FILES), { textDocument: { hover: { contentFormat: ['markdown'] } } });
  await Promise.all(['src/a.ts', 'CLAUDE.md', RULE].map((name) => client.open(name)));
  expect((await client.ask('hover', 'src/a.ts', at(0, 0))).contents.value).toMatch(
    /Which rules load here[^]*api\.md#L3/,
  );
  expect((await client.ask('hover', RULE, at(2, 8))).contents.value).toContain('whose name ends in');
  const titles = async (name) => (await client.ask('codeLens', name)).map(({ command }) => command.title);
  expect(await titles('src/a.ts')).toEqual([expect.stringMatching(/^Claude Code: api\.md · 3 files/)]);
  expect(await titles(RULE)).toContain('matches 1 file');
  expect(await client.ask('documentLink', 'CLAUDE.md')).toMatchObject([{ target: client.uriOf('docs/a.md') }]);
  expect(await client.ask('completion', 'CLAUDE.md', at(2, 6))).toMatchObject([{ textEdit: { newText: 'a.md' } }]);
});

test('a plain client gets findings as it types, and a quick fix as an edit', async () => {
  const client = await plainClient(project(FILES));
  const typed = scoped('./src/**/*.ts').replaceAll('\n', '\r\n');
  await client.open(RULE);
  await client.type(RULE, typed);
  await codesOf(client, RULE).toEqual(['pattern-never-matches']);
  const [diagnostic] = client.diagnosticsOf(RULE);
  expect(diagnostic.codeDescription.href).toMatch(/^file:.*\/docs\/findings\.md#pattern-never-matches$/);
  const [fix] = await client.ask('codeAction', RULE, {
    range: diagnostic.range,
    context: { diagnostics: [diagnostic] },
  });
  const fixed = TextDocument.applyEdits(TextDocument.create('', '', 0, typed), fix.edit.changes[client.uriOf(RULE)]);
  expect(fixed).toBe(typed.replace('./', ''));
  await client.close(RULE);
  await codesOf(client, RULE).toEqual([]);
});

/** What is sent for a rule with a dead import while it becomes `typed`, each finding as its code and line. */
async function sentWhileTyping(typed) {
  const client = await plainClient(project({ ...FILES, [RULE]: '---\npaths: src/**\n---\n@gone.md\n' }));
  await client.open(RULE);
  await client.connection.sendRequest('memoryStack/check', {});
  const earlier = client.historyOf(RULE).length;
  await client.type(RULE, typed);
  await client.connection.sendRequest('memoryStack/check', {});
  const sent = client.historyOf(RULE).slice(earlier);
  return sent.map((list) => list.map(({ code, range }) => `${code} ${range.start.line}`));
}

test.each([
  [
    'come first, beside the others',
    '---\npaths: ./src/**\n---\n@gone.md\n@lost.md\n',
    [
      ['pattern-never-matches 1', 'import-not-loaded 3'],
      ['pattern-never-matches 1', 'import-not-loaded 3', 'import-not-loaded 4'],
    ],
  ],
  ['are sent once', '---\npaths: ./src/**\n---\n@gone.md\n', [['pattern-never-matches 1', 'import-not-loaded 3']]],
  [
    'wait if another finding has moved',
    '---\npaths: ./src/**\n---\n\n@gone.md\n',
    [['pattern-never-matches 1', 'import-not-loaded 4']],
  ],
])("the findings of an edited rule's patterns %s", async (_title, typed, expected) => {
  expect(await sentWhileTyping(typed)).toEqual(expected);
});

test('for a client that does not watch files, the server does', async () => {
  const it = project(FILES);
  const client = await plainClient(it);
  await client.open(RULE);
  it.write({ 'CLAUDE.md': '@gone.md\n' });
  await codesOf(client, 'CLAUDE.md').toEqual(['import-not-loaded']);
  it.write({ 'gone.md': 'Back.\n', 'src/new/b.ts': '' });
  await codesOf(client, 'CLAUDE.md').toEqual([]);
  await client.open('src/new/b.ts');
  const titles = async () => (await client.ask('codeLens', RULE)).map(({ command }) => command.title);
  await expect.poll(titles, { timeout: 30_000 }).toContain('matches 2 files');
});

test('a file that the editor decoded in another way is still judged by its bytes', async () => {
  const client = await plainClient(project({ 'CLAUDE.md': Buffer.from('\uFEFF# Shop\n', 'utf16le') }));
  await client.open('CLAUDE.md', '# Shop\n');
  await client.ask('codeLens', 'CLAUDE.md');
  await codesOf(client, 'CLAUDE.md').toEqual(['file-never-loads']);
});

test('the server exits when it is told to', async () => {
  const { connection, server } = await plainClient(project(FILES));
  await connection.sendRequest('shutdown');
  const exited = once(server, 'exit');
  await connection.sendNotification('exit');
  expect((await exited)[0]).toBe(0);
});

test('no edit is offered for an open text that the server does not know to be unsaved', async () => {
  const client = await plainClient(project({ ...FILES, [RULE]: scoped('./src/**') }));
  await client.connection.sendNotification('textDocument/didOpen', {
    textDocument: { uri: 'file://nas/share/a.md', languageId: 'markdown', version: 1, text: '' },
  });
  await client.connection.sendNotification('memoryStack/unsaved', { uris: [] });
  await client.open(RULE, `Typed before the server began.\n${scoped('./src/**')}`);
  await codesOf(client, RULE).toEqual(['pattern-never-matches']);
  const [{ range }] = client.diagnosticsOf(RULE);
  expect(await client.ask('codeAction', RULE, { range, context: { diagnostics: [] } })).toEqual([]);
});

test.skipIf(process.platform === 'win32').each([
  [0o600, ['create', 'rename', 'delete'], [['rename']]],
  [0o600, ['create', 'delete'], []],
  [0o644, ['create', 'delete'], [['create', undefined, 'delete']]],
])(
  'a fix that moves a file never opens it to others: mode %i, a client that can %j',
  async (mode, resourceOperations, kinds) => {
    const misnamed = '.claude/rules/mine.markdown';
    const it = project({ ...FILES, [misnamed]: 'Mine.\n' });
    fs.chmodSync(it.at(misnamed), mode);
    const client = await plainClient(it, {
      workspace: { workspaceEdit: { documentChanges: true, resourceOperations } },
    });
    await client.open(RULE);
    await codesOf(client, misnamed).toEqual(['file-never-loads']);
    const [{ range }] = client.diagnosticsOf(misnamed);
    const actions = await client.ask('codeAction', misnamed, { range, context: { diagnostics: [] } });
    const moves = actions
      .map(({ edit }) => edit.documentChanges)
      .filter((steps) => JSON.stringify(steps).includes('mine.md'));
    expect(moves.map((steps) => steps.map(({ kind }) => kind))).toEqual(kinds);
  },
);
