import * as vscode from 'vscode';
import {
  CloseAction,
  type CloseHandlerResult,
  ErrorAction,
  ErrorCodes,
  LanguageClient,
  ResponseError,
  RevealOutputChannelOn,
  State,
  TransportKind,
} from 'vscode-languageclient/node';
import { assistantExtensions, assistantSettings, editorSettings } from '../../../package.json';
import type { Editor } from '../../base/environment';
import { Refusal } from '../../base/refusal';
import type { Answer, Asker, Params, Question } from '../../service/service';
import { type AskResult, type ExtensionOptions, METHODS, REFUSED, SOURCE, type View, VISIT } from '../lsp/protocol';
import { own } from './lifetime';
import { setContext } from './opening';

export type ServerState = 'starting' | 'running' | 'restarting' | 'stopped';

/** The server is not there to answer. */
export class ServerDown extends Error {}

/** A server that dies this often within that time is left stopped, until the user restarts it. */
const MOST_DEATHS = 5;
const DEATHS_COUNT_FOR_MILLISECONDS = 3 * 60_000;

/** The assistants' extensions take these settings from the user alone, never from a workspace. */
const readAssistantSettings = (): Record<string, unknown> =>
  Object.fromEntries(
    assistantSettings.map((key) => [key, vscode.workspace.getConfiguration().inspect(key)?.globalValue]),
  );

const readEditor = (): Editor => ({
  settings: Object.fromEntries(editorSettings.map((key) => [key, vscode.workspace.getConfiguration().get(key)])),
  extensions: assistantExtensions.filter((id) => vscode.extensions.getExtension(id)),
});

/** As text, to tell when it changes. */
const readSettings = (): string => JSON.stringify([readAssistantSettings(), readEditor()]);

const extensionOptions = (): ExtensionOptions => ({
  assistantSettings: readAssistantSettings(),
  editor: readEditor(),
  trusted: vscode.workspace.isTrusted,
});

/** Its troubles go to the log and the views, never to a notification that the user did not cause. */
class QuietClient extends LanguageClient {
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}

/** The language server's process. It restarts when it dies, and questions wait for it. */
export class Server implements Asker {
  state: ServerState = 'starting';
  private readonly changed = new vscode.EventEmitter<void>();
  /** Any answer may be different now, or the state is. */
  readonly onDidChange = this.changed.event;
  private readonly client: LanguageClient;
  private deaths: number[] = [];
  private view: View = {};
  private settings = readSettings();
  private reportedUnsaved: string | undefined;

  constructor(extensionUri: vscode.Uri, log: vscode.LogOutputChannel) {
    const module = vscode.Uri.joinPath(extensionUri, 'dist', 'cli.js').fsPath;
    // Windows cannot rename a process's working folder, so it is not the workspace.
    const options = { cwd: extensionUri.fsPath };
    const serverOptions = { module, args: ['lsp'], transport: TransportKind.ipc, options };
    this.client = new QuietClient('memoryStack', SOURCE, serverOptions, {
      documentSelector: [{ scheme: 'file' }],
      initializationOptions: () => ({ extension: extensionOptions() }),
      synchronize: { configurationSection: 'memoryStack' },
      markdown: { isTrusted: { enabledCommands: [VISIT] } },
      outputChannel: log,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      errorHandler: { error: () => ({ action: ErrorAction.Continue, handled: true }), closed: () => this.afterDeath() },
    });
    own(
      { dispose: () => this.client.dispose().catch(() => undefined) },
      this.client.onDidChangeState(({ newState }) => newState === State.Running && this.afterStart()),
      this.client.onNotification(METHODS.changed, () => this.changed.fire()),
      this.client.onNotification(METHODS.scanning, ({ isScanning }) => setContext('scanning', isScanning)),
      vscode.workspace.onDidOpenTextDocument(() => this.reportUnsaved()),
      vscode.workspace.onDidChangeTextDocument(() => this.reportUnsaved()),
      vscode.workspace.onDidSaveTextDocument(() => this.reportUnsaved()),
      vscode.workspace.onDidCloseTextDocument(() => this.reportUnsaved()),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.restart()),
      // The event does not name a user's setting that a workspace overrides.
      vscode.workspace.onDidChangeConfiguration(() => this.restartIfSettingsChanged()),
      vscode.extensions.onDidChange(() => this.restartIfSettingsChanged()),
      vscode.window.onDidChangeWindowState(({ focused }) => focused && this.refresh().catch(() => undefined)),
    );
    this.client.start().catch(() => this.setState('stopped'));
  }

  async ask<Asked extends Question>(
    question: Asked,
    params: Params<Asked>,
    signal?: AbortSignal,
  ): Promise<Answer<Asked>> {
    const { answer } = await this.request<AskResult>(METHODS.ask, { question, params }, signal);
    return answer as Answer<Asked>;
  }

  /** Has the server look at the disk now, without waiting for a watcher. */
  refresh(written: readonly string[] = []): Promise<void> {
    return this.request(METHODS.refresh, { written });
  }

  /** Gives the count of findings, once they are published. */
  check(): Promise<number> {
    return this.request(METHODS.check, {});
  }

  setView(view: View): void {
    this.view = view;
    this.notify(METHODS.view, view);
  }

  async restart(): Promise<void> {
    this.deaths = [];
    await this.settled();
    this.setState('starting');
    await this.client.restart().catch(() => this.setState('stopped'));
  }

  private async restartIfSettingsChanged(): Promise<void> {
    const before = this.settings;
    this.settings = readSettings();
    if (before !== this.settings) await this.restart();
  }

  private async settled(): Promise<void> {
    while (this.state === 'starting' || this.state === 'restarting') {
      await new Promise<void>((resolve) => {
        const listening = this.onDidChange(() => resolve(void listening.dispose()));
      });
    }
  }

  private async request<Result>(method: string, params: object, signal?: AbortSignal): Promise<Result> {
    await this.settled();
    if (this.state === 'stopped') throw new ServerDown('The server of Memory Stack is not running.');
    this.reportUnsaved();
    const cancelling = new vscode.CancellationTokenSource();
    signal?.throwIfAborted();
    signal?.addEventListener('abort', () => cancelling.cancel(), { once: true });
    try {
      return await this.client.sendRequest<Result>(method, params, cancelling.token);
    } catch (error) {
      signal?.throwIfAborted();
      throw this.translated(error);
    }
  }

  private translated(error: unknown): unknown {
    if (error instanceof ResponseError && error.code === REFUSED) return new Refusal(error.message);
    const wasAnswered = error instanceof ResponseError && error.code === ErrorCodes.InternalError;
    return wasAnswered ? error : new ServerDown('The server of Memory Stack stopped before it answered. Try again.');
  }

  private notify(method: string, params: object): void {
    if (this.state === 'running') this.client.sendNotification(method, params).catch(() => undefined);
  }

  /** The protocol does not say which documents are unsaved, and an open one may be older than its file. */
  private reportUnsaved(): void {
    const uris = vscode.workspace.textDocuments
      .filter(({ uri, isDirty }) => isDirty && uri.scheme === 'file')
      .map(({ uri }) => uri.toString());
    if (this.reportedUnsaved === uris.join()) return;
    this.reportedUnsaved = uris.join();
    this.notify(METHODS.unsaved, { uris });
  }

  private afterStart(): void {
    // The client says that it runs before it has sent the open documents.
    void this.client.start().then(
      () => {
        this.state = 'running';
        this.reportedUnsaved = undefined;
        this.setView(this.view);
        this.reportUnsaved();
        this.changed.fire();
      },
      () => undefined,
    );
  }

  private afterDeath(): CloseHandlerResult {
    const now = Date.now();
    this.deaths = [...this.deaths.filter((time) => now - time < DEATHS_COUNT_FOR_MILLISECONDS), now];
    const givesUp = this.deaths.length >= MOST_DEATHS;
    setContext('scanning', false);
    this.setState(givesUp ? 'stopped' : 'restarting');
    return { action: givesUp ? CloseAction.DoNotRestart : CloseAction.Restart, handled: true };
  }

  private setState(state: ServerState): void {
    this.state = state;
    this.changed.fire();
  }
}
