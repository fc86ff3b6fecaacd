// What conversations really loaded, from Claude Code's transcripts.
import { conversationRemarks, STANDINGS } from '../analysis/observation-words';
import { compareWithPrediction, type Conversation, type Observation } from '../analysis/observed';
import type { ClaudeLaunch } from '../assistants/claude-code/launch';
import { Transcripts, transcriptsFolder } from '../assistants/claude-code/transcripts/transcripts';
import type { Engine } from '../assistants/engine';
import { getOrMake } from '../base/collections';
import { Queue } from '../base/queue';
import { PathNames } from '../workspace/path-names';
import { type At, claudeAt, type Context } from './context';

export interface ObservationEntry extends Observation {
  readonly shownPath: string;
  readonly remark: string;
}

export interface ConversationEntry extends Conversation {
  readonly remarks: readonly string[];
  readonly observations: readonly ObservationEntry[];
}

export interface ConversationList {
  /** The real path of the folder with the transcripts. */
  readonly folder: string;
  readonly conversations: readonly ConversationEntry[];
}

const readers = new WeakMap<Engine, { readonly transcripts: Transcripts; readonly queue: Queue }>();

async function observationsOf(launch: ClaudeLaunch, conversation: Conversation): Promise<ObservationEntry[]> {
  const names = new PathNames(launch);
  const { paths } = launch.disk;
  return (await compareWithPrediction(launch, conversation)).map((it) => ({
    ...it,
    shownPath: paths.contains(launch.autoMemory.folder, it.path) ? paths.name(it.path) : names.path(it.path),
    remark: STANDINGS[it.standing],
  }));
}

/** Newest first. */
export async function list(
  context: Context,
  params: At & { readonly most?: number; readonly compare?: boolean },
): Promise<ConversationList> {
  const launch = await claudeAt(context, params);
  // Probed, so that the folder's first appearance is noticed too.
  const { realPath } = await launch.disk.locate(transcriptsFolder(launch));
  const { transcripts, queue } = getOrMake(readers, context.engine, () => ({
    transcripts: new Transcripts(),
    queue: new Queue(),
  }));
  const conversations: ConversationEntry[] = [];
  for (const conversation of await queue.run(() => transcripts.list(launch, params.most))) {
    const observations = params.compare ? await observationsOf(launch, conversation) : [];
    conversations.push({ ...conversation, observations, remarks: conversationRemarks(conversation) });
  }
  return { folder: realPath, conversations };
}
