// Codex's memories, as read-only documents: it rewrites these files itself.
import * as vscode from 'vscode';
import type { MemoryFileParams } from '../../service/codex';
import type { Services } from './services';

const SCHEME = 'memory-stack-codex';

export const memoryFileUri = (params: MemoryFileParams): vscode.Uri =>
  vscode.Uri.file(params.path).with({ scheme: SCHEME, query: JSON.stringify(params) });

export function registerCodexMemoryFiles({ server, session }: Services): vscode.Disposable[] {
  const changed = new vscode.EventEmitter<vscode.Uri>();
  return [
    changed,
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      onDidChange: changed.event,
      provideTextDocumentContent: ({ query }) => server.ask('codex/memoryText', JSON.parse(query) as MemoryFileParams),
    }),
    session.onDidChange(() => {
      for (const { uri } of vscode.workspace.textDocuments) if (uri.scheme === SCHEME) changed.fire(uri);
    }),
  ];
}
