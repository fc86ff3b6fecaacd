// Resolves over the planned files and over today's, for each person whom a change concerns.
import type { Assistant, Launch } from '../../../assistants/assistant';
import type { Engine } from '../../../assistants/engine';
import type { Roster } from '../../../assistants/roster';
import { Pacer } from '../../../base/pacer';
import { backwards, type FileChange, type Move, movedPath } from '../../../model/plan';
import { type Project, type ProjectFolder, scanProject } from '../../../workspace/scan';
import { withoutMemoryFiles } from '../../covered-files';
import { earlierEngine, plannedEngine, teammateEngine } from './engines';
import { measureReach, type Reach, type Shift, shiftsBetween } from './reach';

export interface JudgeOptions {
  /** The one that `launch` is of. The default one, if absent. */
  readonly assistant?: Assistant;
  readonly addedFolders?: readonly string[];
  /** A scan of the launch folder, or the way to a shared one, which saves making one. */
  readonly project?: Project | (() => Promise<Project>);
  readonly pacer?: Pacer;
}

/** One person's launch in one folder, without and with the change. */
export interface Comparison {
  readonly isTeammate: boolean;
  /** A launch at the top of the checkout, while the user's own is in a package. */
  readonly isFromRoot: boolean;
  readonly before: Reach;
  readonly after: Reach;
  readonly shifts: readonly Shift[];
}

export interface Trial {
  readonly assistant: Assistant;
  readonly roster: Roster;
  /** The user's own launch. */
  readonly own: Comparison;
  readonly others: readonly Comparison[];
  /** Every link that the user's launches went through. */
  readonly links: ReadonlySet<string>;
}

/** A machine, the project's files on it, and the present name of each. */
interface World {
  readonly engine: Engine;
  readonly folders: readonly ProjectFolder[];
  readonly rename?: (path: string) => string;
}

/** A file that a change creates can make a folder one that holds instructions. */
function withInstructionFolders(
  launch: Launch,
  folders: readonly ProjectFolder[],
  created: readonly string[],
): ProjectFolder[] {
  const { paths } = launch.disk;
  const holders = created
    .flatMap((path) => paths.lineage(path))
    .filter((step) => launch.disk.assistantFiles.leadsToInstructions(paths.name(step)))
    .map((step) => paths.parent(step))
    .sort((a, b) => b.length - a.length);
  return folders.map((folder) => {
    const holder = holders.find(
      (it) => paths.contains(it, folder.path) && paths.contains(folder.instructionFolder, it),
    );
    return holder ? { ...folder, instructionFolder: holder } : folder;
  });
}

export async function projectOf(launch: Launch, pacer: Pacer, given?: JudgeOptions['project']): Promise<Project> {
  return typeof given === 'function' ? given() : (given ?? scanProject(launch, pacer));
}

async function foldersOf(launch: Launch, pacer: Pacer, given?: JudgeOptions['project']): Promise<ProjectFolder[]> {
  return withoutMemoryFiles(launch, (await projectOf(launch, pacer, given)).folders);
}

/** The folders of a package, as a launch in `root` names them. */
function seenFrom({ disk }: Launch, root: string, folders: readonly ProjectFolder[]): ProjectFolder[] {
  return folders.map((folder) => ({ ...folder, relative: `${disk.paths.relative(root, folder.path)}/` }));
}

export async function runTrial(
  engine: Engine,
  launch: Launch,
  changes: readonly FileChange[],
  moves: readonly Move[],
  { addedFolders = [], project, pacer = new Pacer(), ...options }: JudgeOptions,
): Promise<Trial> {
  const assistant = options.assistant ?? (await engine.assistants.load());
  const { paths } = engine.disk;
  const links = new Set<string>();
  const planned = await plannedEngine(engine, changes, links);
  const sharing = await planned.site(launch.givenFolder);

  // Notes load at launch or not at all, so a change to them alone needs no look at the project's files.
  const { autoMemoryDir } = await assistant.stack(launch, {});
  const onlyNotes = !moves.length && changes.every(({ path }) => autoMemoryDir && paths.contains(autoMemoryDir, path));
  const folders = onlyNotes ? [] : await foldersOf(launch, pacer, project);
  const created = changes.filter(({ before }) => before === undefined).map(({ path }) => path);
  const after: World = { engine: planned, folders: withInstructionFolders(launch, folders, created) };
  let before: World = { engine, folders };
  if (moves.length) {
    const earlier = await earlierEngine(engine, moves);
    const earlierLaunch = await earlier.launch(assistant, movedPath(paths, backwards(moves), launch.givenFolder));
    const rename = (path: string): string => movedPath(paths, moves, path);
    before = { engine: earlier, folders: await foldersOf(earlierLaunch, pacer), rename };
  }

  async function measure(world: World, isTeammate: boolean, root: string | undefined): Promise<Reach> {
    const machine = isTeammate ? teammateEngine(world.engine, sharing, world.rename) : world.engine;
    const given = world.rename ? movedPath(paths, backwards(moves), launch.folder) : launch.folder;
    const started = await machine.launch(assistant, root ?? given, isTeammate || root ? [] : addedFolders);
    const seen = root ? seenFrom(launch, root, world.folders) : world.folders;
    return measureReach(assistant, started, seen, pacer, world.rename);
  }
  async function compare(isTeammate: boolean, root?: string): Promise<Comparison> {
    const old = await measure(before, isTeammate, root);
    const now = await measure(after, isTeammate, root);
    return { isTeammate, isFromRoot: !!root, before: old, after: now, shifts: shiftsBetween(old, now) };
  }

  const own = await compare(false);
  const others: Comparison[] = [];
  const concernsOthers =
    moves.length > 0 || changes.some(({ path }) => paths.contains(launch.git?.checkout ?? launch.folder, path));
  const checkout = concernsOthers ? launch.git?.checkout : undefined;
  if (checkout) others.push(await compare(true));
  if (checkout && !paths.same(checkout, launch.folder))
    others.push(await compare(false, checkout), await compare(true, checkout));
  return { assistant, roster: engine.assistants, own, others, links };
}
