// What LSP 3.17 asks of any server.
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { project } from '../support/cli';
import { RULE } from '../support/findings';
import { connect, plainClient } from '../support/lsp-client';
import { scoped } from '../support/machine';

const NOT_INITIALISED = { code: -32002 };
const INVALID_REQUEST = { code: -32600 };
const INVALID_PARAMS = { code: -32602 };
const INITIALIZE = { processId: null, rootUri: null, capabilities: {} };
const TOP = { position: { line: 0, character: 0 } };

test('requests are refused before initialize and after shutdown, and exit then gives 0', async () => {
  const { server, connection } = connect(project());
  const hover = () => connection.sendRequest('textDocument/hover', { textDocument: { uri: 'untitled:a' }, ...TOP });
  await expect(hover()).rejects.toMatchObject(NOT_INITIALISED);
  await expect(connection.sendRequest('shutdown')).rejects.toMatchObject(NOT_INITIALISED);
  await connection.sendNotification('memoryStack/view', { assistant: 'codex' });
  await connection.sendRequest('initialize', INITIALIZE);
  expect(await hover()).toBeNull();
  await expect(connection.sendRequest('initialize', INITIALIZE)).rejects.toMatchObject(INVALID_REQUEST);
  await connection.sendRequest('shutdown');
  await expect(hover()).rejects.toMatchObject(INVALID_REQUEST);
  await expect(connection.sendRequest('memoryStack/check', {})).rejects.toMatchObject(INVALID_REQUEST);
  await connection.sendNotification('exit');
  expect((await once(server, 'exit'))[0]).toBe(0);
});

test('exit before initialize ends the server with 1', async () => {
  const { server, connection } = connect(project());
  await connection.sendNotification('exit');
  expect((await once(server, 'exit'))[0]).toBe(1);
});

test('quick fixes come only where their kind is asked for', async () => {
  const client = await plainClient(project({ [RULE]: scoped('./src/**'), 'src/a.ts': '' }));
  await client.connection.sendRequest('memoryStack/check', {});
  const [{ range }] = client.diagnosticsOf(RULE);
  const hasFixes = async (only) =>
    (await client.ask('codeAction', RULE, { range, context: { diagnostics: [], only } })).length > 0;
  for (const only of [undefined, ['quickfix'], ['refactor', 'quickfix'], ['']]) expect(await hasFixes(only)).toBe(true);
  for (const only of [['source.fixAll'], ['refactor'], ['quickfix.other']]) expect(await hasFixes(only)).toBe(false);
});

test.each([{}, { contentFormat: ['plaintext'] }])('a hover is plain text for %j', async (hover) => {
  const it = project({ '.claude/rules/my_api.md': scoped('src/**'), 'src/a.ts': '' });
  const client = await plainClient(it, { textDocument: { hover } });
  const { kind, value } = (await client.ask('hover', 'src/a.ts', TOP)).contents;
  expect(kind).toBe('plaintext');
  expect(value).toMatch(/^Which rules load here for Claude Code\n[^]*\n- \S*my_api\.md: /);
  expect(value).not.toMatch(/\\|\]\(|&#/);
});

test('null in a method of our own does not end the server', async () => {
  const it = project({ 'CLAUDE.md': '@gone.md' });
  const { connection, open } = await plainClient(it);
  await open('CLAUDE.md');
  const request = (method, params) => connection.sendRequest(`memoryStack/${method}`, params);
  for (const params of [null, { question: null }, { question: 'stack/get', params: null }])
    await expect(request('ask', params)).rejects.toMatchObject(INVALID_PARAMS);
  for (const params of [null, { written: null }, { written: [null] }])
    await expect(request('refresh', params)).rejects.toMatchObject(INVALID_PARAMS);
  for (const params of [{ launchFolder: null }, { launchFolder: it.project, file: null, viewpoint: null }])
    await Promise.allSettled([request('ask', { question: 'stack/get', params })]);
  const notifications = {
    unsaved: [null, { uris: null }, { uris: [null] }],
    view: [null, { chosenFolders: null, assistant: null }, { chosenFolders: { [it.project]: null }, viewpoint: null }],
  };
  for (const [method, all] of Object.entries(notifications)) {
    for (const params of all) {
      await connection.sendNotification(`memoryStack/${method}`, params);
      expect(await request('check', null)).toBe(1);
    }
  }
});
