import * as vscode from 'vscode';
import { type ContextLine, effectiveContext } from '../../analysis/effective-context';
import type { ClaudeLaunch } from '../../assistants/claude-code/launch';
import type { Engine } from '../../assistants/engine';
import { getOrMake } from '../../base/collections';
import { Refusal } from '../../base/refusal';
import { backgroundFileSystem } from '../../workspace/node/file-system';
import { linkTo } from './ranges';
import { type Session, wordingOf } from './session';

/** One side of a comparison. */
export interface ContextQuestion {
  readonly file?: string;
  readonly launchFolder: string;
  /** Paths are shown from here, so that both sides name a file alike. */
  readonly namedFrom: string;
  readonly revision?: string;
}

const SCHEME = 'memory-stack';

/** The read-only, live documents that hold what Claude gets. Plain text, so that nothing in them is a link but ours. */
export class ContextDocuments
  implements vscode.Disposable, vscode.TextDocumentContentProvider, vscode.DocumentLinkProvider
{
  /** Follows the active file. */
  readonly activeUri = vscode.Uri.from({ scheme: SCHEME, path: '/Effective Context' });
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;
  private readonly pastEngines = new Map<string, Promise<Engine>>();
  private readonly subscriptions: vscode.Disposable[];

  constructor(private readonly session: Session) {
    this.subscriptions = [
      this.changed,
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, this),
      vscode.languages.registerDocumentLinkProvider({ scheme: SCHEME }, this),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => this.pastEngines.delete(uri.query)),
      session.onDidChangeOrSwitch(() => {
        for (const { uri } of vscode.workspace.textDocuments) if (uri.scheme === SCHEME) this.changed.fire(uri);
      }),
    ];
  }

  /** Fails here, with a clear message, if the revision does not exist. */
  async uriFor(question: ContextQuestion): Promise<vscode.Uri> {
    const uri = this.activeUri.with({ query: JSON.stringify(question) });
    this.pastEngines.delete(uri.query);
    await this.contentOf(uri);
    this.changed.fire(uri);
    return uri;
  }

  async contentOf(uri: vscode.Uri): Promise<{ lines: ContextLine[]; launch: ClaudeLaunch } | undefined> {
    const { session } = this;
    const question = uri.query ? (JSON.parse(uri.query) as ContextQuestion) : undefined;
    const answer = question
      ? await session.answer(question.file, question.launchFolder, await this.engineFor(question, uri.query))
      : await session.answer(session.file);
    if (!answer) return undefined;
    const { stack, launch } = answer;
    const wording = question ? wordingOf(await session.engine.launch(question.namedFrom)) : answer.wording;
    return { launch, lines: effectiveContext(stack, wording, !question) };
  }

  async provideTextDocumentContent(uri: vscode.Uri): Promise<string> {
    return (await this.contentOf(uri))?.lines.map(({ text }) => text).join('\n') ?? 'Open a folder or a file.';
  }

  async provideDocumentLinks({ uri }: vscode.TextDocument): Promise<vscode.DocumentLink[]> {
    const { lines = [], launch } = (await this.contentOf(uri)) ?? {};
    return lines.flatMap(({ link, origin }, line) =>
      launch && link && origin
        ? [
            new vscode.DocumentLink(
              new vscode.Range(line, link.start, line, link.end),
              linkTo(this.session.uriOf(launch, origin.path), origin.line),
            ),
          ]
        : [],
    );
  }

  dispose(): void {
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private async engineFor({ revision, launchFolder }: ContextQuestion, key: string): Promise<Engine> {
    if (!revision) return this.session.engine;
    if (!vscode.workspace.isTrusted) throw new Refusal('Memory Stack does not run git in Restricted Mode.');
    const { engineAtRevision } = await import('../../workspace/git/revision');
    return getOrMake(this.pastEngines, key, async () =>
      engineAtRevision(await this.session.engine.launch(launchFolder), revision, backgroundFileSystem()),
    );
  }
}
