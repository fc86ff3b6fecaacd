// The memories that an assistant rewrites itself, as read-only documents.
import * as vscode from 'vscode';
import type { MemoryFileParams } from '../../service/memories';
import type { Services } from './services';

const SCHEME = 'memory-stack-memories';

export const memoryFileUri = (params: MemoryFileParams): vscode.Uri =>
  vscode.Uri.file(params.path).with({ scheme: SCHEME, query: JSON.stringify(params) });

export function registerMemoryFiles({ server, session }: Services): vscode.Disposable[] {
  const changed = new vscode.EventEmitter<vscode.Uri>();
  return [
    changed,
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      onDidChange: changed.event,
      provideTextDocumentContent: ({ query }) => server.ask('memories/text', JSON.parse(query) as MemoryFileParams),
    }),
    session.onDidChange(() => {
      for (const { uri } of vscode.workspace.textDocuments) if (uri.scheme === SCHEME) changed.fire(uri);
    }),
  ];
}
