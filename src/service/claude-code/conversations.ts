// What conversations really loaded, from Claude Code's transcripts.
import type { ClaudeLaunch } from '../../assistants/claude-code/launch';
import { loadStores } from '../../assistants/claude-code/memory/store';
import { type LastReads, lastReads, notesReadIn } from '../../assistants/claude-code/transcripts/notes-read';
import {
  readConversations,
  readSentText,
  transcriptsFolder,
} from '../../assistants/claude-code/transcripts/transcripts';
import { Refusal } from '../../base/refusal';
import { conversationRemarks, STANDINGS } from '../../features/claude-code/conversations/observation-words';
import { compareWithPrediction, type Observation } from '../../features/claude-code/conversations/observed';
import type { Conversation, FileRead, Injection } from '../../model/conversation';
import { PathNames } from '../../workspace/path-names';
import type { At, Context } from '../context';
import { claudeAt } from './launch';

export interface ObservationEntry extends Observation {
  readonly shownPath: string;
  readonly remark: string;
}

export interface NoteReadEntry extends FileRead {
  readonly shownPath: string;
}

export type InjectionEntry = Omit<Injection, 'command'>;

export interface ConversationEntry extends Omit<Conversation, 'injections' | 'reads'> {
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

function shownPathOf(launch: ClaudeLaunch, path: string): string {
  const { disk, autoMemory } = launch;
  return disk.paths.contains(autoMemory.folder, path)
    ? disk.paths.relative(autoMemory.folder, path)
    : new PathNames(launch).path(path);
}

const noteFoldersOf = async (launch: ClaudeLaunch): Promise<string[]> =>
  (await loadStores(launch)).map(({ folder }) => folder);

function savedLaunch(context: Context, at: At): Promise<ClaudeLaunch> {
  return claudeAt({ ...context, engine: context.engine.over({}) }, at);
}

/** Newest first. */
export async function list(
  context: Context,
  params: At & { readonly most?: number; readonly compare?: boolean },
): Promise<ConversationList> {
  const { engine, pacer } = context;
  const launch = await savedLaunch(context, params);
  // Probed, so that the folder's first appearance is noticed too.
  const { realPath } = await engine.disk.locate(transcriptsFolder(launch));
  const noteFolders = await noteFoldersOf(launch);
  const conversations: ConversationEntry[] = [];
  for (const conversation of await readConversations(engine, launch, { most: params.most, pacer })) {
    const { injections, reads, ...rest } = conversation;
    const observations = params.compare ? await compareWithPrediction(launch, conversation, pacer) : [];
    conversations.push({
      ...rest,
      injections: injections.map(({ id, event, tokens, time }) => ({ id, event, tokens, time })),
      notesRead: notesReadIn(launch, reads, noteFolders).map((it) => ({
        ...it,
        shownPath: shownPathOf(launch, it.path),
      })),
      observations: observations.map((it) => ({
        ...it,
        shownPath: shownPathOf(launch, it.path),
        remark: STANDINGS[it.standing],
      })),
      remarks: conversationRemarks(conversation),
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

/** When Claude last opened each note. The first answer reads all of the repository's transcripts. */
export async function notesLastRead(context: Context, at: At): Promise<LastReads> {
  const launch = await claudeAt(context, at);
  return lastReads(context.engine, launch, await noteFoldersOf(launch), context.pacer);
}
