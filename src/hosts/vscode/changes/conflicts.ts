import * as vscode from 'vscode';
import { printable } from '../../../base/display';
import { withoutBom } from '../../../base/text';
import type { Conflict } from '../../../service/undo';
import { paths } from '../../lsp/launch-folders';
import type { Session } from '../session';

const SCHEME = 'memory-stack-before';

/** Shows what an undo could not take back: a file before the change, beside the file as it is now. */
export class Conflicts implements vscode.Disposable {
  private readonly texts: string[] = [];
  private readonly registration = vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: ({ query }) => this.texts[Number(query)],
  });

  async show(session: Session, { path, before, isGone }: Conflict): Promise<void> {
    const name = paths.name(path);
    const query = String(this.texts.push(withoutBom(before)) - 1);
    const left = vscode.Uri.from({ scheme: SCHEME, path: `/${name}`, query });
    if (isGone) return void (await vscode.window.showTextDocument(left, { preview: false }));
    const title = printable(`${name}: before the change ↔ now`);
    await vscode.commands.executeCommand('vscode.diff', left, session.uriOf(path), title, { preview: false });
  }

  dispose(): void {
    this.registration.dispose();
  }
}
