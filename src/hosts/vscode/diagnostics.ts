import * as vscode from 'vscode';
import type { ClaudeLaunch } from '../../assistants/claude-code/launch';
import { groupBy, uniqueBy } from '../../base/collections';
import { Debouncer } from '../../base/debouncer';
import { printable } from '../../base/display';
import { Pacer } from '../../base/pacer';
import type { Finding } from '../../model/finding';
import type { Plan } from '../../model/plan';
import type { Projects } from './projects';
import { toPosition } from './ranges';
import type { Session } from './session';

const SOURCE = 'Memory Stack';
const QUIET_MILLISECONDS = 150;
const SEVERITIES = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  information: vscode.DiagnosticSeverity.Information,
  hint: vscode.DiagnosticSeverity.Hint,
};

interface Shown {
  readonly finding: Finding;
  readonly uri: vscode.Uri;
  readonly realPath: string;
  readonly diagnostic: vscode.Diagnostic;
}

function toDiagnostic({ start, end, message, severity, code }: Finding): vscode.Diagnostic {
  const diagnostic = new vscode.Diagnostic(
    new vscode.Range(toPosition(start), toPosition(end)),
    printable(message),
    SEVERITIES[severity],
  );
  return Object.assign(diagnostic, { source: SOURCE, code });
}

/** Publishes findings and offers their fixes. Until a memory file is opened or the user asks, it checks without scanning. */
export class Diagnostics implements vscode.Disposable, vscode.CodeActionProvider {
  private readonly collection = vscode.languages.createDiagnosticCollection('memoryStack');
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private shown: readonly Shown[] = [];
  private running: AbortController | undefined;
  private latest: Promise<void> = Promise.resolve();
  private readonly waiting = new Debouncer(() => this.session.inBackground(this.check()), QUIET_MILLISECONDS, 1000);
  private readonly subscriptions: vscode.Disposable[];

  constructor(
    private readonly session: Session,
    private readonly projects: Projects,
  ) {
    this.subscriptions = [
      this.collection,
      this.changed,
      this.waiting,
      session.onDidChange(() => this.waiting.schedule()),
      projects.onDidChange(() => this.waiting.schedule()),
      vscode.window.onDidChangeActiveTextEditor((editor) => session.inBackground(this.notice(editor))),
      vscode.languages.registerCodeActionsProvider({ scheme: 'file' }, this, {
        providedCodeActionKinds: [vscode.CodeActionKind.QuickFix],
      }),
    ];
    this.waiting.schedule();
    session.inBackground(this.notice(vscode.window.activeTextEditor));
  }

  get findings(): Finding[] {
    return this.shown.map(({ finding }) => finding);
  }

  /** Resolves once the newest check has been published. */
  async check(): Promise<void> {
    this.running?.abort();
    const { signal } = (this.running = new AbortController());
    this.latest = this.publish(signal).catch((error) => {
      if (!signal.aborted) throw error;
    });
    for (let awaited; awaited !== this.latest;) await (awaited = this.latest);
  }

  async provideCodeActions(
    { uri }: vscode.TextDocument,
    range: vscode.Range,
    { diagnostics }: vscode.CodeActionContext,
  ): Promise<vscode.CodeAction[]> {
    if (!vscode.workspace.isTrusted || !diagnostics.some(({ source }) => source === SOURCE)) return [];
    const actions: vscode.CodeAction[] = [];
    for (const { finding, diagnostic } of this.shown.filter(
      (it) => it.uri.fsPath === uri.fsPath && it.diagnostic.range.intersection(range),
    )) {
      // A fix that cannot be planned is not offered.
      const plans = await Promise.resolve(finding.fixes?.() ?? []).catch((): Plan[] => []);
      actions.push(
        ...plans.map((plan): vscode.CodeAction => ({
          title: printable(plan.title),
          kind: vscode.CodeActionKind.QuickFix,
          diagnostics: [diagnostic],
          isPreferred: plans.length === 1,
          command: { title: plan.title, command: 'memoryStack.applyFix', arguments: [plan] },
        })),
      );
    }
    return uniqueBy(actions, ({ title }) => title);
  }

  dispose(): void {
    this.running?.abort();
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private async notice(editor: vscode.TextEditor | undefined): Promise<void> {
    if (editor?.document.uri.scheme !== 'file') return;
    const path = this.session.paths.resolve(editor.document.uri.fsPath);
    const launch = await this.session.launch(path);
    await this.projects.visit(launch, path);
    if (!this.session.workspaceFolders.length) return this.waiting.schedule();
    const realPath = await launch.disk.realPathOf(path);
    if (this.shown.some((it) => it.realPath === realPath && it.uri.fsPath !== editor.document.uri.fsPath))
      this.waiting.schedule();
    if (/\.mdc?$/i.test(path) && (await this.projects.instructionIn(editor.document)))
      await this.projects.scanOf(launch).get(false);
  }

  /** The launches that are checked. */
  launches(): Promise<ClaudeLaunch[]> {
    const { session } = this;
    const folders =
      session.chosenFolder || !session.workspaceFolders.length
        ? [session.launchFolderFor() ?? []].flat()
        : session.workspaceFolders;
    return Promise.all(folders.map((folder) => session.engine.launch(folder)));
  }

  private async publish(signal: AbortSignal): Promise<void> {
    const { runChecks } = await import('../../analysis/findings/run-checks');
    const { disk } = this.session.engine;
    // A linked file has several names, and its findings go by the one that is on screen.
    const onScreen = new Map<string, vscode.Uri>();
    for (const {
      document: { uri },
    } of vscode.window.visibleTextEditors) {
      if (uri.scheme === 'file') onScreen.set(await disk.realPathOf(disk.paths.resolve(uri.fsPath)), uri);
    }
    const shown: Shown[] = [];
    for (const launch of await this.launches()) {
      for (const finding of await runChecks(await this.projects.inventory(launch), new Pacer(signal), {
        project: this.projects.scanOf(launch).project,
      })) {
        const { realPath } = await disk.locate(finding.path);
        shown.push({
          finding,
          realPath,
          uri: onScreen.get(realPath) ?? this.session.uriOf(launch, finding.path),
          diagnostic: toDiagnostic(finding),
        });
      }
    }
    signal.throwIfAborted();
    // The user's own files are checked once for each workspace folder.
    this.shown = uniqueBy(
      shown,
      ({ uri, finding: { start, code } }) => `${uri.fsPath} ${start.line} ${start.column} ${code}`,
    );
    this.updateCollection();
    this.session.watchWhatIsKnown();
    this.changed.fire();
  }

  /** Only files whose findings differ: setting them again would cancel a quick fix menu that is just opening. */
  private updateCollection(): void {
    const files = groupBy(this.shown, ({ uri }) => uri.fsPath);
    for (const [uri] of [...this.collection]) if (!files.has(uri.fsPath)) this.collection.delete(uri);
    for (const [path, group] of files) {
      const [uri, diagnostics] = [vscode.Uri.file(path), group.map(({ diagnostic }) => diagnostic)];
      if (JSON.stringify(this.collection.get(uri)) !== JSON.stringify(diagnostics))
        this.collection.set(uri, diagnostics);
    }
  }
}
