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
import { planPromote, type Promotion } from '../../../features/claude-code/notes/promote';
import { findCopies, planPromoteCopies } from '../../../features/claude-code/notes/promote-copies';
import { planRecover } from '../../../features/claude-code/notes/recover';
import { planRename } from '../../../features/claude-code/notes/rename-note';
import type { Plan } from '../../../model/plan';
import type { At, Context } from '../../context';
import { judgeOptions } from '../../judge-options';
import { claudeAt } from '../launch';
import { loadAllProjects } from '../other-projects';
import { findNote, judged } from './find';

interface NoteParams extends At {
  /** The path of a note. */
  readonly note: string;
}

const ownStore = ({ disk, autoMemory }: ClaudeLaunch): Promise<MemoryStore> => loadStore(disk, autoMemory.folder);

export const suggestName = (
  _: Context,
  { text, fallback }: { readonly text: string; readonly fallback: string },
): string => slugOf(text, fallback);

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

export async function remember(context: Context, params: At & NewNote): Promise<Plan> {
  const launch = await claudeAt(context, params);
  const draft = await planRemember(launch.disk, await ownStore(launch), params);
  const { enabled, decidedBy } = launch.autoMemory;
  if (enabled || !decidedBy) return judged(context, launch, params, draft);
  const remark = `Claude will not see it while ${new Wording(launch).switchName(decidedBy)} keeps auto memory off.`;
  return judged(context, launch, params, { ...draft, remarks: [...(draft.remarks ?? []), remark] });
}

export async function renameNote(context: Context, params: NoteParams & { readonly name: string }): Promise<Plan> {
  const launch = await claudeAt(context, params);
  const { store, note } = await findNote(launch, params.note);
  return judged(context, launch, params, planRename(launch.disk, store, note, params.name));
}

/** What Forget would take out of the index. */
export async function indexEntries(context: Context, params: NoteParams): Promise<string[]> {
  const launch = await claudeAt(context, params);
  const { store, note } = await findNote(launch, params.note);
  const source = store.index?.document.source ?? '';
  return removalOfNote(launch.disk, store, note, 'likely').entries.map(({ start, end }) =>
    source.slice(start, end).trim(),
  );
}

export async function forget(context: Context, params: NoteParams): Promise<Plan> {
  const launch = await claudeAt(context, params);
  const { store, note } = await findNote(launch, params.note);
  return judged(context, launch, params, planForget(launch.disk, store, note));
}

export async function promote(context: Context, params: NoteParams & Pick<Promotion, 'target'>): Promise<Plan> {
  const launch = await claudeAt(context, params);
  const promotion = { ...(await findNote(launch, params.note)), target: params.target };
  const draft = planPromote(context.engine, launch, promotion, judgeOptions(context, launch, params));
  return judged(context, launch, params, draft);
}

/** The projects that have the same note, its own included. */
export async function projectsWithNote(context: Context, params: NoteParams): Promise<string[]> {
  const stores = await loadAllProjects(context, await claudeAt(context, params));
  return findCopies(stores, params.note).map(({ store }) => store.shownName);
}

/** Puts the note into the user's CLAUDE.md once, and forgets it in every project. */
export async function promoteCopies(context: Context, params: NoteParams): Promise<Plan> {
  const launch = await claudeAt(context, params);
  const copies = findCopies(await loadAllProjects(context, launch), params.note);
  return judged(context, launch, params, planPromoteCopies(context.engine, launch, copies));
}

export async function moveMemory(context: Context, params: At & { readonly folder: string }): Promise<Plan> {
  const launch = await claudeAt(context, params);
  return judged(context, launch, params, planMoveMemory(launch, params.folder));
}

export const otherMemories = async (context: Context, at: At): Promise<OtherMemory[]> =>
  findOtherMemories(await claudeAt(context, at));

export async function recover(context: Context, params: At & { readonly folder: string }): Promise<Plan> {
  const launch = await claudeAt(context, params);
  return judged(context, launch, params, planRecover(launch, await ownStore(launch), params.folder));
}

export async function setAutoMemory(
  context: Context,
  params: At & { readonly scope: 'local' | 'user'; readonly enabled: boolean },
): Promise<Plan> {
  const launch = await claudeAt(context, params);
  return judged(context, launch, params, planAutoMemory(launch, params.scope, params.enabled));
}

export * from './review';
