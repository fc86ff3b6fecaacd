import * as vscode from 'vscode';
import { Debouncer } from '../../../base/debouncer';
import { age, count } from '../../../base/display';
import type { ConversationEntry, ObservationEntry } from '../../../service/conversations';
import { paths } from '../../lsp/launch-folders';
import { openAt } from '../opening';
import type { Services } from '../services';
import type { Session } from '../session';
import { launchTree } from './launch-tree';
import type { Row, RowTree } from './row-tree';

const MOST_CONVERSATIONS = 20;
const STANDING_ICONS = {
  current: 'check',
  changed: 'history',
  gone: 'trash',
  added: 'diff-added',
  unexpected: 'warning',
  absent: 'warning',
} as const;

const disagrees = ({ standing }: ObservationEntry): boolean => standing === 'unexpected' || standing === 'absent';

function fileRow(session: Session, { path, shownPath, when, time, standing, remark }: ObservationEntry): Row {
  const moment = `${when === 'launch' ? 'at launch' : 'on read'}${time ? `, ${new Date(time).toLocaleTimeString()}` : ''}`;
  return {
    key: path,
    label: shownPath,
    description: [remark, standing === 'added' || standing === 'absent' ? '' : moment].filter(Boolean).join(' · '),
    icon: STANDING_ICONS[standing],
    tone: standing === 'current' ? undefined : 'warning',
    command: standing === 'gone' || !paths.isAbsolute(path) ? undefined : openAt(session.uriOf(path)),
  };
}

function conversationRow(session: Session, conversation: ConversationEntry, isNewest: boolean): Row {
  const { id, version, modified, loads, problem, observations, remarks } = conversation;
  const flags = [problem && !loads.length ? 'could not be determined' : count(loads.length, 'file')];
  if (observations.some(disagrees)) flags.push('disagrees with the prediction');
  else if (observations.some(({ standing }) => standing !== 'current')) flags.push('has old text');
  return {
    key: id,
    label: age(modified),
    description: [...flags, id.slice(0, 8), ...(version ? [`Claude Code ${version}`] : [])].join(' · '),
    icon: 'comment-discussion',
    tone: problem || observations.some(disagrees) ? 'warning' : undefined,
    tags: ['conversation'],
    subject: { conversation: id },
    children: [...remarks.map((label) => ({ label, icon: 'info' })), ...observations.map((it) => fileRow(session, it))],
    expanded: isNewest,
  };
}

/** Transcripts are private and large, so they are read and watched only while this view is open. */
export function conversationsView({ server, session }: Services): RowTree {
  let watched: { readonly folder: string; readonly watcher: vscode.FileSystemWatcher } | undefined;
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
  const tree: RowTree = launchTree('memoryStack.conversations', session, async (at) => {
    const { folder, conversations } = await server.ask('conversations/list', {
      ...at,
      most: MOST_CONVERSATIONS,
      compare: true,
    });
    if (tree.view.visible) watch(folder);
    return {
      rows: conversations.map((conversation, index) => conversationRow(session, conversation, index === 0)),
      state: 'empty',
    };
  });
  return tree.own(
    refreshing,
    { dispose: () => watch(undefined) },
    tree.view.onDidChangeVisibility(({ visible }) => (visible ? tree.refresh() : watch(undefined))),
  );
}
