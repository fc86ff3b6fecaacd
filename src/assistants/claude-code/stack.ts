import { getOrMake, uniqueBy } from '../../base/collections';
import { listOf } from '../../formats/scope';
import { textFieldOf } from '../../formats/verbatim-document';
import type { Stack, Viewpoint } from '../../model/stack';
import { underRealFolder } from '../../workspace/site';
import { UnknownViewpoint } from '../assistant';
import { type Cause, isOfAgentsMd, type LoadedFile, type Skipped, type SourceFile } from './entries';
import { isInWorkingFolders } from './filters/outside-reads';
import type { ClaudeLaunch } from './launch';
import { notesFolderOfMain, startOfMain, startOfSubagent } from './listings/subagent-memory';
import { findSubagents } from './listings/subagents';
import { readKey, selectOnRead } from './on-read';
import { findInstructionFolder, findReadCandidates } from './read-candidates';
import { type Selection, selectionOf, skipFor } from './selection';
import { onReadCharacters } from './settings/model';
import type { Visit } from './walk';
import { folderAsMatched } from './worktree-paths';

type StackHead = Pick<Stack, 'launchFolder' | 'file' | 'fileIsOutside' | 'viewpoint' | 'autoMemoryDir'>;

export interface ResolvedStack extends StackHead {
  readonly loaded: readonly LoadedFile[];
  readonly notLoaded: readonly Skipped[];
  readonly undetermined: readonly Skipped[];
}

/** What a conversation holds before it reads a file. */
interface Start extends Selection {
  /** That of a subagent, if it has its own. */
  readonly model?: string;
}

/** What reading a file adds. */
interface ReadResult extends Selection {
  readonly fileIsOutside: boolean;
}

/** On Windows Claude Code compares these paths as text, but for the drive letter. */
function isInLaunchFolder({ disk: { paths }, folder }: ClaudeLaunch, file: string): boolean {
  if (!paths.contains(folder, file)) return false;
  return paths.platform !== 'win32' || paths.withLargeDrive(file).startsWith(paths.withLargeDrive(folder));
}

async function candidatesFor(launch: ClaudeLaunch, file: string): Promise<Visit[]> {
  const { paths } = launch.disk;
  const folder = paths.withDriveSpeltAs(launch.folder, paths.parent(file));
  const visits = (await findReadCandidates(launch, await findInstructionFolder(launch, folder))).flat();
  if (folder === paths.parent(file)) return visits;
  // Reading `c:\app\lib\a.ts` after a launch in `C:\app` loads no memory file from below the launch folder.
  const isLost = ({ source, cause }: Visit): boolean => !cause && !paths.contains(source.folder, launch.folder);
  return visits.map((visit) => (isLost(visit) ? skipFor({ kind: 'drive-spelling' }, visit) : visit));
}

/** A file of an added folder brings only the rules of those folders above the launch folder that hold it too. */
async function candidatesInAddedFolder(launch: ClaudeLaunch, file: string): Promise<Visit[]> {
  const visits = (await findReadCandidates(launch, launch.folder)).flat();
  return visits.filter(({ source }) => launch.disk.paths.contains(source.folder, file));
}

async function resolveRead(launch: ClaudeLaunch, given: string, start: Start): Promise<ReadResult> {
  const { paths } = launch.disk;
  const file = underRealFolder(launch, given);
  const isWorkedIn = (path: string): Promise<boolean> => isInWorkingFolders(launch, launch.addedFolders, path);
  const isAdded = !paths.contains(launch.folder, file) && (await isWorkedIn(file));
  if (!isAdded && !isInLaunchFolder(launch, file)) return { loaded: [], skipped: [], fileIsOutside: true };
  const all = await (isAdded ? candidatesInAddedFolder : candidatesFor)(launch, file);
  const realPath = await launch.disk.realPathOf(file);
  const leadsOutside = !(await isWorkedIn(realPath));
  // Nested AGENTS.md files go by the path as it is written; all others by where it leads.
  const reached = all.filter((visit) => (isOfAgentsMd(visit) ? file === given : !leadsOutside));
  const ownCut = start.model && { onReadCharacters: onReadCharacters(launch, start.model) };
  const candidates = ownCut ? reached.map((visit) => ({ ...visit, ...ownCut })) : reached;
  const relativeTo = (base: string): string =>
    paths.relative(base, paths.child(folderAsMatched(launch, base, paths.parent(file)), paths.name(file)));
  const relatives = new Map<string, string>();
  const selection = selectOnRead(paths, candidates, {
    file,
    alreadyLoaded: loadedKeys(launch, start),
    denial: launch.denied([file, realPath]),
    verdictOf: ({ source: { folder }, document }) =>
      listOf(document.patterns).decide(getOrMake(relatives, folder, () => relativeTo(folder))),
  });
  return { ...selection, fileIsOutside: isAdded || leadsOutside };
}

/** Compaction reads the last few files again, which brings back all but the nested AGENTS.md files. */
function afterCompaction(read: ReadResult): ReadResult {
  const entries = read.loaded.map((entry) => (isOfAgentsMd(entry) ? skipFor({ kind: 'compacted' }, entry) : entry));
  return { ...read, ...selectionOf([...entries, ...read.skipped]) };
}

async function resolveStart(launch: ClaudeLaunch, viewpoint: Viewpoint): Promise<Start> {
  if (viewpoint.kind !== 'agent') return startOfMain(launch);
  const subagents = await findSubagents(launch);
  const subagent = subagents.find(({ name }) => name === viewpoint.name);
  if (!subagent) {
    const known = subagents.map(({ name }) => name).join(', ');
    throw new UnknownViewpoint(`There is no subagent named "${viewpoint.name}". There are: ${known}.`);
  }
  const model = subagent.definition && textFieldOf(subagent.definition.document, 'model');
  return { ...(await startOfSubagent(launch, subagent)), model: model === 'inherit' ? undefined : model };
}

export const loadedKeys = ({ disk }: ClaudeLaunch, { loaded }: Selection): Set<string> =>
  new Set(loaded.map(({ source }) => readKey(disk.paths, source.path)));

/** Why a scoped rule was not matched against the file. Undefined if there simply is no file. */
function causeWithoutVerdict({ switchedOff }: ClaudeLaunch, read: ReadResult | undefined): Cause | undefined {
  if (switchedOff) return { kind: 'switched-off', by: switchedOff };
  return read && { kind: read.fileIsOutside ? 'file-outside' : 'outside-on-read' };
}

/** The most specific cause first: "does not match this file" says more than "waits for a read". */
function skippedInOrder(launch: ClaudeLaunch, start: Selection, read: ReadResult | undefined): Skipped[] {
  const isWaiting = ({ cause }: Skipped): boolean => cause.kind === 'awaits-read';
  const cause = causeWithoutVerdict(launch, read);
  const waiting = start.skipped.filter(isWaiting).map((entry) => skipFor(cause, entry));
  return [...start.skipped.filter((entry) => !isWaiting(entry)), ...(read?.skipped ?? []), ...waiting];
}

export async function resolveStack(
  launch: ClaudeLaunch,
  file: string | undefined,
  viewpoint: Viewpoint,
): Promise<ResolvedStack> {
  const start = await resolveStart(launch, viewpoint);
  let read = file ? await resolveRead(launch, file, start) : undefined;
  if (read && viewpoint.kind === 'compacted') read = afterCompaction(read);
  const loaded = [...start.loaded, ...(read?.loaded ?? [])];
  const skipped = skippedInOrder(launch, start, read);

  // One row for each file. What could not be determined is never said not to load.
  const keyOf = ({ source }: SourceFile): string => launch.disk.paths.key(source.path);
  const undetermined = skipped.filter(({ cause }) => cause.kind === 'undetermined');
  const shown = new Set([...loaded, ...undetermined].map(keyOf));
  const notLoaded = skipped.filter((entry) => !shown.has(keyOf(entry)));
  return {
    launchFolder: launch.folder,
    file,
    fileIsOutside: read?.fileIsOutside ?? false,
    viewpoint,
    autoMemoryDir: await notesFolderOfMain(launch),
    loaded,
    notLoaded: uniqueBy(notLoaded, keyOf),
    undetermined: uniqueBy(undetermined, keyOf),
  };
}
