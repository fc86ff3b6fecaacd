import * as vscode from 'vscode';
import type { ClaudeLaunch } from '../../assistants/claude-code/launch';
import { Debouncer } from '../../base/debouncer';
import { count } from '../../base/display';
import { Pacer } from '../../base/pacer';
import { type Project, type ProjectFolder, scanProject } from '../../workspace/scan';
import { underRealFolder } from '../../workspace/site';
import type { Session } from './session';

const PROGRESS_AFTER_MILLISECONDS = 400;
const FILE_EVENTS_QUIET_MILLISECONDS = 500;

/** One launch folder's list of files: made when first needed, and made again when files come and go. */
export class ProjectScan implements vscode.Disposable {
  project: Project | undefined;
  /** A scan that the user cancelled is not started again until they ask. */
  cancelled = false;
  private running: { readonly done: Promise<Project | undefined>; readonly controller: AbortController } | undefined;
  private folders = new Map<string, ProjectFolder>();
  private watcher: vscode.Disposable | undefined;
  private readonly rescanning = new Debouncer(
    () => this.session.inBackground(this.rescan()),
    FILE_EVENTS_QUIET_MILLISECONDS,
    10_000,
  );

  constructor(
    private readonly session: Session,
    private readonly launchFolder: string,
    private readonly onChange: () => void,
  ) {}

  /** Undefined if it was cancelled. */
  async get(askedFor: boolean): Promise<Project | undefined> {
    if (this.project || (this.cancelled && !askedFor)) return this.project;
    return this.running?.done ?? this.start(askedFor);
  }

  async rescan(askedFor = false): Promise<Project | undefined> {
    await this.running?.done;
    return this.running?.done ?? this.start(askedFor);
  }

  cancel(): void {
    this.running?.controller.abort();
  }

  dispose(): void {
    this.cancel();
    this.rescanning.dispose();
    this.watcher?.dispose();
  }

  private start(askedFor: boolean): Promise<Project | undefined> {
    const controller = new AbortController();
    let report: ((files: number) => void) | undefined;
    const done = this.scan(controller.signal, (files) => report?.(files)).finally(() => {
      clearTimeout(timer);
      this.running = undefined;
      void vscode.commands.executeCommand('setContext', 'memoryStack.scanning', false);
      this.onChange();
    });
    const timer = setTimeout(() => {
      const location = askedFor ? vscode.ProgressLocation.Notification : vscode.ProgressLocation.Window;
      void vscode.commands.executeCommand('setContext', 'memoryStack.scanning', true);
      void vscode.window.withProgress(
        { location, title: 'Memory Stack: scanning', cancellable: true },
        (progress, token) => {
          let shown = 0;
          report = (files) =>
            void (files - shown > 2000 && progress.report({ message: count((shown = files), 'file') }));
          token.onCancellationRequested(() => controller.abort());
          return done;
        },
      );
    }, PROGRESS_AFTER_MILLISECONDS);
    this.running = { done, controller };
    return done;
  }

  private async scan(signal: AbortSignal, report: (files: number) => void): Promise<Project | undefined> {
    const launch = await this.session.engine.launch(this.launchFolder);
    this.watcher ??= this.watch(launch);
    try {
      this.project = await scanProject(launch, new Pacer(signal), report);
      this.folders = new Map(this.project.folders.map((folder) => [folder.path, folder]));
    } catch (error) {
      if (!signal.aborted) throw error;
    }
    this.cancelled = signal.aborted;
    return this.project;
  }

  private watch(launch: ClaudeLaunch): vscode.Disposable {
    const { paths } = launch.disk;
    // A plain glob shares the workspace's own watcher; a folder outside the workspace needs one of its own.
    const inWorkspace = this.session.workspaceFolders.some((folder) => paths.contains(folder, this.launchFolder));
    const watcher = vscode.workspace.createFileSystemWatcher(
      inWorkspace ? '**/*' : new vscode.RelativePattern(vscode.Uri.file(this.launchFolder), '**/*'),
    );
    const onEvent =
      (matters: (isListed: boolean, name: string) => boolean) =>
      (uri: vscode.Uri): void => {
        const path = underRealFolder(launch, paths.resolve(uri.fsPath));
        const [folder, name] = [this.folders.get(paths.parent(path)), paths.name(path)];
        const isNewGround = !!this.running && paths.contains(launch.folder, path);
        if (folder) this.session.live.noteActivity();
        if (
          name !== '.git' &&
          !this.cancelled &&
          (folder ? matters(folder.files.includes(name), name) : isNewGround && !this.project)
        )
          this.rescanning.schedule();
      };
    watcher.onDidCreate(onEvent((isListed, name) => !isListed || name === '.gitignore'));
    watcher.onDidDelete(onEvent(() => true));
    watcher.onDidChange(onEvent((_isListed, name) => name === '.gitignore'));
    return watcher;
  }
}
