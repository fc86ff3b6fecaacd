import { memoize } from '../../../base/cache';
import { valueAt } from '../../../base/collections';
import { Pacer } from '../../../base/pacer';
import { byCodeUnit } from '../../../base/text';
import { parseJson } from '../../../formats/json';
import { loadShellReader, type ShellReader } from '../../../formats/shell';
import type { Conversation } from '../../../model/conversation';
import type { FileSystem } from '../../../workspace/file-system';
import { lineAt } from '../../../workspace/line-follower';
import { topFolderOf } from '../../../workspace/site';
import type { Engine } from '../../engine';
import type { ClaudeLaunch } from '../launch';
import { projectFolder } from '../memory/auto-memory';
import { placeOfText, TranscriptDigest } from './digest';
import { FollowedTranscript, type TranscriptFile } from './followed';
import { hookTextsIn, listingIn } from './records';
import { filesTouchedBy } from './shell-files';

const EXTENSION = '.jsonl';
const SUBAGENT_PREFIX = 'agent-';
const UNREADABLE = 'The transcript cannot be read, so what loaded could not be determined.';

/** More than any view shows. Older ones are read again if they are asked for. */
const MOST_FOLLOWED = 50;

export const isOfSubagent = ({ id }: TranscriptFile): boolean => id.startsWith(SUBAGENT_PREFIX);

const followedOn = memoize<FileSystem, Map<string, FollowedTranscript<TranscriptDigest>>>(() => new Map());

function digestFor(launch: ClaudeLaunch, readShell: ShellReader): TranscriptDigest {
  const { paths } = launch.disk;
  const top = topFolderOf(launch);
  return new TranscriptDigest((command, folder) => filesTouchedBy(readShell(command) ?? [], { paths, folder, top }));
}

/** With `isPassing`, as when all are listed, nothing of it is kept for the next time. */
export async function readConversation(
  { fileSystem }: Engine,
  launch: ClaudeLaunch,
  file: TranscriptFile,
  pacer: Pacer,
  isPassing = false,
): Promise<Conversation> {
  const readShell = await loadShellReader();
  const all = followedOn(fileSystem);
  const known = all.get(file.path);
  const followed = known?.continuesIn(file)
    ? known
    : new FollowedTranscript(fileSystem, file.path, digestFor(launch, readShell));
  // The map keeps the order of use.
  all.delete(file.path);
  if (!isPassing) all.set(file.path, followed);
  for (const path of [...all.keys()].slice(0, -MOST_FOLLOWED)) all.delete(path);
  const isReadable = await followed.update(file, pacer);
  const conversation = { id: file.id, modified: file.modified, ...followed.digest.contents };
  return isReadable ? conversation : { ...conversation, isWhole: false, problem: UNREADABLE };
}

/** Newest first. They grow all the time, so they are looked at past the engine's cache, and never watched by it. */
export async function listTranscripts(
  { fileSystem, disk }: Engine,
  folder: string,
  only?: readonly string[],
): Promise<TranscriptFile[]> {
  const entries = (await fileSystem.list(folder)) ?? [];
  const files = await Promise.all(
    entries
      .filter(({ name, kind }) => kind === 'file' && name.endsWith(EXTENSION))
      .map(({ name }) => name.slice(0, -EXTENSION.length))
      .filter((id) => only?.includes(id) ?? true)
      .map(async (id) => {
        const path = disk.paths.child(folder, id + EXTENSION);
        return { ...(await fileSystem.probe(path)), path, id };
      }),
  );
  return files.sort((a, b) => b.modified - a.modified || byCodeUnit(a.id, b.id));
}

export const transcriptsFolder = (launch: ClaudeLaunch): string => projectFolder(launch, launch.folder);

/** Of the conversations that were started in the launch folder, newest first. */
export const listConversations = async (
  engine: Engine,
  launch: ClaudeLaunch,
  only?: readonly string[],
): Promise<TranscriptFile[]> =>
  (await listTranscripts(engine, transcriptsFolder(launch), only)).filter((file) => !isOfSubagent(file));

export async function readConversations(
  engine: Engine,
  launch: ClaudeLaunch,
  { most, pacer = new Pacer() }: { readonly most?: number; readonly pacer?: Pacer } = {},
): Promise<Conversation[]> {
  const conversations: Conversation[] = [];
  for (const file of (await listConversations(engine, launch)).slice(0, most)) {
    conversations.push(await readConversation(engine, launch, file, pacer));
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
