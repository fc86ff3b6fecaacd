// What conversations really loaded, from Claude Code's transcripts.
import { shortName } from '../../analysis/edits/short-name';
import { loadStores } from '../../assistants/claude-code/memory/store';
import { notesReadIn } from '../../assistants/claude-code/transcripts/notes-read';
import { listConversations, transcriptsFolder } from '../../assistants/claude-code/transcripts/transcript-files';
import {
  followConversation,
  readConversation,
  readSentText,
} from '../../assistants/claude-code/transcripts/transcripts';
import { Refusal } from '../../base/refusal';
import { findLackedScopes, findMisses } from '../../features/claude-code/conversations/misses';
import { conversationRemarks, STANDINGS } from '../../features/claude-code/conversations/observation-words';
import { compareWithPrediction, type Observation } from '../../features/claude-code/conversations/observed';
import type { Conversation, FileRead, Injection } from '../../model/conversation';
import type { MissEntry } from '../../model/conversation-words';
import type { At, Context } from '../context';
import { claudeAt } from './launch';

export { noteUsage, usage, useOfFile } from './usage';

export interface ObservationEntry extends Observation {
  readonly shownPath: string;
  readonly remark: string;
}

export interface NoteReadEntry extends FileRead {
  readonly shownPath: string;
}

export type InjectionEntry = Omit<Injection, 'command'>;

export interface ConversationEntry extends Omit<Conversation, 'injections' | 'reads' | 'touches'> {
  readonly missed: readonly MissEntry[];
  readonly injections: readonly InjectionEntry[];
  readonly notesRead: readonly NoteReadEntry[];
  readonly remarks: readonly string[];
  /** Empty unless a comparison was asked for. */
  readonly observations: readonly ObservationEntry[];
}

export interface ConversationList {
  /** The real path of the folder with the transcripts. */
  readonly folder: string;
  readonly conversations: readonly ConversationEntry[];
}

export interface SentTextParams extends At {
  readonly conversation: string;
  /** The id of an injection or a listing. */
  readonly part: string;
}

/** Of the launch folder's conversations, newest first. */
export async function ids(context: Context, at: At): Promise<string[]> {
  return (await listConversations(context.engine, await claudeAt(context, at))).map(({ id }) => id);
}

/** Newest first. `only` names one by its id. */
export async function list(
  context: Context,
  params: At & { readonly most?: number; readonly only?: string; readonly compare?: boolean },
): Promise<ConversationList> {
  const { engine, pacer, isLive } = context;
  // Claude Code never sees an editor's unsaved text.
  const launch = await claudeAt({ ...context, engine: isLive ? engine.over({}) : engine }, params);
  // Probed, so that the folder's first appearance is noticed too.
  const { realPath } = await engine.disk.locate(transcriptsFolder(launch));
  const noteFolders = (await loadStores(launch)).map(({ folder }) => folder);
  const nameOf = (path: string): string => shortName(launch, path, launch.autoMemory.folder);
  const shown = <Item extends { readonly path: string }>(item: Item): Item & { shownPath: string } => ({
    ...item,
    shownPath: nameOf(item.path),
  });
  const read = isLive ? followConversation : readConversation;
  const conversations: ConversationEntry[] = [];
  for (const file of (await listConversations(engine, launch, params.only)).slice(0, params.most)) {
    const conversation = await read(engine, launch, file, pacer);
    const { id, version, modified, loads, listings, hookProblems, isWhole, problem, injections, reads } = conversation;
    const observations = params.compare ? await compareWithPrediction(launch, conversation, pacer) : [];
    const lacked = await findLackedScopes(launch, conversation);
    const misses = await findMisses(launch, conversation, lacked, pacer);
    conversations.push({
      missed: misses.map((it) => ({ ...shown(it), shownFile: nameOf(it.file) })),
      injections: injections.map(({ id, event, tokens, time }) => ({ id, event, tokens, time })),
      notesRead: notesReadIn(launch, reads, noteFolders).map(shown),
      observations: observations.map((it) => ({ ...shown(it), remark: STANDINGS[it.standing] })),
      remarks: conversationRemarks(conversation, lacked),
      ...{ id, version, modified, loads, listings, hookProblems, isWhole, problem },
    });
  }
  return { folder: realPath, conversations };
}

/** It is private: ask only when the person does. */
export async function text(context: Context, params: SentTextParams): Promise<string> {
  const found = await readSentText(context.engine, await claudeAt(context, params), params.conversation, params.part);
  if (found === undefined) throw new Refusal('That text is no longer in the transcript.');
  return found;
}
