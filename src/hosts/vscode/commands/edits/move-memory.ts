import * as vscode from 'vscode';
import type { Services } from '../../services';
import { Form } from './form';

export async function command(services: Services): Promise<void> {
  const at = services.session.at();
  const picked = await vscode.window.showOpenDialog({
    title: "Move Auto Memory: a synced folder for this project's notes",
    openLabel: 'Move Here',
    canSelectFiles: false,
    canSelectFolders: true,
  });
  const folder = picked?.[0]?.fsPath;
  if (folder)
    await new Form(services, 'Move Auto Memory').submit('edits/moveMemory', { ...at, folder }, { isBrief: true });
}
