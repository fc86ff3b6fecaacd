import * as vscode from 'vscode';
import { Debouncer } from '../../base/debouncer';
import { Queue } from '../../base/queue';
import type { Disk } from '../../workspace/disk';
import type { Session } from './session';

const TYPING_PAUSE_MILLISECONDS = 80;

/** Gives the engine the text of unsaved editors. */
export class Buffers implements vscode.Disposable {
  /** The document version that the engine has, by path. */
  private given = new Map<string, number>();
  private disk: Disk | undefined;
  private readonly queue = new Queue();
  private readonly typing = new Debouncer(() => this.session.inBackground(this.sync()), TYPING_PAUSE_MILLISECONDS, 400);
  private readonly subscriptions: vscode.Disposable[];

  constructor(private readonly session: Session) {
    const schedule = ({ uri }: vscode.TextDocument): unknown => uri.scheme === 'file' && this.typing.schedule();
    this.subscriptions = [
      this.typing,
      vscode.workspace.onDidChangeTextDocument(({ document }) => schedule(document)),
      vscode.workspace.onDidSaveTextDocument(schedule),
      vscode.workspace.onDidCloseTextDocument(schedule),
      session.onDidChange(() => this.disk !== session.engine.disk && this.typing.schedule()),
    ];
    this.typing.schedule();
  }

  /** Resolves once the engine has what the editors hold now. */
  sync(): Promise<void> {
    return this.queue.run(() => this.give());
  }

  dispose(): void {
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private async give(): Promise<void> {
    const { disk } = this.session.engine;
    if (this.disk !== disk) [this.disk, this.given] = [disk, new Map<string, number>()];
    const dirty = new Map(
      vscode.workspace.textDocuments
        .filter(({ uri, isDirty }) => isDirty && uri.scheme === 'file')
        .map((it) => [disk.paths.resolve(it.uri.fsPath), it]),
    );
    let changed = false;
    for (const path of this.given.keys()) {
      if (dirty.has(path)) continue;
      this.given.delete(path);
      // The saved text first, so that the old one never shows in between.
      changed = [await disk.refresh([path]), await disk.setBuffer(path, undefined), changed].includes(true);
    }
    for (const [path, document] of dirty) {
      if (this.given.get(path) === document.version) continue;
      this.given.set(path, document.version);
      changed = (await disk.setBuffer(path, document.getText())) || changed;
    }
    if (changed) this.session.announce();
  }
}
