import { sep } from 'node:path';
import * as vscode from 'vscode';
import { withoutLinks } from '../../base/display';

/** Every notification goes through here, since file names may hold command links. */
export const inform = (text: string, ...actions: string[]): Thenable<string | undefined> =>
  vscode.window.showInformationMessage(withoutLinks(text), ...actions);

/** A notification shows one line until it is opened, and a whole path would push the reason out of it. */
export function warn(text: string): void {
  const [folder, another] = vscode.workspace.workspaceFolders ?? [];
  void vscode.window.showWarningMessage(
    withoutLinks(folder && !another ? text.replaceAll(folder.uri.fsPath + sep, '') : text),
  );
}

export async function confirm(question: string, detail: string, action: string): Promise<boolean> {
  return (
    (await vscode.window.showWarningMessage(
      withoutLinks(question),
      { modal: true, detail: withoutLinks(detail) },
      action,
    )) === action
  );
}
