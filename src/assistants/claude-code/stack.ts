import { getOrMake, uniqueBy } from '../../base/collections';
import type { Paths } from '../../base/paths';
import { listOf } from '../../formats/scope';
import { textFieldOf } from '../../formats/verbatim-document';
import type { Viewpoint } from '../../model/stack';
import { underRealFolder } from '../../workspace/site';
import { UnknownViewpoint } from '../assistant';
import { type Cause, type LoadedFile, type ResolvedStack, rootOf, type Selection, type Skipped } from './entries';
import { isInWorkingFolders } from './filters/outside-reads';
import type { ClaudeLaunch } from './launch';
import { findSubagents, notesFolderOfMain, startOfMain, startOfSubagent } from './listings/subagents';
import { readKey, selectOnRead } from './on-read';
import { findInstructionFolder, findReadCandidates, type ReadCandidates } from './read-candidates';
import { onReadCharacters } from './settings/model';
import type { Visit } from './walk';
import { folderAsMatched } from './worktree-paths';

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

/** Reading `c:\app\lib\a.ts` after a launch in `C:\app` loads no memory file from below the launch folder. */
function withoutNested({ disk: { paths }, folder }: ClaudeLaunch, candidates: ReadCandidates): ReadCandidates {
  const isNested = ({ source }: Visit): boolean => !paths.contains(source.folder, folder);
  const lose = (visit: Visit): Visit =>
    !visit.cause && isNested(visit) ? { ...visit, cause: { kind: 'drive-spelling' } } : visit;
  return { files: candidates.files.map(lose), agentsMd: candidates.agentsMd.map(lose) };
}

async function candidatesFor(launch: ClaudeLaunch, file: string): Promise<ReadCandidates> {
  const { paths } = launch.disk;
  const folder = paths.withDriveSpeltAs(launch.folder, paths.parent(file));
  const candidates = await findReadCandidates(launch, await findInstructionFolder(launch, folder));
  return folder === paths.parent(file) ? candidates : withoutNested(launch, candidates);
}

function cutFor(launch: ClaudeLaunch, { model }: Start, visits: readonly Visit[]): readonly Visit[] {
  return model ? visits.map((visit) => ({ ...visit, onReadCharacters: onReadCharacters(launch, model) })) : visits;
}

/** A file of an added folder brings only the rules of those folders above the launch folder that hold it too. */
async function candidatesInAddedFolder(launch: ClaudeLaunch, file: string): Promise<ReadCandidates> {
  const { files } = await findReadCandidates(launch, launch.folder);
  return { files: files.filter(({ source }) => launch.disk.paths.contains(source.folder, file)), agentsMd: [] };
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
  const candidates = {
    files: leadsOutside ? [] : cutFor(launch, start, all.files),
    agentsMd: file === given ? all.agentsMd : [],
  };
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
  const comesBack = ({ source }: LoadedFile): boolean => rootOf(source).kind !== 'agents-md';
  const dropped = read.loaded
    .filter((entry) => !comesBack(entry))
    .map(({ source, document }): Skipped => ({ source, document, cause: { kind: 'compacted' } }));
  return { ...read, loaded: read.loaded.filter(comesBack), skipped: [...dropped, ...read.skipped] };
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
  const waiting = start.skipped
    .filter(isWaiting)
    .map(({ source, document, cause: own }) => ({ source, document, cause: cause ?? own }));
  return [...start.skipped.filter((entry) => !isWaiting(entry)), ...(read?.skipped ?? []), ...waiting];
}

/** One row for each file. What could not be determined is never said not to load. */
function rowsOf(
  paths: Paths,
  loaded: readonly LoadedFile[],
  skipped: readonly Skipped[],
): Pick<ResolvedStack, 'notLoaded' | 'undetermined'> {
  const keyOf = ({ source }: LoadedFile | Skipped): string => paths.key(source.path);
  const undetermined = skipped.filter(({ cause }) => cause.kind === 'undetermined');
  const shown = new Set([...loaded, ...undetermined].map(keyOf));
  const notLoaded = skipped.filter((entry) => !shown.has(keyOf(entry)));
  return { notLoaded: uniqueBy(notLoaded, keyOf), undetermined: uniqueBy(undetermined, keyOf) };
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
  return {
    launchFolder: launch.folder,
    file,
    fileIsOutside: read?.fileIsOutside ?? false,
    viewpoint,
    autoMemoryDir: await notesFolderOfMain(launch),
    loaded,
    ...rowsOf(launch.disk.paths, loaded, skippedInOrder(launch, start, read)),
  };
}
