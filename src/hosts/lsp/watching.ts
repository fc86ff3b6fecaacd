import { DidChangeWatchedFilesNotification, FileChangeType } from 'vscode-languageserver';
import type { FileEvent } from '../../service/live-service';
import { pathOf } from './convert';
import type { Workspace } from './workspace';

const KINDS: Readonly<Record<FileChangeType, FileEvent['kind']>> = {
  [FileChangeType.Created]: 'created',
  [FileChangeType.Changed]: 'changed',
  [FileChangeType.Deleted]: 'deleted',
};

/** Inside the workspace the client watches, if it can. Everywhere else the service does. */
export async function startWatching(workspace: Workspace): Promise<void> {
  const { connection, service, capabilities } = workspace;
  const clientWatches = capabilities.workspace?.didChangeWatchedFiles?.dynamicRegistration;
  const leaveToClient = (): Promise<void> =>
    service.leaveToHost(clientWatches ? workspace.folders.workspaceFolders : []);

  connection.onDidChangeWatchedFiles(({ changes }) => {
    service.hear(
      changes.flatMap(({ uri, type }) => {
        const path = pathOf(uri);
        return path ? [{ path, kind: KINDS[type] }] : [];
      }),
    );
  });
  if (capabilities.workspace?.workspaceFolders) {
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      const gone = removed.map(({ uri }) => pathOf(uri));
      const kept = workspace.folders.workspaceFolders.filter((folder) => !gone.includes(folder));
      workspace.setFolders([...kept, ...added.flatMap(({ uri }) => pathOf(uri) ?? [])], workspace.folders.view);
      workspace.inBackground(leaveToClient());
    });
  }
  await leaveToClient();
  if (!clientWatches) return;
  await connection.client.register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: '**/*' }] });
  // What changed before the client began to watch has gone unseen.
  await service.refresh();
}
