import * as vscode from 'vscode';
import type { Stack } from '../../assistants/claude-code/entries';
import type { ClaudeLaunch } from '../../assistants/claude-code/launch';
import { UnknownAgent } from '../../assistants/claude-code/stack';
import { Wording } from '../../assistants/claude-code/wording';
import { Engine } from '../../assistants/engine';
import { valueAt } from '../../base/collections';
import type { Variables } from '../../base/environment';
import type { Paths } from '../../base/paths';
import { Refusal } from '../../base/refusal';
import type { Viewpoint } from '../../model/stack';
import { realEnvironment } from '../../workspace/node/environment';
import { backgroundFileSystem } from '../../workspace/node/file-system';
import { LiveDisk } from '../../workspace/node/live-disk';
import { underRealFolder } from '../../workspace/site';
import { activeFile } from './active-file';

export interface Answer {
  readonly stack: Stack;
  readonly launch: ClaudeLaunch;
  readonly wording: Wording;
}

const CHOSEN_FOLDER = 'launchFolder';

/** The variables that Claude Code's own extension passes on. An untrusted workspace does not get to set them. */
function claudeCodeVariables(): Variables {
  const configuration = vscode.workspace.getConfiguration('claudeCode');
  const list = vscode.workspace.isTrusted
    ? configuration.get('environmentVariables')
    : configuration.inspect('environmentVariables')?.globalValue;
  const pairs = (Array.isArray(list) ? list : []).map((item) => [valueAt(item, 'name'), valueAt(item, 'value')]);
  return Object.fromEntries(
    pairs.filter((pair): pair is [string, string] => pair.every((part) => typeof part === 'string')),
  );
}

export const wordingOf = ({ disk, home, folder }: ClaudeLaunch): Wording => new Wording(disk.paths, home, folder);

/** The window's engine, and the question that the user is asking: which file, launched where, seen by whom. */
export class Session implements vscode.Disposable {
  engine!: Engine;
  live!: LiveDisk;
  file: string | undefined;
  viewpoint: Viewpoint = { kind: 'main' };
  private lastFolder: string | undefined;
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly switched = new vscode.EventEmitter<void>();
  /** Any answer may be different now. */
  readonly onDidChange = this.changed.event;
  /** The same, or another file is active. */
  readonly onDidChangeOrSwitch = this.switched.event;
  private readonly subscriptions: vscode.Disposable[];

  constructor(
    private readonly state: vscode.Memento,
    readonly log: vscode.LogOutputChannel,
  ) {
    this.startEngine();
    this.followActiveTab();
    this.subscriptions = [
      this.changed,
      this.switched,
      vscode.window.tabGroups.onDidChangeTabs(() => this.followActiveTab()),
      vscode.window.tabGroups.onDidChangeTabGroups(() => this.followActiveTab()),
      vscode.window.onDidChangeWindowState(({ focused }) => focused && this.live.refreshNow()),
      vscode.workspace.onDidChangeWorkspaceFolders(() => {
        this.lastFolder = undefined;
        this.announce();
      }),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.restart()),
      vscode.workspace.onDidChangeConfiguration(
        (event) => event.affectsConfiguration('claudeCode.environmentVariables') && this.restart(),
      ),
    ];
  }

  get paths(): Paths {
    return this.engine.disk.paths;
  }

  get chosenFolder(): string | undefined {
    return this.state.get<string>(CHOSEN_FOLDER);
  }

  get workspaceFolders(): string[] {
    return (vscode.workspace.workspaceFolders ?? [])
      .filter(({ uri }) => uri.scheme === 'file')
      .map(({ uri }) => this.paths.resolve(uri.fsPath));
  }

  /** A file in no workspace folder is shown against the launch folder last in use, and said to be outside it. */
  launchFolderFor(file = this.file): string | undefined {
    const folders = this.workspaceFolders;
    return (
      this.chosenFolder ?? this.holderOf(file) ?? this.lastFolder ?? folders[0] ?? (file && this.paths.parent(file))
    );
  }

  async chooseFolder(folder: string | undefined): Promise<void> {
    await this.state.update(CHOSEN_FOLDER, folder);
    this.announce();
  }

  viewAs(viewpoint: Viewpoint): void {
    this.viewpoint = viewpoint;
    this.announce();
  }

  /** For commands, which cannot go on without one. */
  launch(file = this.file): Promise<ClaudeLaunch> {
    const folder = this.launchFolderFor(file);
    if (!folder) throw new Refusal('Open a folder or a file first.');
    return this.engine.launch(folder);
  }

  async answer(
    file: string | undefined,
    launchFolder = this.launchFolderFor(file),
    engine = this.engine,
  ): Promise<Answer | undefined> {
    if (!launchFolder) return undefined;
    const launch = await engine.launch(launchFolder);
    // Claude names files under the real path of its launch folder, whatever link the editor came by.
    const question = { launchFolder, file: file && underRealFolder(launch, this.paths.resolve(file)) };
    const stack = await engine.stack({ ...question, viewpoint: this.viewpoint }).catch((error) => {
      if (error instanceof UnknownAgent) return engine.stack(question);
      throw error;
    });
    this.watchWhatIsKnown();
    return { stack, launch, wording: wordingOf(launch) };
  }

  /** The URI under which the editor knows a file that the engine names. */
  uriOf({ folder, givenFolder }: ClaudeLaunch, path: string): vscode.Uri {
    const { paths } = this;
    return vscode.Uri.file(
      folder !== givenFolder && paths.contains(folder, path)
        ? paths.resolve(givenFolder, paths.relative(folder, path))
        : path,
    );
  }

  watchWhatIsKnown(): void {
    this.inBackground(this.live.watchWhatIsKnown());
  }

  inBackground(work: PromiseLike<unknown>): void {
    work.then(undefined, (error: Error) => error.name === 'AbortError' || this.log.error(error));
  }

  announce(): void {
    this.changed.fire();
    this.switched.fire();
  }

  dispose(): void {
    this.live.dispose();
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private holderOf(file: string | undefined): string | undefined {
    return (
      file &&
      this.workspaceFolders.filter((folder) => this.paths.contains(folder, file)).sort((a, b) => b.length - a.length)[0]
    );
  }

  private startEngine(): void {
    this.engine = new Engine(backgroundFileSystem(), realEnvironment(claudeCodeVariables()));
    this.live = new LiveDisk(this.engine.disk, () => this.announce());
  }

  private restart(): void {
    this.live.dispose();
    this.startEngine();
    this.announce();
  }

  private followActiveTab(): void {
    const found = activeFile(this.file);
    const file = found && this.paths.resolve(found);
    if (file === this.file) return;
    this.file = file;
    this.lastFolder = this.holderOf(file) ?? this.lastFolder;
    this.switched.fire();
  }
}
