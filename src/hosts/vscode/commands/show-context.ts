import * as vscode from 'vscode';
import type { Services } from '../services';

export async function command({ contextDocuments }: Services): Promise<void> {
  const document = await vscode.workspace.openTextDocument(contextDocuments.activeUri);
  await vscode.window.showTextDocument(document, {
    viewColumn: vscode.ViewColumn.Beside,
    preview: false,
    preserveFocus: true,
  });
}
