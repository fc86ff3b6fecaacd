import { isDeepStrictEqual } from 'node:util';
import * as lsp from 'vscode-languageserver';
import type { FileEvent } from '../../service/live-service';
import { pathOf, uriOf } from './convert';
import type { Workspace } from './workspace';

const KINDS: Readonly<Record<lsp.FileChangeType, FileEvent['kind']>> = {
  [lsp.FileChangeType.Created]: 'created',
  [lsp.FileChangeType.Changed]: 'changed',
  [lsp.FileChangeType.Deleted]: 'deleted',
};

function hear({ service }: Workspace, changes: readonly lsp.FileEvent[]): void {
  const events = changes.flatMap(({ uri, type }) => {
    const path = pathOf(uri);
    return path ? [{ path, kind: KINDS[type] }] : [];
  });
  service.hear(events);
}

function followWorkspaceFolders(workspace: Workspace, afterChange: () => Promise<void>): void {
  workspace.connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
    const gone = removed.map(({ uri }) => pathOf(uri));
    const kept = workspace.folders.workspaceFolders.filter((folder) => !gone.includes(folder));
    workspace.setFolders([...kept, ...added.flatMap(({ uri }) => pathOf(uri) ?? [])]);
    workspace.inBackground(afterChange());
  });
}

/** The list of files needs all of a launch folder watched, also one that lies outside the workspace. */
function watchChosenFolders(workspace: Workspace): void {
  let watched: readonly string[] = [];
  let registration: Promise<lsp.Disposable> | undefined;
  workspace.onChange(() => {
    const { folders, connection } = workspace;
    const outside = folders.all().filter((folder) => !folders.workspaceFolderOf(folder));
    if (isDeepStrictEqual(outside, watched)) return;
    watched = outside;
    if (registration) workspace.inBackground(registration.then((it) => it.dispose()));
    const watchers = outside.map((folder) => ({ globPattern: { baseUri: uriOf(folder), pattern: '**/*' } }));
    registration = connection.client.register(lsp.DidChangeWatchedFilesNotification.type, { watchers });
  });
}

/** Inside the workspace the client watches, if it can. Everywhere else the service does. */
export async function startWatching(workspace: Workspace): Promise<void> {
  const { connection, service, capabilities, documents } = workspace;
  const clientWatches = capabilities.workspace?.didChangeWatchedFiles?.dynamicRegistration;
  const leaveToClient = (): Promise<void> =>
    service.leaveToHost(clientWatches ? workspace.folders.workspaceFolders : []);
  if (capabilities.workspace?.workspaceFolders) followWorkspaceFolders(workspace, leaveToClient);
  if (!clientWatches) {
    // The service watches only what bears on a stack, so this is how it learns of other new files.
    for (const onEvent of [documents.open.onDidOpen, documents.open.onDidSave]) {
      onEvent(({ document }) => hear(workspace, [{ uri: document.uri, type: lsp.FileChangeType.Created }]));
    }
    return;
  }
  connection.onDidChangeWatchedFiles(({ changes }) => hear(workspace, changes));
  watchChosenFolders(workspace);
  await leaveToClient();
  await connection.client.register(lsp.DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: '**/*' }] });
  // What changed before the client began to watch has gone unseen.
  await service.refresh();
}
