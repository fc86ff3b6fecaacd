import * as vscode from 'vscode';
import * as lsp from 'vscode-languageclient/node';
import { assistantExtensions, assistantSettings, editorSettings } from '../../../package.json';
import { Refusal } from '../../base/refusal';
import type { Asker } from '../../service/service';
import { type AskResult, type ExtensionOptions, METHODS, REFUSED, SOURCE, type View, VISIT } from '../lsp/protocol';
import { own } from './lifetime';
import { setContext } from './opening';

export type ServerState = 'starting' | 'running' | 'restarting' | 'stopped';

/** The server is not there to answer. */
export class ServerDown extends Error {}

/** A server that dies this often within that time is left stopped, until the user restarts it. */
const MOST_DEATHS = 5;
const DEATHS_COUNT_FOR_MILLISECONDS = 3 * 60_000;

function readSettings(): Omit<ExtensionOptions, 'trusted'> {
  const configuration = vscode.workspace.getConfiguration();
  // The assistants' extensions take these settings from the user alone, never from a workspace.
  const usersOwn = assistantSettings.map((key) => [key, configuration.inspect(key)?.globalValue] as const);
  const settings = Object.fromEntries(editorSettings.map((key) => [key, configuration.get(key)]));
  const extensions = assistantExtensions.filter((id) => vscode.extensions.getExtension(id));
  return { assistantSettings: Object.fromEntries(usersOwn), editor: { settings, extensions } };
}

const CARRY_ON = { action: lsp.ErrorAction.Continue, handled: true };

/** Its troubles go to the log and the views, never to a notification that the user did not cause. */
class QuietClient extends lsp.LanguageClient {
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
  private readonly client: lsp.LanguageClient;
  private deaths: number[] = [];
  private view: View = {};
  /** As text, to tell when they change. */
  private settings = JSON.stringify(readSettings());
  private reportedUnsaved: string | undefined;

  constructor(extensionUri: vscode.Uri, log: vscode.LogOutputChannel) {
    const module = vscode.Uri.joinPath(extensionUri, 'dist', 'cli.js').fsPath;
    // Windows cannot rename a process's working folder, so it is not the workspace.
    const options = { cwd: extensionUri.fsPath };
    const serverOptions = { module, args: ['lsp'], transport: lsp.TransportKind.ipc, options };
    this.client = new QuietClient('memoryStack', SOURCE, serverOptions, {
      documentSelector: [{ scheme: 'file' }],
      initializationOptions: () => ({ extension: { ...readSettings(), trusted: vscode.workspace.isTrusted } }),
      synchronize: { configurationSection: 'memoryStack' },
      markdown: { isTrusted: { enabledCommands: [VISIT] } },
      outputChannel: log,
      revealOutputChannelOn: lsp.RevealOutputChannelOn.Never,
      errorHandler: { error: () => CARRY_ON, closed: () => this.afterDeath() },
    });
    own(
      { dispose: () => this.client.dispose().catch(() => undefined) },
      this.client.onDidChangeState(({ newState }) => newState === lsp.State.Running && this.afterStart()),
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

  readonly ask: Asker['ask'] = async (question, params, signal) =>
    (await this.request<AskResult>(METHODS.ask, { question, params }, signal)).answer as never;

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
    this.settings = JSON.stringify(readSettings());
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
    if (error instanceof lsp.ResponseError && error.code === REFUSED) return new Refusal(error.message);
    const wasAnswered = error instanceof lsp.ResponseError && error.code === lsp.ErrorCodes.InternalError;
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

  private afterDeath(): lsp.CloseHandlerResult {
    const now = Date.now();
    this.deaths = [...this.deaths.filter((time) => now - time < DEATHS_COUNT_FOR_MILLISECONDS), now];
    const givesUp = this.deaths.length >= MOST_DEATHS;
    setContext('scanning', false);
    this.setState(givesUp ? 'stopped' : 'restarting');
    return { action: givesUp ? lsp.CloseAction.DoNotRestart : lsp.CloseAction.Restart, handled: true };
  }

  private setState(state: ServerState): void {
    this.state = state;
    this.changed.fire();
  }
}
