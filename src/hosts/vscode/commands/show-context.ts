import * as vscode from 'vscode';
import type { Services } from '../services';

export async function command({ contextFiles }: Services): Promise<void> {
  const document = await vscode.workspace.openTextDocument(contextFiles.activeUri);
  await vscode.window.showTextDocument(document, {
    viewColumn: vscode.ViewColumn.Beside,
    preview: false,
    preserveFocus: true,
  });
}
