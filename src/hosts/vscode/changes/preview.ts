import * as vscode from 'vscode';
import { printable } from '../../../base/display';
import type { Content, Plan } from '../../../model/plan';
import type { At } from '../../../service/context';
import { provideSnapshots } from '../read-only-documents';
import type { Session } from '../session';

/** Shows plans that have not been applied, in the editor's diff of several files. */
export class Previews {
  private readonly snapshot = provideSnapshots('memory-stack-preview');
  private readonly tabs: vscode.Tab[] = [];

  constructor(private readonly session: Session) {}

  async show(at: At, { title, changes }: Plan): Promise<void> {
    const { session } = this;
    const files = await session.server.ask('preview/files', { ...at, changes });
    const sides = files.map(({ path, before, after }) => {
      const uri = session.uriOf(path);
      return [uri, this.uriOf(uri, before), this.uriOf(uri, after)];
    });
    await this.close();
    const label = printable(`Preview: ${title}`);
    await vscode.commands.executeCommand('vscode.changes', label, sides);
    const { activeTab } = vscode.window.tabGroups.activeTabGroup;
    if (activeTab?.label.startsWith(label)) this.tabs.push(activeTab);
  }

  async close(): Promise<void> {
    const { tabGroups } = vscode.window;
    const open = tabGroups.all.flatMap(({ tabs }) => tabs);
    await tabGroups.close(this.tabs.splice(0).filter((tab) => open.includes(tab)));
  }

  private uriOf(file: vscode.Uri, content: Content | undefined): vscode.Uri | undefined {
    if (typeof content !== 'string') return undefined;
    return this.snapshot(`/${vscode.workspace.asRelativePath(file)}`.replace('//', '/'), content);
  }
}
