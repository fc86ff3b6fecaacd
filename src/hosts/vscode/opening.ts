import * as vscode from 'vscode';

/** Without a line, the cursor stays where it was. */
export function openAt(uri: vscode.Uri, line?: number): vscode.Command {
  const options = line ? [{ selection: new vscode.Range(line - 1, 0, line - 1, 0) }] : [];
  return { title: 'Open', command: 'vscode.open', arguments: [uri, ...options] };
}

export async function run({ command, arguments: args = [] }: vscode.Command): Promise<void> {
  await vscode.commands.executeCommand(command, ...(args as unknown[]));
}

/** With the cursor at the end of the line, ready to type. */
export async function openAtLineEnd(uri: vscode.Uri, line: number): Promise<void> {
  const document = await vscode.workspace.openTextDocument(uri);
  const { end } = document.lineAt(Math.min(line, document.lineCount) - 1).range;
  await vscode.window.showTextDocument(document, { selection: new vscode.Range(end, end) });
}

/** Sets a key that the manifest's `when` clauses ask about. */
export const setContext = (key: string, value: unknown): void =>
  void vscode.commands.executeCommand('setContext', `memoryStack.${key}`, value);
