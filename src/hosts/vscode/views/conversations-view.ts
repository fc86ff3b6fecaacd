import * as vscode from 'vscode';
import { Debouncer } from '../../../base/debouncer';
import { own } from '../lifetime';
import type { Services } from '../services';
import { conversationRow } from './conversation-rows';
import { launchTree, type RowTree } from './row-tree';
import { UseCounts } from './use-counts';
import { summaryRows } from './use-rows';

const MOST_CONVERSATIONS = 20;

/** Transcripts are private and large, so they are read and watched only while this view is open. */
export function conversationsView({ server, session }: Services): RowTree {
  let watched: { readonly folder: string; readonly watcher: vscode.FileSystemWatcher } | undefined;
  const counts = new UseCounts(session);
  const refreshing = new Debouncer(() => tree.refresh(), 300, 2000);
  const watch = (folder: string | undefined): void => {
    if (watched?.folder === folder) return;
    watched?.watcher.dispose();
    watched = undefined;
    if (!folder) return;
    const watcher = vscode.workspace.createFileSystemWatcher(
      new vscode.RelativePattern(vscode.Uri.file(folder), '*.jsonl'),
    );
    for (const onEvent of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete])
      onEvent(() => refreshing.schedule());
    watched = { folder, watcher };
    // A write right after a watcher is made goes unseen.
    refreshing.schedule();
  };
  const tree: RowTree = launchTree('conversations', session, async (at) => {
    const { folder, conversations } = await server.ask('conversations/list', {
      ...at,
      most: MOST_CONVERSATIONS,
      compare: true,
    });
    if (tree.view.visible) watch(folder);
    session.inBackground(counts.update(at));
    return {
      rows: [
        ...summaryRows(session, counts.usage),
        ...conversations.map((conversation, index) => conversationRow(session, conversation, index === 0)),
      ],
      state: 'empty',
    };
  });
  own(
    refreshing,
    counts.onDidChange(() => tree.refresh()),
    { dispose: () => watch(undefined) },
    tree.view.onDidChangeVisibility(({ visible }) => (visible ? tree.refresh() : watch(undefined))),
  );
  return tree;
}
