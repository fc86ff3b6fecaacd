// Changes to auto memory.
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { loadStore, type MemoryStore } from '../../../assistants/claude-code/memory/store';
import { Wording } from '../../../assistants/claude-code/wording';
import { markdownName, nameProblem, slugOf } from '../../../features/claude-code/edits/names';
import { planAutoMemory } from '../../../features/claude-code/edits/settings';
import { planForget, removalOfNote } from '../../../features/claude-code/notes/forget';
import { planMoveMemory } from '../../../features/claude-code/notes/move-memory';
import { type NewNote, planRemember } from '../../../features/claude-code/notes/notes';
import { findOtherMemories, type OtherMemory } from '../../../features/claude-code/notes/other-projects';
import { planPromote, planPromoteCopies, type Promotion } from '../../../features/claude-code/notes/promote';
import { planRecover } from '../../../features/claude-code/notes/recover';
import { planRename } from '../../../features/claude-code/notes/rename-note';
import { findCopies } from '../../../features/claude-code/notes/repeats';
import { extended } from '../../../model/plan';
import type { At, Context } from '../../context';
import { judgeOptions } from '../../judge-options';
import { claudeAt } from '../launch';
import { loadAllProjects } from '../other-projects';
import { findNote, type NoteParams } from './find';
import { planning } from './planning';

type FolderParams = At & { readonly folder: string };

const ownStore = ({ disk, autoMemory }: ClaudeLaunch): Promise<MemoryStore> => loadStore(disk, autoMemory.folder);

export const suggestName = (_: Context, params: { readonly text: string; readonly fallback: string }): string =>
  slugOf(params.text, params.fallback);

/** Why a new note, or `note`, cannot have this name. */
export async function noteNameProblem(
  context: Context,
  params: At & { readonly name: string; readonly note?: string },
): Promise<string | undefined> {
  const problem = nameProblem(params.name);
  if (problem) return problem;
  const launch = await claudeAt(context, params);
  const { disk } = launch;
  const { store, note } = params.note ? await findNote(launch, params.note) : { store: await ownStore(launch) };
  const fileName = markdownName(params.name);
  const path = disk.paths.child(note ? disk.paths.parent(note.path) : store.folder, fileName);
  const isTaken =
    (path !== note?.path && (await disk.exists(path))) ||
    store.notes.some((other) => other !== note && `${other.name}.md` === fileName);
  return isTaken ? 'A note with that name already exists.' : undefined;
}

export const remember = planning(async (launch, note: NewNote) => {
  const draft = await planRemember(launch.disk, await ownStore(launch), note);
  const { enabled, decidedBy } = launch.autoMemory;
  if (enabled || !decidedBy) return draft;
  const remark = `Claude will not see it while ${new Wording(launch).switchName(decidedBy)} keeps auto memory off.`;
  return extended(draft, { remarks: [remark] });
});

export const renameNote = planning(async (launch, { note, name }: NoteParams & { readonly name: string }) =>
  planRename(launch.disk, await findNote(launch, note), name),
);

/** What Forget would take out of the index. */
export async function indexEntries(context: Context, params: NoteParams): Promise<string[]> {
  const launch = await claudeAt(context, params);
  const { store, note } = await findNote(launch, params.note);
  const source = store.index?.document.source ?? '';
  const { entries } = removalOfNote(launch.disk, store, note, 'likely');
  return entries.map(({ start, end }) => source.slice(start, end).trim());
}

export const forget = planning(async (launch, { note }: NoteParams) =>
  planForget(launch.disk, await findNote(launch, note)),
);

export const promote = planning(async (launch, params: NoteParams & Pick<Promotion, 'target'>, context) => {
  const promotion = { ...(await findNote(launch, params.note)), target: params.target };
  return planPromote(context.engine, launch, promotion, judgeOptions(context, launch, params));
});

/** The projects that have the same note, its own included. */
export async function projectsWithNote(context: Context, params: NoteParams): Promise<string[]> {
  const stores = await loadAllProjects(context, await claudeAt(context, params));
  return findCopies(stores, params.note).map(({ store }) => store.shownName);
}

/** Puts the note into the user's CLAUDE.md once, and forgets it in every project. */
export const promoteCopies = planning(async (launch, { note }: NoteParams, context) =>
  planPromoteCopies(context.engine, launch, findCopies(await loadAllProjects(context, launch), note)),
);

export const moveMemory = planning((launch, { folder }: FolderParams) => planMoveMemory(launch, folder));

export const otherMemories = async (context: Context, at: At): Promise<OtherMemory[]> =>
  findOtherMemories(await claudeAt(context, at));

export const recover = planning(async (launch, { folder }: FolderParams) =>
  planRecover(launch, await ownStore(launch), folder),
);

export const setAutoMemory = planning(planAutoMemory);
