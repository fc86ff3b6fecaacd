// Every notification goes through here, since file names may hold command links.
import { homedir } from 'node:os';
import { sep } from 'node:path';
import * as vscode from 'vscode';
import { withoutLinks } from '../../base/display';

/** A notification shows one line until it is opened, and a whole path would push the reason out of it. */
function withShortPaths(text: string): string {
  const folders = vscode.workspace.workspaceFolders ?? [];
  const prefixes = folders.map(({ uri, name }) => ({
    long: uri.fsPath + sep,
    short: folders.length > 1 ? name + sep : '',
  }));
  const innermostFirst = [...prefixes, { long: homedir() + sep, short: `~${sep}` }].sort(
    (a, b) => b.long.length - a.long.length,
  );
  return withoutLinks(innermostFirst.reduce((shorter, { long, short }) => shorter.split(long).join(short), text));
}

export const inform = (text: string, ...actions: string[]): Thenable<string | undefined> =>
  vscode.window.showInformationMessage(withShortPaths(text), ...actions);

export function warn(text: string): void {
  void vscode.window.showWarningMessage(withShortPaths(text));
}

export async function confirm(question: string, paragraphs: readonly string[], action: string): Promise<boolean> {
  const detail = paragraphs.map(withShortPaths).join('\n\n');
  return (await vscode.window.showWarningMessage(withShortPaths(question), { modal: true, detail }, action)) === action;
}
