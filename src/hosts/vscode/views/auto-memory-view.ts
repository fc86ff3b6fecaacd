import type { Switch } from '../../../assistants/claude-code/entries';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { loadStores, type MemoryStore, type Note } from '../../../assistants/claude-code/memory/store';
import { INDEX_BUDGET } from '../../../assistants/claude-code/names';
import { lineAt } from '../../../assistants/claude-code/wording';
import { age, count, figure } from '../../../base/display';
import { cutText } from '../../../model/stack-words';
import { openAt } from '../ranges';
import type { Services } from '../services';
import { type Session, wordingOf } from '../session';
import { launchTree } from './launch-tree';
import { otherSourceRows } from './other-source-rows';
import type { Content, Row, RowTree } from './row-tree';

const NOTE_ICONS = { user: 'person', feedback: 'comment', project: 'project', reference: 'link-external' } as const;

const REACH: Readonly<Record<Note['reach'], string>> = {
  indexed: 'Claude finds it in the index',
  linked: 'found only through another note',
  'below-cut': 'Claude cannot find it: below the cut',
  unlisted: 'Claude cannot find it: not in the index',
};

function noteRow(session: Session, launch: ClaudeLaunch, note: Note): Row {
  const { path, relative, type, description, modified, reach } = note;
  const isLost = reach === 'below-cut' || reach === 'unlisted';
  const facts = `${type ?? 'no type'} · ${age(modified)}`;
  return {
    key: path,
    label: relative.slice(0, -3),
    description: [reach === 'indexed' ? '' : REACH[reach], facts, description].filter(Boolean).join(' · '),
    tooltip: [relative, description, facts, REACH[reach]].filter(Boolean).join('\n'),
    icon: isLost ? 'warning' : type ? NOTE_ICONS[type] : 'note',
    tone: isLost ? 'warning' : undefined,
    command: openAt(session.uriOf(launch, path)),
    tags: ['note'],
    subject: { note: path },
  };
}

function storeRows(session: Session, launch: ClaudeLaunch, { index, indexPath, notes, agent }: MemoryStore): Row[] {
  const noteRows = notes.map((note) => noteRow(session, launch, note));
  if (!index)
    return notes.length && !agent
      ? [
          { label: 'No MEMORY.md', description: 'Claude Code makes up an index from the notes', icon: 'sparkle' },
          ...noteRows,
        ]
      : noteRows;
  const { lines, characters, cut, document } = index;
  const budgets = `${figure(lines)} of ${INDEX_BUDGET.lines} lines · ${figure(characters)} of ${figure(INDEX_BUDGET.characters)} characters`;
  return [
    {
      label: 'MEMORY.md',
      description: cut ? `${cutText(cut)} · ${budgets}` : budgets,
      icon: 'sparkle',
      tone: cut && 'warning',
      command: openAt(session.uriOf(launch, indexPath), cut && lineAt(document, cut.offset)),
    },
    ...noteRows,
  ];
}

function settingRows(session: Session, launch: ClaudeLaunch): Row[] {
  const {
    autoMemory: { enabled, decidedBy, folder, derivedFrom },
    projectRoot,
    switchedOff,
    agentsMode,
  } = launch;
  const wording = wordingOf(launch);
  const roots = {
    repository: 'the repository',
    'main-checkout': "this worktree's main checkout",
    'launch-folder': 'the launch folder',
  };
  const derivation =
    typeof derivedFrom === 'string'
      ? `named after ${roots[derivedFrom]}, ${wording.absolute(projectRoot)}`
      : `set by ${wording.switchName(derivedFrom)}`;
  const indexBarrier: Switch | undefined = enabled
    ? (switchedOff ?? (agentsMode.kind === 'managed-only' ? agentsMode.by : undefined))
    : undefined;
  return [
    {
      key: 'state',
      label: enabled ? 'On' : 'Off',
      description:
        (decidedBy ? `set by ${wording.switchName(decidedBy)}` : 'by default') +
        (indexBarrier ? `, but ${wording.switchName(indexBarrier)} keeps the index from loading` : ''),
      icon: enabled ? 'pass' : 'circle-slash',
      command: decidedBy?.place && openAt(session.uriOf(launch, decidedBy.place.path), decidedBy.place.line),
      tags: ['memoryState'],
    },
    {
      label: 'Folder',
      description: `${derivation} · ${wording.absolute(folder)}`,
      tooltip: `${folder}\n${derivation}`,
      icon: 'folder-library',
      tags: ['memoryFolder'],
    },
  ];
}

async function content(session: Session, launch: ClaudeLaunch): Promise<Content> {
  const [main, ...agents] = await loadStores(launch);
  const mainRows = storeRows(session, launch, main);
  const agentRows = agents.map((store): Row => ({
    key: store.folder,
    label: store.agent?.name ?? '',
    description: `subagent · ${store.agent?.scope} scope · ${count(store.notes.length, 'note')}`,
    tooltip: store.folder,
    icon: 'hubot',
    children: storeRows(session, launch, store),
  }));
  const empty: Row = {
    label: 'No notes yet',
    description: 'click to add one',
    icon: 'add',
    command: { title: 'Remember', command: 'memoryStack.remember' },
  };
  return {
    description: count(main.notes.length, 'note'),
    rows: [
      ...settingRows(session, launch),
      ...(mainRows.length ? mainRows : [empty]),
      ...agentRows,
      ...(await otherSourceRows(session, launch)),
    ],
  };
}

export const autoMemoryView = ({ session }: Services): RowTree =>
  launchTree('memoryStack.autoMemory', session, (launch) => content(session, launch));
