import * as vscode from 'vscode';

const FILE_SCHEMES = ['file', 'git', 'vscode-notebook-cell'];

/** The file on disk that a URI stands for. */
export const fileOf = (uri: vscode.Uri | undefined): string | undefined =>
  uri && FILE_SCHEMES.includes(uri.scheme) ? uri.fsPath : undefined;

/** The file of the active tab. A tab that shows none, such as a page or our own documents, leaves `previous` in force. */
export function activeFile(previous: string | undefined): string | undefined {
  const { activeTabGroup, all } = vscode.window.tabGroups;
  if (all.every(({ tabs }) => !tabs.length)) return undefined;
  const input = activeTabGroup.activeTab?.input as { uri?: vscode.Uri; modified?: vscode.Uri } | undefined;
  const uri = input?.modified ?? input?.uri;
  return uri?.scheme === 'untitled' ? undefined : (fileOf(uri) ?? previous);
}
