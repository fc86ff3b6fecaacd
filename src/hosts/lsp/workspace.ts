import { type CancellationToken, type Connection, type InitializeParams } from 'vscode-languageserver';
import { Refusal } from '../../base/refusal';
import { LiveService } from '../../service/live-service';
import type { Answer, Params, Question } from '../../service/service';
import { pathOf, signalOf } from './convert';
import { viewIn } from './custom-params';
import { Documents } from './documents';
import { LaunchFolders } from './launch-folders';
import { scanProgress, workProgress } from './progress';
import { type ExtensionOptions, METHODS, type View } from './protocol';

export interface Settings {
  readonly codeLens?: 'always' | 'specific' | 'off';
  readonly hover?: boolean;
}

const isAbort = (error: unknown): boolean => (error as Error).name === 'AbortError';

/** What the server knows of its client, and the service that answers for it. */
export class Workspace {
  readonly documents: Documents;
  folders = new LaunchFolders([], {});
  private started: { readonly service: LiveService; readonly client: InitializeParams } | undefined;
  private readonly listeners: (() => void)[] = [];

  constructor(readonly connection: Connection) {
    this.documents = new Documents(connection, () => this.service);
    connection.onNotification(METHODS.view, (params: unknown) =>
      this.setFolders(this.folders.workspaceFolders, viewIn(params)),
    );
  }

  get service(): LiveService {
    return this.session.service;
  }

  get capabilities(): InitializeParams['capabilities'] {
    return this.session.client.capabilities;
  }

  /** Undefined for any client but the VS Code extension. */
  get extension(): ExtensionOptions | undefined {
    return extensionOptionsOf(this.session.client);
  }

  start(client: InitializeParams): void {
    const { assistantSettings, editor, trusted } = extensionOptionsOf(client) ?? {};
    const service = new LiveService({
      assistantSettings,
      editor,
      trusted,
      onChange: () => this.announce(),
      onScan: scanProgress(this),
      withProgress: workProgress(this),
    });
    this.started = { service, client };
    const uris = client.workspaceFolders?.map(({ uri }) => uri) ?? [client.rootUri ?? ''];
    this.folders = new LaunchFolders(
      uris.flatMap((uri) => pathOf(uri) ?? []),
      {},
    );
    service.setWorkspaceFolders(this.folders.workspaceFolders);
  }

  setFolders(workspaceFolders: readonly string[], view: View): void {
    const before = this.folders;
    this.folders = new LaunchFolders(workspaceFolders, view);
    this.started?.service.setWorkspaceFolders(workspaceFolders);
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

  async ask<Asked extends Question>(
    question: Asked,
    params: Params<Asked>,
    signal?: AbortSignal,
  ): Promise<Answer<Asked>> {
    await this.documents.sync();
    return this.service.ask(question, params, signal);
  }

  /** Answers a request about a document. A refusal is no reason to trouble the user here, so it gives nothing. */
  async about<Result>(
    uri: string,
    token: CancellationToken,
    answer: (at: { file: string; launchFolder: string }, signal: AbortSignal) => Promise<Result>,
  ): Promise<Result | undefined> {
    const file = pathOf(uri);
    if (!file) return undefined;
    try {
      return await answer({ file, launchFolder: this.folders.for(file) }, signalOf(token));
    } catch (error) {
      if (error instanceof Refusal || isAbort(error)) return undefined;
      throw error;
    }
  }

  async settingsFor(scopeUri: string): Promise<Settings> {
    if (!this.capabilities.workspace?.configuration) return {};
    return (
      ((await this.connection.workspace.getConfiguration({ scopeUri, section: 'memoryStack' })) as Settings | null) ??
      {}
    );
  }

  inBackground(work: Promise<unknown>): void {
    work.catch((error: Error) => {
      if (!isAbort(error)) this.connection.console.error(error.stack ?? error.message);
    });
  }

  private get session(): NonNullable<Workspace['started']> {
    if (!this.started) throw new Error('The server has not been initialised.');
    return this.started;
  }
}

const extensionOptionsOf = ({ initializationOptions }: InitializeParams): ExtensionOptions | undefined =>
  (initializationOptions as { extension?: ExtensionOptions } | null | undefined)?.extension;
