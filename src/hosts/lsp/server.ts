import * as lsp from 'vscode-languageserver/node';
import { version } from '../../../package.json';
import { Refusal } from '../../base/refusal';
import { signalOf } from './convert';
import { askParamsIn, textsIn } from './custom-params';
import { Diagnostics } from './diagnostics';
import { registerFeatures } from './features';
import { Lifecycle } from './lifecycle';
import { type AskResult, METHODS, REFUSED, SOURCE } from './protocol';
import { quickFixes } from './quick-fixes';
import { startWatching } from './watching';
import { Workspace } from './workspace';

const CAPABILITIES: lsp.ServerCapabilities = {
  textDocumentSync: { openClose: true, change: lsp.TextDocumentSyncKind.Incremental, save: true },
  hoverProvider: true,
  codeLensProvider: {},
  documentLinkProvider: {},
  completionProvider: { triggerCharacters: ['@', '/', '[', '('] },
  codeActionProvider: { codeActionKinds: [lsp.CodeActionKind.QuickFix] },
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
};

function registerExtensionRequests(workspace: Workspace, diagnostics: Diagnostics): void {
  const { connection } = workspace;
  function rethrow(error: unknown, token: lsp.CancellationToken): never {
    if (error instanceof Refusal) throw new lsp.ResponseError(REFUSED, error.message);
    if (token.isCancellationRequested) throw new lsp.ResponseError(lsp.LSPErrorCodes.RequestCancelled, 'Cancelled.');
    connection.console.error((error as Error).stack ?? String(error));
    throw error;
  }
  connection.onRequest(METHODS.ask, async (asked: unknown, token: lsp.CancellationToken): Promise<AskResult> => {
    const { question, params } = askParamsIn(asked);
    const asking = workspace.ask(question, params as never, signalOf(token));
    return { answer: await asking.catch((error) => rethrow(error, token)) };
  });
  connection.onRequest(METHODS.refresh, async (params: unknown) => {
    const written = textsIn(params, 'written');
    await workspace.documents.sync();
    await workspace.service.refresh(written);
  });
  connection.onRequest(METHODS.check, (_params: object, token: lsp.CancellationToken) =>
    diagnostics.checkFully().catch((error) => rethrow(error, token)),
  );
}

function registerHandlers(workspace: Workspace): void {
  const { connection } = workspace;
  const diagnostics = new Diagnostics(workspace);
  registerFeatures(workspace);
  connection.onCodeAction(workspace.about((request, params) => quickFixes(request, params, diagnostics)));
  registerExtensionRequests(workspace, diagnostics);
  connection.onInitialized(() => {
    workspace.inBackground(startWatching(workspace));
    workspace.announce();
  });
  connection.onShutdown(() => workspace.service.dispose());
  connection.onDidChangeConfiguration(() => workspace.refreshLenses());
  workspace.onChange(() => {
    if (workspace.extension) workspace.inBackground(connection.sendNotification(METHODS.changed));
    workspace.refreshLenses();
  });
}

/** Serves until the client says `exit`. The transport is the one that the process's arguments name. */
export function serve(): void {
  const lifecycle = new Lifecycle();
  const connection = lsp.createConnection({ messageStrategy: lifecycle });
  lifecycle.answerRefusals(connection);
  connection.onInitialize((client) => {
    registerHandlers(new Workspace(connection, client));
    lifecycle.start();
    return { capabilities: CAPABILITIES, serverInfo: { name: SOURCE, version } };
  });
  connection.listen();
}
