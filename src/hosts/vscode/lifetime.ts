import type * as vscode from 'vscode';

const owned: vscode.Disposable[] = [];

/** For what lasts as long as the extension. */
export function own(...disposables: vscode.Disposable[]): void {
  owned.push(...disposables);
}

export function disposeOwned(): void {
  for (const disposable of owned.splice(0).reverse()) disposable.dispose();
}
