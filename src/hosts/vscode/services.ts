import type * as vscode from 'vscode';
import type { Changes } from './changes/changes';
import type { Previews } from './changes/preview';
import type { ContextFiles } from './context-files';
import type { Server } from './server';
import type { Session } from './session';

/** What views, features and commands work with. */
export interface Services {
  readonly extensionUri: vscode.Uri;
  readonly server: Server;
  readonly session: Session;
  readonly changes: Changes;
  readonly previews: Previews;
  readonly contextFiles: ContextFiles;
}
