// From a keystroke in a rule to its findings, through the built server and with its pauses.
import { spawn } from 'node:child_process';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { createProtocolConnection } from 'vscode-languageserver/node';
import { ROOT } from '../../scripts/editor/sandbox.mjs';
import { median, reportTimes } from './measuring.mjs';

const RULE = '.claude/rules/rule-0.md';
const ROUNDS = 11;

/** Each keystroke adds or takes away the dot that makes a pattern match nothing. */
async function typistIn({ project, env, at, read }) {
  const server = spawn(process.execPath, [path.join(ROOT, 'dist/cli.js'), 'lsp', '--stdio'], { env });
  const connection = createProtocolConnection(server.stdout, server.stdin);
  const textDocument = { uri: pathToFileURL(at(RULE)).href, languageId: 'markdown', version: 0, text: read(RULE) };
  let onFindings;
  connection.onRequest('client/registerCapability', () => null);
  connection.onNotification('textDocument/publishDiagnostics', ({ uri }) => uri === textDocument.uri && onFindings?.());
  connection.listen();
  const capabilities = { workspace: { didChangeWatchedFiles: { dynamicRegistration: true } } };
  await connection.sendRequest('initialize', { processId: null, rootUri: pathToFileURL(project).href, capabilities });
  await connection.sendNotification('initialized', {});
  await connection.sendNotification('textDocument/didOpen', { textDocument });
  await connection.sendRequest('memoryStack/check', {});

  async function type() {
    const text = ++textDocument.version % 2 ? textDocument.text.replace('- "', '- "./') : textDocument.text;
    const published = new Promise((resolve) => (onFindings = resolve));
    const start = performance.now();
    await connection.sendNotification('textDocument/didChange', { textDocument, contentChanges: [{ text }] });
    await published;
    const time = performance.now() - start;
    // The rest of the check must not run into the other side's turn.
    await connection.sendRequest('memoryStack/check', {});
    return time;
  }
  return { type, stop: () => server.kill() };
}

export async function typing(whole, tenth) {
  const typists = [await typistIn(whole), await typistIn(tenth)];
  const times = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, { type }] of typists.entries()) times[index].push(await type());
  }
  for (const { stop } of typists) stop();
  reportTimes('A keystroke to its findings, 1,500 rules and packages / a tenth', times.map(median), 2);
}
