import type * as lsp from 'vscode-languageserver';
import { valueAt } from '../../base/collections';
import { ignoreRefusal } from '../../base/refusal';
import type { FileParams } from '../../service/context';
import { LiveService } from '../../service/live-service';
import type { Asker } from '../../service/service';
import { pathOf, signalOf, uriOf } from './convert';
import { viewIn } from './custom-params';
import { Documents } from './documents';
import { LaunchFolders } from './launch-folders';
import { scanProgress, workProgress } from './progress';
import { type ExtensionOptions, METHODS } from './protocol';

interface Settings {
  readonly codeLens?: 'always' | 'specific' | 'off';
  readonly hover?: boolean;
}

export interface FileRequest {
  readonly workspace: Workspace;
  readonly at: FileParams;
  readonly signal: AbortSignal;
}

const isAbort = (error: unknown): boolean => (error as Error).name === 'AbortError';

/** What the server knows of its client, and the service that answers for it. */
export class Workspace {
  readonly documents: Documents;
  readonly service: LiveService;
  readonly capabilities: lsp.ClientCapabilities;
  /** Undefined for any client but the VS Code extension. */
  readonly extension: ExtensionOptions | undefined;
  folders = new LaunchFolders([], {});
  private readonly listeners: (() => void)[] = [];

  constructor(
    readonly connection: lsp.Connection,
    client: lsp.InitializeParams,
  ) {
    this.capabilities = client.capabilities;
    this.extension = valueAt(client.initializationOptions, 'extension') as ExtensionOptions | undefined;
    const { assistantSettings, editor, trusted } = this.extension ?? {};
    this.service = new LiveService({
      assistantSettings,
      editor,
      trusted,
      onChange: () => this.announce(),
      onScan: scanProgress(this),
      withProgress: workProgress(this),
    });
    this.documents = new Documents(connection, this.service);
    const uris = client.workspaceFolders?.map(({ uri }) => uri) ?? [client.rootUri ?? ''];
    this.setFolders(uris.flatMap((uri) => pathOf(uri) ?? []));
    connection.onNotification(METHODS.view, (view: unknown) =>
      this.setFolders(this.folders.workspaceFolders, viewIn(view)),
    );
  }

  setFolders(workspaceFolders: readonly string[], view = this.folders.view): void {
    const before = this.folders;
    this.folders = new LaunchFolders(workspaceFolders, view);
    this.service.setWorkspaceFolders(workspaceFolders);
    const summary = (it: LaunchFolders): string =>
      JSON.stringify([it.workspaceFolders, { ...it.view, lastFolder: undefined }]);
    if (summary(before) !== summary(this.folders)) this.announce();
  }

  /** Any answer may be different now. */
  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  announce(): void {
    for (const listener of this.listeners) listener();
  }

  readonly ask: Asker['ask'] = async (question, params, signal) => {
    await this.documents.sync();
    return this.service.ask(question, params, signal);
  };

  /** Makes the handler of a request about a document. A refusal is no reason to trouble the user here, so it gives nothing. */
  about<Given extends { readonly textDocument: lsp.TextDocumentIdentifier }, Result>(
    answer: (request: FileRequest, params: Given) => Promise<Result>,
  ): (params: Given, token: lsp.CancellationToken) => Promise<Result | undefined> {
    return async (params, token) => {
      const file = pathOf(params.textDocument.uri);
      if (!file) return undefined;
      const request = { workspace: this, at: { file, launchFolder: this.folders.for(file) }, signal: signalOf(token) };
      return answer(request, params).catch((error: unknown) => (isAbort(error) ? undefined : ignoreRefusal(error)));
    };
  }

  /** The URI under which the client knows a file that the service names. */
  uriFor(path: string): string {
    return uriOf(this.folders.editorPath(path));
  }

  async settingsFor(file: string): Promise<Settings> {
    if (!this.capabilities.workspace?.configuration) return {};
    const item = { scopeUri: uriOf(file), section: 'memoryStack' };
    return ((await this.connection.workspace.getConfiguration(item)) as Settings | null) ?? {};
  }

  refreshLenses(): void {
    if (this.capabilities.workspace?.codeLens?.refreshSupport)
      this.inBackground(this.connection.sendRequest('workspace/codeLens/refresh'));
  }

  inBackground(work: Promise<unknown>): void {
    work.catch((error: Error) => {
      if (!isAbort(error)) this.connection.console.error(error.stack ?? error.message);
    });
  }
}
