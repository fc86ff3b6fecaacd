import * as vscode from 'vscode';
import type { Disk } from '../engine/load/disk';
import { Queue } from '../engine/model/queue';
import { Settler } from '../node/settler';
import type { Session } from './session';

const TYPING_PAUSE_MILLISECONDS = 80;

/** Gives the engine the text of unsaved editors. */
export class Buffers implements vscode.Disposable {
  /** The document version that the engine has, by path. */
  private given = new Map<string, number>();
  private disk: Disk | undefined;
  private readonly queue = new Queue();
  private readonly typing = new Settler(() => this.session.inBackground(this.sync()), TYPING_PAUSE_MILLISECONDS, 400);
  private readonly subscriptions: vscode.Disposable[];

  constructor(private readonly session: Session) {
    const poke = ({ uri }: vscode.TextDocument): unknown => uri.scheme === 'file' && this.typing.poke();
    this.subscriptions = [
      this.typing,
      vscode.workspace.onDidChangeTextDocument(({ document }) => poke(document)),
      vscode.workspace.onDidSaveTextDocument(poke),
      vscode.workspace.onDidCloseTextDocument(poke),
      session.onDidChange(() => this.disk !== session.engine.disk && this.typing.poke()),
    ];
    this.typing.poke();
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
    const dirty = new Map(vscode.workspace.textDocuments.filter(({ uri, isDirty }) => isDirty && uri.scheme === 'file').map((it) => [disk.paths.resolve(it.uri.fsPath), it]));
    let changed = false;
    for (const path of this.given.keys()) {
      if (dirty.has(path)) continue;
      this.given.delete(path);
      // The saved text first, so that the old one never shows in between.
      changed = [await disk.lookAgain([path]), await disk.setBuffer(path, undefined), changed].includes(true);
    }
    for (const [path, document] of dirty) {
      if (this.given.get(path) === document.version) continue;
      this.given.set(path, document.version);
      changed = (await disk.setBuffer(path, document.getText())) || changed;
    }
    if (changed) this.session.announce();
  }
}
