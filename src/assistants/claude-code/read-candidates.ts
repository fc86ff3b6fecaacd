import { getOrMake } from '../../base/collections';
import { passedOverAgents, withoutRepeats } from './agents-md';
import { filesOf, lookAlikes, MEMORY_NAME, passedOver, rulesFolderSource } from './folder-files';
import { type ClaudeLaunch, isFound, personalRuleFolders } from './launch';
import { variableOn } from './memory/auto-memory';
import { type Found, isScoped, type Visit, Walk } from './walk';

/** All that reading a file in one folder could add, in order. Only which scoped rules match depends on the file. */
export interface ReadCandidates {
  readonly files: readonly Visit[];
  readonly agents: readonly Visit[];
}

const WORKTREE_FOLDER = /\/\.claude\/worktrees(\/[^/]+)?$/;

const plans = new WeakMap<ClaudeLaunch, Map<string, Promise<ReadCandidates>>>();

async function walkNestedFolder(launch: ClaudeLaunch, walk: Walk, folder: string): Promise<Visit[]> {
  const files = filesOf(launch, folder);
  if (WORKTREE_FOLDER.test(launch.disk.paths.withSlashes(folder))) {
    return passedOver(launch, [...files.shared, files.local, ...rulesFolderSource(files)], { kind: 'worktree-folder' });
  }
  const visits: Visit[] = [];
  for (const source of [...files.shared, files.local]) visits.push(...(await walk.file(source)));
  const rules = files.rulesFolder ? await walk.rules(files.rulesFolder, 'project', folder) : [];
  return visits.concat(
    rules.filter((visit) => !isScoped(visit)),
    rules.filter(isScoped),
    await lookAlikes(launch, folder),
  );
}

async function nestedAgents(
  launch: ClaudeLaunch,
  folders: readonly string[],
  files: readonly Visit[],
): Promise<Visit[]> {
  const {
    disk: { paths },
    agentsMode,
    agentsBarrier,
    outsideBarrier,
  } = launch;
  const sourcesIn = (folder: string): ReturnType<typeof filesOf>['agents'] => filesOf(launch, folder).agents;
  const atLaunch = launch.loaded.flatMap(({ source, document }) => (document ? [{ source, document }] : []));
  const loading = [...atLaunch, ...files.filter((visit) => isFound(visit) && !isScoped(visit))];
  if (agentsBarrier) return passedOverAgents(launch, folders.flatMap(sourcesIn), agentsBarrier, loading);
  // Unlike a nested CLAUDE.md, a nested AGENTS.md does get its approved outside imports.
  const [claudeWalk, agentsWalk] = [new Walk(launch, outsideBarrier), new Walk(launch, outsideBarrier)];
  const claudeFiles: Found[] = [];
  const visits: Visit[] = [];
  for (const folder of folders) {
    const { shared, local } = filesOf(launch, folder);
    const own: Found[] = [];
    for (const source of [...shared, local]) own.push(...(await claudeWalk.file(source)).filter(isFound));
    claudeFiles.push(...own);
    if (agentsMode.kind === 'fallback' && own[0])
      visits.push(
        ...(await passedOverAgents(launch, sourcesIn(folder), { kind: 'displaced', by: own[0].source.path }, loading)),
      );
    else for (const source of sourcesIn(folder)) visits.push(...(await agentsWalk.file(source)));
  }
  // What loaded at launch is left out later, by path, since a subagent may not have had it.
  const byTextOnly = atLaunch.filter(
    ({ source }) => !visits.some((visit) => paths.same(visit.source.path, source.path)),
  );
  return withoutRepeats(paths, visits, [...byTextOnly, ...claudeFiles]);
}

async function findCandidates(launch: ClaudeLaunch, folder: string): Promise<ReadCandidates> {
  const walk = new Walk(launch, { kind: 'outside-on-read' });
  const personal = personalRuleFolders(launch);
  const nestedFolders = launch.disk.paths.below(launch.folder, folder);
  // The unscoped rules of these folders belong to the launch.
  const scopedOnly = (visits: Visit[]): Visit[] => visits.filter((visit) => visit.cause ?? isScoped(visit));
  let files = scopedOnly([
    ...(await walk.rules(personal.managed, 'managed', launch.folder)),
    ...(await walk.rules(personal.user, 'user', launch.folder)),
  ]);
  for (const nested of nestedFolders) files = files.concat(await walkNestedFolder(launch, walk, nested));
  for (const owner of launch.ruleOwners) {
    const { rulesFolder } = filesOf(launch, owner);
    if (rulesFolder) files = files.concat(scopedOnly(await walk.rules(rulesFolder, 'project', owner)));
  }
  const agents = await nestedAgents(launch, nestedFolders, files);
  const by = launch.switchedOff ?? variableOn(launch, 'CLAUDE_CODE_DISABLE_ATTACHMENTS');
  const unlessOff = (visits: Visit[]): Visit[] =>
    by ? visits.map((visit) => (visit.cause ? visit : { ...visit, cause: { kind: 'switched-off', by } })) : visits;
  return { files: unlessOff(files), agents: unlessOff(agents) };
}

/** Folders without memory files share the plan of their instructionFolder. */
export function candidatesIn(launch: ClaudeLaunch, folder: string): Promise<ReadCandidates> {
  return getOrMake(
    getOrMake(plans, launch, () => new Map()),
    folder,
    () => findCandidates(launch, folder),
  );
}

/** The nearest folder, from `folder` up to the launch folder, that may hold memory files. */
export async function instructionFolderOf(launch: ClaudeLaunch, folder: string): Promise<string> {
  let instructionFolder = launch.folder;
  for (const nested of launch.disk.paths.below(launch.folder, folder)) {
    const listing = await launch.disk.list(nested);
    if (!listing || listing.some(({ name }) => MEMORY_NAME.test(name))) instructionFolder = nested;
  }
  return instructionFolder;
}
