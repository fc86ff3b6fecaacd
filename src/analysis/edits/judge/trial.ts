// A trial works out what loads without and with a change, for each person whom the change concerns.
import type { Assistant, Launch } from '../../../assistants/assistant';
import type { Engine } from '../../../assistants/engine';
import type { Roster } from '../../../assistants/roster';
import { Pacer } from '../../../base/pacer';
import { backwards, type FileChange, type Intent, movedPath } from '../../../model/plan';
import { KnownMatches } from '../../../workspace/patterns/line-classes';
import { type Project, type ProjectFolder, scanProject } from '../../../workspace/scan';
import { topFolderOf } from '../../../workspace/site';
import { withoutMemoryFiles } from '../../covered-files';
import { earlierEngine, plannedEngine, teammateEngines } from './engines';
import { findFoldersInReach, findSubjects, type Side } from './narrowing';
import { measureReach, type Reach, type Shift, shiftsBetween } from './reach';

export interface JudgeOptions {
  /** The one that `launch` is of. The default one, if absent. */
  readonly assistant?: Assistant;
  readonly addedFolders?: readonly string[];
  /** A scan of the launch folder, or the way to a shared one, which saves making one. */
  readonly project?: Project | (() => Promise<Project>);
  readonly pacer?: Pacer;
  /** What else to tell the user of a draft that has passed. */
  readonly remarksOn?: (trial: Trial) => Promise<string[]>;
}

/** Who launches, and where. */
interface Launcher {
  /** A teammate has only what git tracks. */
  readonly person: 'user' | 'teammate';
  /** A launch at the top of the checkout, while the user's own is in a package. */
  readonly isFromRoot: boolean;
}

/** One launch, without and with the change. Folders that the change cannot reach may be left out of both. */
export interface Comparison extends Launcher {
  readonly before: Reach;
  readonly after: Reach;
  readonly shifts: readonly Shift[];
  /** At launch. Negative for a saving. */
  readonly addedTokens: number;
}

export interface Trial {
  readonly assistant: Assistant;
  readonly roster: Roster;
  /** The user's machine with the change made. */
  readonly planned: Engine;
  /** The user's own launch. */
  readonly own: Comparison;
  readonly others: readonly Comparison[];
  /** Every link that the user's launches went through. */
  readonly links: ReadonlySet<string>;
  /** Absent for a change that needs no scan. */
  readonly project?: Project;
  /** The project's folders that hold instructions after the change. */
  readonly holders: readonly string[];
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

async function obtainProject(launch: Launch, pacer: Pacer, given?: JudgeOptions['project']): Promise<Project> {
  return typeof given === 'function' ? given() : (given ?? scanProject(launch, pacer));
}

/** The folders of a package, as a launch in `root` names them. */
function seenFrom({ disk }: Launch, root: string, folders: readonly ProjectFolder[]): ProjectFolder[] {
  return folders.map((folder) => ({ ...folder, relative: `${disk.paths.relative(root, folder.path)}/` }));
}

function otherLaunchers({ git, folder, disk }: Launch): Launcher[] {
  if (!git) return [];
  const teammate: Launcher = { person: 'teammate', isFromRoot: false };
  if (disk.paths.same(git.checkout, folder)) return [teammate];
  return [teammate, { person: 'user', isFromRoot: true }, { person: 'teammate', isFromRoot: true }];
}

export async function runTrial(
  engine: Engine,
  launch: Launch,
  changes: readonly FileChange[],
  intent: Intent,
  { addedFolders = [], pacer = new Pacer(), ...options }: JudgeOptions,
): Promise<Trial> {
  const assistant = options.assistant ?? (await engine.assistants.load());
  const { paths } = engine.disk;
  const moves = intent.follows ?? [];
  const links = new Set<string>();
  const planned = await plannedEngine(engine, changes, links);
  const cloneOf = teammateEngines(await planned.site(launch.givenFolder));

  // Notes load at launch or not at all, so a change to them alone needs no look at the project's files.
  const { autoMemoryDir } = await assistant.stack(launch, {});
  const onlyNotes = !moves.length && changes.every(({ path }) => autoMemoryDir && paths.contains(autoMemoryDir, path));
  const project = onlyNotes ? undefined : await obtainProject(launch, pacer, options.project);
  const folders = withoutMemoryFiles(launch, project?.folders ?? []);
  const created = changes.filter(({ before }) => before === undefined).map(({ path }) => path);
  const after: World = { engine: planned, folders: withInstructionFolders(launch, folders, created) };
  let before: World = { engine, folders };
  if (moves.length) {
    const earlier = await earlierEngine(engine, moves);
    const earlierLaunch = await earlier.launch(assistant, movedPath(paths, backwards(moves), launch.givenFolder));
    const rename = (path: string): string => movedPath(paths, moves, path);
    const earlierProject = await scanProject(earlierLaunch, pacer);
    before = { engine: earlier, folders: withoutMemoryFiles(earlierLaunch, earlierProject.folders), rename };
  }

  const checkout = topFolderOf(launch);
  const matches = new KnownMatches();
  const subjects = await findSubjects(launch, changes, intent);
  async function start(world: World, { person, isFromRoot }: Launcher): Promise<Side> {
    const machine = person === 'teammate' ? cloneOf(world.engine, world.rename) : world.engine;
    const given = world.rename ? movedPath(paths, backwards(moves), launch.folder) : launch.folder;
    const added = person === 'user' && !isFromRoot ? addedFolders : [];
    return {
      launch: await machine.launch(assistant, isFromRoot ? checkout : given, added),
      folders: isFromRoot ? seenFrom(launch, checkout, world.folders) : world.folders,
    };
  }
  async function compare(launcher: Launcher): Promise<Comparison> {
    const [oldSide, newSide] = [await start(before, launcher), await start(after, launcher)];
    async function compareIn(only?: ReadonlySet<string>): Promise<Comparison> {
      const foldersOf = ({ folders }: Side): ProjectFolder[] =>
        folders.filter(({ path }) => only?.has(paths.key(path)) ?? true);
      const old = await measureReach(assistant, oldSide.launch, foldersOf(oldSide), pacer, matches, before.rename);
      const now = await measureReach(assistant, newSide.launch, foldersOf(newSide), pacer, matches);
      const addedTokens = now.launchTokens - old.launchTokens;
      return { ...launcher, before: old, after: now, shifts: shiftsBetween(old, now), addedTokens };
    }
    const narrowing = project && subjects && { assistant, project, subjects, pacer };
    const inReach = narrowing && (await findFoldersInReach(oldSide, newSide, narrowing));
    const comparison = await compareIn(inReach);
    // Any other file that shifts may load in other folders too, which have to be counted.
    return inReach && comparison.shifts.some(({ identity }) => !subjects.has(identity)) ? compareIn() : comparison;
  }

  const own = await compare({ person: 'user', isFromRoot: false });
  const concernsOthers = moves.length > 0 || changes.some(({ path }) => paths.contains(checkout, path));
  const others: Comparison[] = [];
  for (const launcher of concernsOthers ? otherLaunchers(launch) : []) others.push(await compare(launcher));
  const holders = [...new Set(after.folders.map(({ instructionFolder }) => instructionFolder))];
  return { assistant, roster: engine.assistants, planned, own, others, links, project, holders };
}
