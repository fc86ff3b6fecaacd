// Reads one conversation in detail.
import { memoize } from '../../../base/cache';
import { getOrMake, mapAsync, valueAt } from '../../../base/collections';
import { Pacer } from '../../../base/pacer';
import { Queue } from '../../../base/queue';
import { parseJson } from '../../../formats/json';
import { loadShellReader } from '../../../formats/shell';
import type { Conversation, WithSubagents } from '../../../model/conversation';
import type { FileSystem } from '../../../workspace/file-system';
import { lineAt, LineFollower } from '../../../workspace/line-follower';
import { topFolderOf } from '../../../workspace/site';
import type { Engine } from '../../engine';
import type { ClaudeLaunch } from '../launch';
import { placeOfText, TranscriptDigest } from './digest';
import { hookTextsIn, listingIn } from './records';
import { shellFileFinder } from './shell-files';
import { isOfSubagent, listConversations, listSubagents, type TranscriptFile } from './transcript-files';

const UNREADABLE = 'The transcript cannot be read, so what loaded could not be determined.';

/** More than any view shows. Older ones are read again if they are asked for. */
const MOST_FOLLOWED = 50;

/** Reads the transcripts of one conversation. From the second time on, it reads only their new lines. */
class ConversationReader {
  private readonly queue = new Queue();
  private readonly followers = new Map<string, LineFollower<TranscriptDigest>>();

  async read({ fileSystem }: Engine, launch: ClaudeLaunch, file: TranscriptFile, pacer: Pacer): Promise<Conversation> {
    const { path, id, size, modified } = file;
    const findShellFiles = shellFileFinder(await loadShellReader(), launch.disk.paths, topFolderOf(launch));
    const wasCutShort = size < (this.followers.get(path)?.offset ?? 0);
    if (wasCutShort) this.followers.delete(path);
    const digest = (): TranscriptDigest => new TranscriptDigest(isOfSubagent(file), findShellFiles);
    const follower = getOrMake(this.followers, path, () => new LineFollower(fileSystem, path, digest()));
    const isReadable = await this.queue.run(() => follower.readUpTo(size, pacer));
    const conversation = { id, modified, ...follower.sink.contents };
    return isReadable ? conversation : { ...conversation, isWhole: false, problem: UNREADABLE };
  }

  async readAll(engine: Engine, launch: ClaudeLaunch, main: TranscriptFile, pacer: Pacer): Promise<WithSubagents> {
    const files = await listSubagents(engine, launch.disk.paths.parent(main.path), main.id);
    const subagents = (await mapAsync(files, (file) => this.read(engine, launch, file, pacer))).reverse();
    return { ...(await this.read(engine, launch, main, pacer)), subagents };
  }
}

/** In the order of their last use. */
const readersOn = memoize<FileSystem, Map<string, ConversationReader>>(() => new Map());

function keptReader({ fileSystem }: Engine, { path }: TranscriptFile): ConversationReader {
  const readers = readersOn(fileSystem);
  const reader = readers.get(path) ?? new ConversationReader();
  readers.delete(path);
  readers.set(path, reader);
  for (const oldest of [...readers.keys()].slice(0, -MOST_FOLLOWED)) readers.delete(oldest);
  return reader;
}

/** Keeps nothing of it. */
export const readConversation: ConversationReader['readAll'] = (engine, launch, file, pacer) =>
  new ConversationReader().readAll(engine, launch, file, pacer);

/** Keeps its place, so that a new message costs only its own lines. */
export const followConversation: ConversationReader['readAll'] = (engine, launch, file, pacer) =>
  keptReader(engine, file).readAll(engine, launch, file, pacer);

/** The newest, without their subagents. */
export async function readConversations(
  engine: Engine,
  launch: ClaudeLaunch,
  { most, pacer = new Pacer() }: { readonly most?: number; readonly pacer?: Pacer } = {},
): Promise<Conversation[]> {
  const files = (await listConversations(engine, launch)).slice(0, most);
  return mapAsync(files, (file) => keptReader(engine, file).read(engine, launch, file, pacer));
}

/** Reads one hook's text or one listing out of a transcript. Undefined if it is not there. */
export async function readSentText(
  engine: Engine,
  launch: ClaudeLaunch,
  conversation: string,
  id: string,
): Promise<string | undefined> {
  const place = placeOfText(id);
  const [file] = await listConversations(engine, launch, conversation);
  if (!place || !file) return undefined;
  const line = await lineAt(engine.fileSystem, file.path, place).catch(() => '');
  const attachment = valueAt(parseJson(line), 'attachment');
  return (listingIn(attachment) ?? hookTextsIn(attachment)[place.index])?.text;
}
