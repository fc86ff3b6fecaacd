// The launch folders and View As, in VS Code's state for the workspace.
import type * as vscode from 'vscode';
import { LaunchFolders } from '../lsp/launch-folders';
import type { View } from '../lsp/protocol';
import { paths } from '../paths';

const KEY = 'view';

/** 0.1.0 and 0.2.0 stored one launch folder for the whole workspace. It goes to the roots that it belongs to. */
function migrateView(state: vscode.Memento, roots: readonly string[]): View {
  const chosen = state.get<string>('launchFolder');
  let folders = new LaunchFolders(roots, { lastFolder: state.get<string>('lastFolder') });
  if (!chosen) return folders.view;
  const rootsBelow = folders.workspaceFolderOf(chosen) ? [] : roots.filter((root) => paths.contains(chosen, root));
  for (const owner of rootsBelow.length ? rootsBelow : [chosen]) {
    folders = new LaunchFolders(roots, folders.viewWithChoice(owner, chosen));
  }
  return folders.view;
}

export const loadView = (state: vscode.Memento, roots: readonly string[]): View =>
  state.get<View>(KEY) ?? migrateView(state, roots);

export const storeView = (state: vscode.Memento, view: View): Thenable<void> => state.update(KEY, view);
