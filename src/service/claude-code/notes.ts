// Claude Code's auto memory.
import type { ClaudeLaunch } from '../../assistants/claude-code/launch';
import { loadStores, type MemoryStore, type Note } from '../../assistants/claude-code/memory/store';
import { INDEX_BUDGET } from '../../assistants/claude-code/names';
import { Wording } from '../../assistants/claude-code/wording';
import { Refusal } from '../../base/refusal';
import { lineAt } from '../../base/text';
import type { OtherProject } from '../../features/claude-code/notes/other-projects';
import { groupCopies } from '../../features/claude-code/notes/repeats';
import type { Cut, Place } from '../../model/stack';
import type { At, Context } from '../context';
import { claudeAt } from './launch';
import { listOtherProjects, loadAllProjects } from './other-projects';

export type { OtherProject };

export type NoteEntry = Pick<Note, 'path' | 'relative' | 'stem' | 'type' | 'description' | 'modified' | 'reach'>;

export interface IndexEntry {
  readonly lines: number;
  readonly characters: number;
  readonly budget: { readonly lines: number; readonly characters: number };
  readonly cut?: Cut;
  /** The first lost line, or else the top. */
  readonly place: Place;
}

export interface StoreEntry extends Pick<MemoryStore, 'folder' | 'agent'> {
  readonly index?: IndexEntry;
  readonly notes: readonly NoteEntry[];
  /** What keeps Claude from all of its notes, whatever the index says. */
  readonly barrier?: 'off' | 'no-index';
}

export interface AutoMemoryState {
  readonly enabled: boolean;
  /** What decides it, unless it is the default. */
  readonly decidedBy?: string;
  readonly place?: Place;
  /** What keeps the index from loading although auto memory is on. */
  readonly indexBarrier?: string;
  readonly folder: string;
  readonly shownFolder: string;
  /** How the folder gets its name. */
  readonly derivation: string;
}

const ROOTS = {
  repository: 'the repository',
  'main-checkout': "this worktree's main checkout",
  'launch-folder': 'the launch folder',
} as const;

function indexEntryOf({ index, indexPath }: MemoryStore): IndexEntry | undefined {
  if (!index) return undefined;
  const { lines, characters, cut, document } = index;
  const line = cut ? lineAt(document, cut.offset) : 1;
  return { lines, characters, cut, budget: INDEX_BUDGET, place: { path: indexPath, line } };
}

function noteEntryOf({ path, relative, stem, type, description, modified, reach }: Note): NoteEntry {
  return { path, relative, stem, type, description, modified, reach };
}

function stateOf(launch: ClaudeLaunch): AutoMemoryState {
  const { autoMemory, projectRoot, switchedOff, agentsMdMode } = launch;
  const { enabled, decidedBy, folder, derivedFrom } = autoMemory;
  const wording = new Wording(launch);
  const barrier = switchedOff ?? (agentsMdMode.kind === 'managed-only' ? agentsMdMode.by : undefined);
  return {
    enabled,
    folder,
    shownFolder: wording.absolute(folder),
    decidedBy: decidedBy && wording.switchName(decidedBy),
    place: decidedBy?.place,
    indexBarrier: enabled && barrier ? wording.switchName(barrier) : undefined,
    derivation:
      typeof derivedFrom === 'string'
        ? `named after ${ROOTS[derivedFrom]}, ${wording.absolute(projectRoot)}`
        : `set by ${wording.switchName(derivedFrom)}`,
  };
}

export const state = async (context: Context, at: At): Promise<AutoMemoryState> => stateOf(await claudeAt(context, at));

function barrierOf(launch: ClaudeLaunch, { agent }: MemoryStore): StoreEntry['barrier'] {
  const { enabled, isOnForSubagents } = launch.autoMemory;
  if (!(agent ? isOnForSubagents : enabled)) return 'off';
  return !agent && stateOf(launch).indexBarrier ? 'no-index' : undefined;
}

/** The project's own first, then each subagent's. */
export async function stores(context: Context, at: At): Promise<StoreEntry[]> {
  const launch = await claudeAt(context, at);
  return (await loadStores(launch)).map((store) => ({
    barrier: barrierOf(launch, store),
    folder: store.folder,
    agent: store.agent,
    index: indexEntryOf(store),
    notes: store.notes.map(noteEntryOf),
  }));
}

export const otherProjects = async (context: Context, at: At): Promise<OtherProject[]> =>
  listOtherProjects(context, await claudeAt(context, at));

export interface OtherNoteEntry extends NoteEntry {
  /** How many projects have the same note, its own included. */
  readonly projects: number;
}

/** The notes in the memory folder of another project. */
export async function ofOtherProject(
  context: Context,
  params: At & { readonly folder: string },
): Promise<OtherNoteEntry[]> {
  const all = await loadAllProjects(context, await claudeAt(context, params));
  const groups = groupCopies(all);
  const notes = all.find((store) => store.folder === params.folder)?.notes ?? [];
  return notes.map((note) => ({ ...noteEntryOf(note), projects: groups.get(note.path)?.length ?? 1 }));
}

/** The folder, and a name in it if it has one. */
export async function folder(context: Context, at: At): Promise<{ path: string; firstName?: string }> {
  const launch = await claudeAt(context, at);
  const path = launch.autoMemory.folder;
  const listing = await launch.disk.list(path);
  if (!listing)
    throw new Refusal(`There is no memory folder yet. The first note makes ${new Wording(launch).absolute(path)}.`);
  return { path, firstName: listing[0]?.name };
}
