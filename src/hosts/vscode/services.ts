import type * as vscode from 'vscode';
import type { Buffers } from './buffers';
import type { Changes } from './changes';
import type { ContextDocuments } from './context-documents';
import type { Diagnostics } from './diagnostics';
import type { Projects } from './projects';
import type { Session } from './session';

/** What views, features and commands work with. */
export interface Services {
  readonly extensionUri: vscode.Uri;
  readonly session: Session;
  readonly buffers: Buffers;
  readonly projects: Projects;
  readonly diagnostics: Diagnostics;
  readonly changes: Changes;
  readonly contextDocuments: ContextDocuments;
}
