import * as vscode from 'vscode';
import { age, count, figure } from '../../../base/display';
import { cutText } from '../../../model/stack-words';
import type { AutoMemoryState, IndexEntry, NoteEntry, StoreEntry } from '../../../service/claude-code/notes';
import type { At } from '../../../service/context';
import { own } from '../lifetime';
import { openAt } from '../opening';
import type { Services } from '../services';
import type { Session } from '../session';
import { addOnRows } from './add-on-rows';
import { fitted } from './fit';
import { memoryRows } from './memory-rows';
import { type LastRead, NoteReads } from './note-reads';
import { otherProjectsRows, recoverRows } from './other-project-rows';
import { type Content, launchTree, type Row, type RowTree } from './row-tree';

const NOTE_ICONS = { user: 'person', feedback: 'comment', project: 'project', reference: 'link-external' } as const;

interface Reach {
  readonly sentence: string;
  readonly loss?: string;
}

const REACH: Readonly<Record<NoteEntry['reach'], Reach>> = {
  indexed: { sentence: 'Claude finds it in the index.' },
  linked: { sentence: 'Claude finds it only through another note.' },
  'below-cut': { sentence: 'Claude cannot find it: its entry is below the cut.', loss: 'below the cut' },
  unlisted: { sentence: 'Claude cannot find it: it is not in the index.', loss: 'not in the index' },
};
const BARRIERS: Readonly<Record<NonNullable<StoreEntry['barrier']>, Reach>> = {
  off: { sentence: 'Claude is not told of it: auto memory is off.' },
  'no-index': { sentence: 'Claude is not told of it: the index does not load.' },
};

const NO_NOTES: Row = {
  label: 'No notes yet',
  description: 'click to add one',
  icon: 'add',
  command: { title: 'Remember', command: 'memoryStack.remember' },
};
const MADE_UP_INDEX: Row = {
  label: 'No MEMORY.md',
  description: 'one is made up',
  tooltip: 'Claude Code makes up an index from the notes.',
  icon: 'sparkle',
};

function noteRow(session: Session, note: NoteEntry, lastRead: LastRead | undefined, { barrier }: StoreEntry): Row {
  const { path, relative, type, description, modified, reach } = note;
  const { sentence, loss } = barrier ? BARRIERS[barrier] : REACH[reach];
  const icon = type ? NOTE_ICONS[type] : 'note';
  return {
    key: path,
    ...fitted(relative.slice(0, -'.md'.length), loss ?? lastRead?.short ?? ''),
    tooltip: [relative, description, `${type ?? 'no type'}, changed ${age(modified)}`, sentence, lastRead?.sentence]
      .filter(Boolean)
      .join('\n'),
    icon: loss ? 'warning' : icon,
    tone: loss ? 'warning' : undefined,
    command: openAt(session.uriOf(path)),
    tags: ['note'],
    subject: { note: path },
  };
}

function indexRow(session: Session, { lines, characters, budget, cut, place }: IndexEntry): Row {
  const ofLines = `${figure(lines)} of ${budget.lines} lines`;
  const ofCharacters = `${figure(characters)} of ${figure(budget.characters)} characters`;
  const lost = cut && (cut.lines ? count(cut.lines, 'line') : count(cut.characters, 'character'));
  return {
    label: 'MEMORY.md',
    description: lost ? `cut: ${lost} lost` : ofLines,
    tooltip: ['MEMORY.md', ofLines, ofCharacters, ...(cut ? [cutText(cut)] : [])].join('\n'),
    icon: 'sparkle',
    tone: cut && 'warning',
    command: openAt(session.uriOf(place.path), cut && place.line),
  };
}

function storeRows(session: Session, reads: NoteReads, store: StoreEntry): Row[] {
  const { index, notes, agent, barrier } = store;
  const noteRows = notes.map((note) => noteRow(session, note, reads.of(note.path), store));
  if (index) return [indexRow(session, index), ...noteRows];
  return notes.length && !agent && !barrier ? [MADE_UP_INDEX, ...noteRows] : noteRows;
}

function stateRow(session: Session, { enabled, decidedBy, place, indexBarrier }: AutoMemoryState): Row {
  const label = enabled ? 'On' : 'Off';
  const barrier = indexBarrier ? `\nBut ${indexBarrier} keeps the index from loading.` : '';
  const origin = place ? 'by a setting' : 'by a variable';
  return {
    key: 'state',
    label,
    description: (indexBarrier && 'but the index does not load') ?? (decidedBy ? origin : 'by default'),
    tooltip: `${label}, ${decidedBy ? `set by ${decidedBy}` : 'by default'}.${barrier}`,
    icon: enabled ? 'pass' : 'circle-slash',
    tone: indexBarrier ? 'warning' : undefined,
    command: place && openAt(session.uriOf(place.path), place.line),
    tags: ['memoryState'],
  };
}

const folderRow = ({ shownFolder, derivation }: AutoMemoryState): Row => ({
  key: 'folder',
  ...fitted('Folder', derivation.replace(/,.*| in .*/s, '')),
  tooltip: `${shownFolder}\n${derivation}`,
  icon: 'folder-library',
  tags: ['memoryFolder'],
});

function agentRow(session: Session, reads: NoteReads, store: StoreEntry): Row {
  const { name = '', scope } = store.agent ?? {};
  return {
    key: store.folder,
    ...fitted(name, 'subagent', count(store.notes.length, 'note')),
    tooltip: `The ${scope} memory of the subagent ${name}\n${store.folder}`,
    icon: 'hubot',
    children: storeRows(session, reads, store),
  };
}

async function content(services: Services, reads: NoteReads, at: At): Promise<Content> {
  const { server, session } = services;
  const [state, stores, addOns, memories, others] = await Promise.all([
    server.ask('notes/state', at),
    server.ask('notes/stores', at),
    addOnRows(services, at),
    memoryRows(services, at),
    server.ask('notes/otherProjects', at),
  ]);
  if (stores.some(({ notes }) => notes.length)) session.inBackground(reads.update(at));
  const [main, ...subagents] = stores;
  const mainRows = main ? storeRows(session, reads, main) : [];
  return {
    description: count(main?.notes.length ?? 0, 'note'),
    rows: [
      stateRow(session, state),
      folderRow(state),
      ...(mainRows.length ? mainRows : [NO_NOTES]),
      ...(main?.notes.length ? [] : recoverRows(others)),
      ...subagents.map((store) => agentRow(session, reads, store)),
      ...addOns,
      ...memories,
      ...otherProjectsRows(services, at, others),
    ],
  };
}

export function autoMemoryView(services: Services): RowTree {
  const reads = new NoteReads(services.session);
  const tree = launchTree('autoMemory', services.session, (at) => content(services, reads, at), [reads.onDidChange]);
  // Transcripts and add-ons' stores are not watched, so they are looked at again whenever the person comes back.
  own(
    tree.view.onDidChangeVisibility(({ visible }) => visible && tree.refresh()),
    vscode.window.onDidChangeWindowState(({ focused }) => focused && tree.refresh()),
  );
  return tree;
}
