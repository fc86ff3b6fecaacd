// Finds the folders whose files a change can reach, so that a trial need not look at the rest.
import type { Assistant, Launch, Route } from '../../../assistants/assistant';
import type { Pacer } from '../../../base/pacer';
import type { FileChange, Intent } from '../../../model/plan';
import type { Project, ProjectFolder } from '../../../workspace/scan';
import { EVERY_FILE, linesOfAll, matcherOf, matchingFiles, searchOf } from '../../matching-files';
import { identityOf } from './reach';

/** One launch and the project's folders, without or with a change. */
export interface Side {
  readonly launch: Launch;
  readonly folders: readonly ProjectFolder[];
}

export interface Narrowing {
  readonly assistant: Assistant;
  readonly project: Project;
  /** The `identityOf` each file that the change writes, or that its intent names. */
  readonly subjects: ReadonlySet<string>;
  readonly pacer: Pacer;
}

/** Undefined if the intent concerns every folder. */
export async function findSubjects(
  { disk }: Launch,
  changes: readonly FileChange[],
  { loads = [], stops = [], follows }: Intent,
): Promise<Set<string> | undefined> {
  if (follows || loads.some(({ alongside }) => alongside)) return undefined;
  const arrivals = loads.flatMap(({ path, takenFrom = path }) => [path, takenFrom]);
  const paths = [...changes.map(({ path }) => path), ...arrivals, ...stops];
  return new Set(await Promise.all(paths.map((path) => identityOf(disk, path))));
}

interface Routes {
  readonly ofSubjects: readonly Route[];
  /** Equal for two launches in which every other instruction comes by the same routes. */
  readonly ofOthers: string;
}

async function sortRoutes({ launch, folders }: Side, narrowing: Narrowing): Promise<Routes | undefined> {
  const { assistant, subjects, pacer } = narrowing;
  const scope = { folders: folders.map(({ instructionFolder }) => instructionFolder), pacer };
  const routes = await assistant.routes?.(launch, scope, [...subjects]);
  if (!routes) return undefined;
  const ofSubjects: Route[] = [];
  const ofOthers = new Set<string>();
  for (const route of routes) {
    if (subjects.has(await identityOf(launch.disk, route.path))) ofSubjects.push(route);
    else ofOthers.add(`${route.path}\0${route.folder}\0${route.patterns.length}`);
  }
  return { ofSubjects, ofOthers: [...ofOthers].sort().join('\0') };
}

/** The path keys of the folders in which a subject may load on a read. Undefined if the change may do more than that. */
export async function findFoldersInReach(
  before: Side,
  after: Side,
  narrowing: Narrowing,
): Promise<Set<string> | undefined> {
  const old = await sortRoutes(before, narrowing);
  const now = old && (await sortRoutes(after, narrowing));
  if (!old || old.ofOthers !== now?.ofOthers) return undefined;
  const search = searchOf(before.launch, narrowing.project, narrowing.pacer);
  const { paths } = search;
  const inReach = new Set<string>();
  for (const { folder, patterns } of [...old.ofSubjects, ...now.ofSubjects]) {
    const matcher = patterns.length ? matcherOf(search, folder, linesOfAll(patterns)) : EVERY_FILE;
    const { files, certain } = await matchingFiles(search, folder, matcher);
    if (!certain) return undefined;
    for (const file of files) inReach.add(paths.key(paths.parent(paths.resolve(folder, file))));
  }
  return inReach;
}
