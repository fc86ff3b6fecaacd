import * as vscode from 'vscode';
import { Refusal } from '../../base/refusal';
import type { Viewpoint } from '../../model/stack';
import type { At } from '../../service/context';
import type { StackAnswer, StackParams } from '../../service/stack';
import { LaunchFolders } from '../lsp/launch-folders';
import type { View } from '../lsp/protocol';
import { paths } from '../paths';
import { own } from './lifetime';
import { type Server, ServerDown } from './server';
import { loadView, storeView } from './stored-view';
import { Subject } from './subject';

const workspaceFolders = (): string[] =>
  (vscode.workspace.workspaceFolders ?? [])
    .filter(({ uri }) => uri.scheme === 'file')
    .map(({ uri }) => paths.resolve(uri.fsPath));

/** The question that the user is asking: which file, launched where, seen by whom. */
export class Session {
  readonly subject: Subject;
  folders: LaunchFolders;
  private shownStack: Promise<StackAnswer | undefined> | undefined;
  private announcedFolder: string | undefined;
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly switched = new vscode.EventEmitter<void>();
  /** Any answer may be different now, or the launch folder is. */
  readonly onDidChange = this.changed.event;
  /** The same, or the stack is shown for another file. */
  readonly onDidChangeOrSwitch = this.switched.event;

  constructor(
    readonly server: Server,
    private readonly state: vscode.Memento,
    readonly log: vscode.LogOutputChannel,
  ) {
    this.subject = new Subject(state);
    this.folders = new LaunchFolders(workspaceFolders(), loadView(state, workspaceFolders()));
    own(
      this.subject.onDidChange(() => this.afterSwitch()),
      server.onDidChange(() => this.announce()),
      vscode.workspace.onDidChangeWorkspaceFolders(() => this.setView({})),
    );
    this.setView({});
    this.afterSwitch();
  }

  get view(): View {
    return this.folders.view;
  }

  /** The launch folder of the views. Undefined with nothing open. */
  get launchFolder(): string | undefined {
    return this.folders.for(this.subject.file);
  }

  /** Where Claude Code is taken to start, for a file or for the views. A command cannot go on without one. */
  at(file = this.subject.file): At {
    const launchFolder = this.folders.for(file);
    if (!launchFolder) throw new Refusal('Open a folder or a file first.');
    return { launchFolder };
  }

  /** The same, with the assistant of View As. */
  viewedAt(file = this.subject.file): At {
    return { ...this.at(file), assistant: this.view.assistant };
  }

  stackParams(file: string | undefined): StackParams {
    return { ...this.viewedAt(file), file, viewpoint: this.view.viewpoint, fromEditor: true };
  }

  /** The stack on show, asked for once for all who show it. */
  stack(): Promise<StackAnswer | undefined> {
    this.shownStack ??= this.launchFolder
      ? this.server.ask('stack/get', this.stackParams(this.subject.file))
      : Promise.resolve(undefined);
    return this.shownStack;
  }

  /** For the subject's workspace folder. */
  chooseFolder(folder: string | undefined): void {
    this.setView(this.folders.viewWithChoice(this.subject.file, folder));
    this.announce();
  }

  viewAs(assistant: string | undefined, viewpoint: Viewpoint): void {
    this.setView({ assistant, viewpoint });
    this.announce();
  }

  /** The URI under which the editor knows a file that the service names. */
  uriOf(path: string): vscode.Uri {
    return vscode.Uri.file(this.folders.editorPath(path));
  }

  inBackground(work: PromiseLike<unknown>): void {
    work.then(undefined, (error: Error) => {
      const isExpected = error.name === 'AbortError' || error instanceof ServerDown || error instanceof Refusal;
      if (!isExpected) this.log.error(error);
    });
  }

  private setView(change: View): void {
    this.folders = new LaunchFolders(workspaceFolders(), { ...this.view, ...change });
    this.server.setView(this.view);
    this.inBackground(storeView(this.state, this.view));
  }

  private announce(): void {
    this.announcedFolder = this.launchFolder;
    this.shownStack = undefined;
    this.changed.fire();
    this.switched.fire();
  }

  private afterSwitch(): void {
    const { file } = this.subject;
    const lastFolder = file && this.folders.workspaceFolderOf(file);
    if (lastFolder && lastFolder !== this.view.lastFolder) this.setView({ lastFolder });
    if (this.launchFolder !== this.announcedFolder) return this.announce();
    this.shownStack = undefined;
    this.switched.fire();
  }
}
