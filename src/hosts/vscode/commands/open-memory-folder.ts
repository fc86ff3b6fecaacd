import * as vscode from 'vscode';
import { openAt, run } from '../opening';
import type { Services } from '../services';

export async function command({ server, session }: Services): Promise<void> {
  const { path, firstName = '.' } = await server.ask('notes/folder', session.at());
  const uri = vscode.Uri.file(path);
  // Revealing selects, and so never launches a folder that the system takes for a program.
  if (!vscode.env.remoteName)
    return void (await vscode.commands.executeCommand('revealFileInOS', vscode.Uri.joinPath(uri, firstName)));
  const [file] =
    (await vscode.window.showOpenDialog({ title: 'Auto Memory Folder', defaultUri: vscode.Uri.joinPath(uri, '/') })) ??
    [];
  if (file) await run(openAt(file));
}
