import { spawn } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { onTestFinished } from 'vitest';
import { createProtocolConnection } from 'vscode-languageserver/node';
import { CLI } from './cli';

/** A connection to `memory-stack lsp --stdio` on which nothing has been said yet. */
export function connect({ env }) {
  const server = spawn(process.execPath, [CLI, 'lsp', '--stdio'], { env, stdio: ['pipe', 'pipe', 'inherit'] });
  const connection = createProtocolConnection(server.stdout, server.stdin);
  onTestFinished(() => {
    connection.dispose();
    server.kill();
  });
  connection.listen();
  return { server, connection };
}

/** A client that knows the protocol and nothing of Memory Stack. */
export async function plainClient({ project, env, at, read }, capabilities = {}) {
  const { server, connection } = connect({ env });
  const diagnostics = new Map();
  const history = [];
  const uriOf = (name) => pathToFileURL(at(name)).href;
  connection.onNotification('textDocument/publishDiagnostics', (it) => {
    diagnostics.set(it.uri, it.diagnostics);
    history.push(it);
  });
  await connection.sendRequest('initialize', { processId: null, rootUri: pathToFileURL(project).href, capabilities });
  await connection.sendNotification('initialized', {});
  let version = 0;
  const tell = (method, name, fields, more) =>
    connection.sendNotification(`textDocument/${method}`, { textDocument: { uri: uriOf(name), ...fields }, ...more });
  return {
    server,
    connection,
    uriOf,
    diagnosticsOf: (name) => diagnostics.get(uriOf(name)) ?? [],
    /** Each list that was sent for the file. */
    historyOf: (name) => history.filter(({ uri }) => uri === uriOf(name)).map((it) => it.diagnostics),
    open: (name, text = read(name)) => tell('didOpen', name, { languageId: 'markdown', version: ++version, text }),
    type: (name, text) => tell('didChange', name, { version: ++version }, { contentChanges: [{ text }] }),
    close: (name) => tell('didClose', name),
    ask: (method, name, params) =>
      connection.sendRequest(`textDocument/${method}`, { textDocument: { uri: uriOf(name) }, ...params }),
  };
}
