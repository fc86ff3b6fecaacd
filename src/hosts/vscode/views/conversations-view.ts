import type { Conversation, Observation } from '../../../analysis/observed';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import type { Transcripts } from '../../../assistants/claude-code/transcripts/transcripts';
import { Debouncer } from '../../../base/debouncer';
import { age, count } from '../../../base/display';
import { Queue } from '../../../base/queue';
import { FolderWatcher } from '../../../workspace/node/folder-watcher';
import { openAt } from '../ranges';
import type { Services } from '../services';
import { type Session, wordingOf } from '../session';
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

const disagrees = ({ standing }: Observation): boolean => standing === 'unexpected' || standing === 'absent';

async function conversationRow(
  session: Session,
  launch: ClaudeLaunch,
  conversation: Conversation,
  isNewest: boolean,
): Promise<Row> {
  const [{ compareWithPrediction }, { conversationRemarks, STANDINGS }] = await Promise.all([
    import('../../../analysis/observed'),
    import('../../../analysis/observation-words'),
  ]);
  const { id, version, modified, loads, problem } = conversation;
  const observations = await compareWithPrediction(launch, conversation);
  const remarks = conversationRemarks(conversation);
  const fileRows = observations.map((observation): Row => {
    const { path, when, time, standing } = observation;
    const moment = `${when === 'launch' ? 'at launch' : 'on read'}${time ? `, ${new Date(time).toLocaleTimeString()}` : ''}`;
    return {
      key: path,
      label: launch.disk.paths.contains(launch.autoMemory.folder, path)
        ? launch.disk.paths.name(path)
        : wordingOf(launch).path(path),
      description: [STANDINGS[standing], standing === 'added' || standing === 'absent' ? '' : moment]
        .filter(Boolean)
        .join(' · '),
      icon: STANDING_ICONS[standing],
      tone: standing === 'current' ? undefined : 'warning',
      command:
        standing === 'gone' || !launch.disk.paths.isAbsolute(path) ? undefined : openAt(session.uriOf(launch, path)),
    };
  });
  const flags = [
    problem && !loads.length ? 'could not be determined' : count(loads.length, 'file'),
    ...(observations.some(disagrees)
      ? ['disagrees with the prediction']
      : observations.some(({ standing }) => standing !== 'current')
        ? ['has old text']
        : []),
  ];
  return {
    key: id,
    label: age(modified),
    description: [...flags, id.slice(0, 8), ...(version ? [`Claude Code ${version}`] : [])].join(' · '),
    icon: 'comment-discussion',
    tone: problem || observations.some(disagrees) ? 'warning' : undefined,
    tags: ['conversation'],
    subject: { conversation: id },
    children: [...remarks.map((label) => ({ label, icon: 'info' })), ...fileRows],
    expanded: isNewest,
  };
}

/** Transcripts are private and large, so they are read and watched only while this view is open. */
export function conversationsView({ session }: Services): RowTree {
  let transcripts: Transcripts | undefined;
  const reading = new Queue();
  const settling = new Debouncer(() => tree.refresh(), 300, 2000);
  const watcher = new FolderWatcher(() => settling.schedule());
  const tree: RowTree = launchTree('memoryStack.conversations', session, async (launch) => {
    const { Transcripts, transcriptsFolder } = await import('../../../assistants/claude-code/transcripts/transcripts');
    // Probed, so that the folder's first appearance is noticed too.
    const { realPath } = await launch.disk.locate(transcriptsFolder(launch));
    if (tree.view.visible) watcher.watchOnly(new Set([realPath]));
    const conversations = await reading.run(() => (transcripts ??= new Transcripts()).list(launch, MOST_CONVERSATIONS));
    return {
      rows: await Promise.all(
        conversations.map((conversation, index) => conversationRow(session, launch, conversation, index === 0)),
      ),
    };
  });
  return tree.own(
    settling,
    watcher,
    tree.view.onDidChangeVisibility(({ visible }) => (visible ? tree.refresh() : watcher.watchOnly(new Set()))),
  );
}
