import { memoize } from '../../../base/cache';
import { getOrMake, valueAt } from '../../../base/collections';
import { Pacer } from '../../../base/pacer';
import { Queue } from '../../../base/queue';
import { byCodeUnit } from '../../../base/text';
import { parseJson } from '../../../formats/json';
import type { Conversation } from '../../../model/conversation';
import type { FileSystem, Probe } from '../../../workspace/file-system';
import { lineAt, LineFollower, UnreadableFile } from '../../../workspace/line-follower';
import type { Engine } from '../../engine';
import type { ClaudeLaunch } from '../launch';
import { projectFolder } from '../memory/auto-memory';
import { placeOfText, TranscriptDigest } from './digest';
import { hookTextsIn, listingIn } from './records';

const EXTENSION = '.jsonl';
const SUBAGENT_PREFIX = 'agent-';
const UNREADABLE = 'The transcript cannot be read, so what loaded could not be determined.';

export interface TranscriptFile extends Probe {
  readonly path: string;
  readonly id: string;
}

/** One transcript. Each update reads only the lines added since the last. */
class FollowedTranscript {
  private readonly queue = new Queue();
  private readonly digest: TranscriptDigest;
  readonly follower: LineFollower;

  constructor(fileSystem: FileSystem, { path, id }: TranscriptFile) {
    this.digest = new TranscriptDigest(id.startsWith(SUBAGENT_PREFIX));
    this.follower = new LineFollower(fileSystem, path, this.digest);
  }

  async look({ id, size, modified }: TranscriptFile, pacer: Pacer): Promise<Conversation> {
    try {
      await this.queue.run(() => this.follower.readUpTo(size, pacer));
      return { id, modified, ...this.digest.contents };
    } catch (error) {
      if (!(error instanceof UnreadableFile)) throw error;
      return { id, modified, ...this.digest.contents, isWhole: false, problem: UNREADABLE };
    }
  }
}

const followedOn = memoize<FileSystem, Map<string, FollowedTranscript>>(() => new Map());

export function readConversation({ fileSystem }: Engine, file: TranscriptFile, pacer: Pacer): Promise<Conversation> {
  const followed = followedOn(fileSystem);
  const wasCutShort = file.size < (followed.get(file.path)?.follower.offset ?? 0);
  if (wasCutShort) followed.delete(file.path);
  return getOrMake(followed, file.path, () => new FollowedTranscript(fileSystem, file)).look(file, pacer);
}

/** Newest first. They grow all the time, so they are looked at past the engine's cache, and never watched by it. */
export async function listTranscripts({ fileSystem, disk }: Engine, folder: string): Promise<TranscriptFile[]> {
  const entries = (await fileSystem.list(folder)) ?? [];
  const files = await Promise.all(
    entries
      .filter(({ name, kind }) => kind === 'file' && name.endsWith(EXTENSION))
      .map(async ({ name }) => {
        const path = disk.paths.child(folder, name);
        return { ...(await fileSystem.probe(path)), path, id: name.slice(0, -EXTENSION.length) };
      }),
  );
  return files.sort((a, b) => b.modified - a.modified || byCodeUnit(a.id, b.id));
}

export const transcriptsFolder = (launch: ClaudeLaunch): string => projectFolder(launch, launch.folder);

/** The conversations that were started in the launch folder, newest first. */
export async function readConversations(
  engine: Engine,
  launch: ClaudeLaunch,
  { most, pacer = new Pacer() }: { readonly most?: number; readonly pacer?: Pacer } = {},
): Promise<Conversation[]> {
  const files = await listTranscripts(engine, transcriptsFolder(launch));
  const conversations: Conversation[] = [];
  for (const file of files.filter(({ id }) => !id.startsWith(SUBAGENT_PREFIX)).slice(0, most)) {
    conversations.push(await readConversation(engine, file, pacer));
  }
  return conversations;
}

/** Reads one hook's text or one listing out of a transcript. Undefined if it is not there. */
export async function readSentText(
  { fileSystem, disk }: Engine,
  launch: ClaudeLaunch,
  conversation: string,
  id: string,
): Promise<string | undefined> {
  const place = placeOfText(id);
  if (!place || /[\\/]/.test(conversation)) return undefined;
  const path = disk.paths.child(transcriptsFolder(launch), conversation + EXTENSION);
  const line = await lineAt(fileSystem, path, place).catch(() => '');
  const attachment = valueAt(parseJson(line), 'attachment');
  return (listingIn(attachment) ?? hookTextsIn(attachment)[place.index])?.text;
}
