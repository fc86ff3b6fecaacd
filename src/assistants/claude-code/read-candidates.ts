import { memoize } from '../../base/cache';
import { findAsync, flatMapAsync, getOrMake } from '../../base/collections';
import type { Listing } from '../../workspace/entries';
import type { InventoryScope } from '../inventory';
import { passedOverAgentsMd, withoutRepeats } from './agents-md';
import { filesOf, isInDotClaude, locateRealKey, MEMORY_NAME, passedOver, personalRuleFolders } from './folder-files';
import type { ClaudeLaunch } from './launch';
import { lookAlikes } from './mistakes/misplaced';
import { variableOn } from './settings/configuration';
import { type Found, isFound, isScoped, type Visit, Walk } from './walk';

/**
 * All that reading a file in one folder could add, in order. Only which scoped rules match depends on the file.
 * It comes in groups. Folders share the group objects that they have in common, so these work as cache keys.
 */
export type ReadCandidates = readonly (readonly Visit[])[];

/** The state of the walk from the launch folder down to one nested folder. */
interface Descent {
  readonly walk: Walk;
  readonly mayHaveAgentsMd?: boolean;
  readonly groups: ReadCandidates;
}

/** The rules of the launch folder and the folders above it. On a read they are walked last. */
interface OuterRules {
  readonly visits: readonly Visit[];
  /** The path keys of these rules and of the files that they import. */
  readonly keys: ReadonlySet<string>;
  /** Whether this walk reached a file that the walk without nested files does not. */
  readonly reachesFurther?: boolean;
}

const WORKTREE_FOLDER = /\/\.claude\/worktrees(\/[^/]+)?$/;

// The unscoped rules of the user and of the outer folders belong to the launch.
const scopedOnly = (visits: readonly Visit[]): Visit[] => visits.filter((visit) => visit.cause ?? isScoped(visit));

/** Most folders have no `.claude` and no AGENTS.md, and their listing says so at once. */
const mayHold = (listing: Listing, lowerCaseName: string): boolean =>
  listing?.some(({ name }) => name.toLowerCase() === lowerCaseName) ?? true;

async function walkNested(launch: ClaudeLaunch, walk: Walk, folder: string, hasDotClaude: boolean): Promise<Visit[]> {
  const { paths } = launch.disk;
  const { shared, local, rules } = filesOf(launch, folder);
  if (WORKTREE_FOLDER.test(paths.withSlashes(folder))) {
    return passedOver(launch, [...shared, local, ...rules], { kind: 'worktree-folder' });
  }
  const possible = shared.filter(({ path }) => hasDotClaude || paths.parent(path) === folder);
  const mainFiles = await walk.files([...possible, local]);
  const ownRules = hasDotClaude ? await walk.rules(rules) : [];
  const unscoped = ownRules.filter((visit) => !isScoped(visit));
  return [...mainFiles, ...unscoped, ...ownRules.filter(isScoped), ...(await lookAlikes(launch, folder))];
}

async function nestedAgentsMd(launch: ClaudeLaunch, folders: readonly string[], files: Visit[]): Promise<Visit[]> {
  const { disk, agentsMdMode, agentsMdBarrier, outsideBarrier } = launch;
  const { paths } = disk;
  const sources = folders.flatMap((folder) => filesOf(launch, folder).agentsMd);
  if (!(await findAsync(sources, ({ path }) => disk.exists(path)))) return [];
  const atLaunch = launch.loaded.flatMap(({ source, document }) => (document ? [{ source, document }] : []));
  const loading = [...atLaunch, ...files.filter((visit) => isFound(visit) && !isScoped(visit))];
  if (agentsMdBarrier) return passedOverAgentsMd(launch, sources, agentsMdBarrier, loading);
  // Unlike a nested CLAUDE.md, a nested AGENTS.md does get its approved outside imports.
  const [claudeWalk, agentsMdWalk] = [new Walk(launch, outsideBarrier), new Walk(launch, outsideBarrier)];
  const claudeFiles: Found[] = [];
  const visits = await flatMapAsync(folders, async (folder) => {
    const { shared, local, agentsMd } = filesOf(launch, folder);
    const own = (await claudeWalk.files([...shared, local])).filter(isFound);
    claudeFiles.push(...own);
    if (agentsMdMode.kind !== 'fallback' || !own[0]) return agentsMdWalk.files(agentsMd);
    return passedOverAgentsMd(launch, agentsMd, { kind: 'displaced', by: own[0].source.path }, loading);
  });
  // What loaded at launch is left out later, by path, since a subagent may not have had it.
  const isVisited = ({ source }: Found): boolean => visits.some((it) => paths.same(it.source.path, source.path));
  return withoutRepeats(paths, visits, [...atLaunch.filter((it) => !isVisited(it)), ...claudeFiles]);
}

/** Finds the candidates of a launch's folders, walking what they share only once. */
class CandidateFinder {
  private readonly descents = new Map<string, Promise<Descent>>();
  private readonly outerRules = new Map<string, Promise<OuterRules>>();
  private readonly found = new Map<string, Promise<ReadCandidates>>();
  private readonly unlessOff = memoize((visits: readonly Visit[]) => unlessSwitchedOff(this.launch, visits));

  constructor(private readonly launch: ClaudeLaunch) {}

  in(folder: string): Promise<ReadCandidates> {
    return getOrMake(this.found, folder, () => this.find(folder));
  }

  private async find(folder: string): Promise<ReadCandidates> {
    const nestedFolders = this.launch.disk.paths.below(this.launch.folder, folder);
    const descent = await this.descendTo(nestedFolders);
    const nested = descent.groups.slice(1).flat();
    const outer = await this.outerRulesAfter(descent.walk, nested);
    const agentsMd = descent.mayHaveAgentsMd ? await nestedAgentsMd(this.launch, nestedFolders, nested) : [];
    return [...descent.groups, outer, agentsMd].filter((group) => group.length).map(this.unlessOff);
  }

  /** The first group is the personal rules; then one for each folder. */
  private descendTo(nestedFolders: readonly string[]): Promise<Descent> {
    const folder = nestedFolders.at(-1);
    return getOrMake(this.descents, folder ?? '', async () => {
      if (!folder) return this.personalRules();
      const above = await this.descendTo(nestedFolders.slice(0, -1));
      const walk = above.walk.fork();
      const listing = await this.launch.disk.list(folder);
      const hasDotClaude = mayHold(listing, '.claude');
      return {
        walk,
        groups: [...above.groups, await walkNested(this.launch, walk, folder, hasDotClaude)],
        mayHaveAgentsMd: above.mayHaveAgentsMd || hasDotClaude || mayHold(listing, 'agents.md'),
      };
    });
  }

  private async personalRules(): Promise<Descent> {
    const walk = new Walk(this.launch, { kind: 'outside-on-read' });
    const { managed, user } = personalRuleFolders(this.launch);
    return { walk, groups: [scopedOnly(await walk.rules([managed, user]))] };
  }

  /**
   * The outer rules are the same for every folder, and so are cached, unless a nested file imports one of their files
   * first. Folders that import the same ones share a result too.
   */
  private async outerRulesAfter(walk: Walk, nested: readonly Visit[]): Promise<readonly Visit[]> {
    const start = await this.descendTo([]);
    const usual = await getOrMake(this.outerRules, '', () => this.walkOuterRules(start.walk));
    const overlap = await this.overlapWith(usual, nested);
    if (!overlap) return usual.visits;
    const alike = await getOrMake(this.outerRules, overlap, async () => {
      const rules = await this.walkOuterRules(walk);
      return { ...rules, reachesFurther: [...rules.keys].some((key) => !usual.keys.has(key)) };
    });
    // The cache key covers only the files of the usual walk. If this one reached others, another folder may have
    // imported those first, so walk again.
    return alike.reachesFurther ? (await this.walkOuterRules(walk)).visits : alike.visits;
  }

  private async walkOuterRules(before: Walk): Promise<OuterRules> {
    const { launch } = this;
    const visits = await before.fork().rules(launch.ruleOwners.flatMap((owner) => filesOf(launch, owner).rules));
    const keys = new Set<string>();
    for (const visit of visits) {
      // The path of a rule that loads is already its real path.
      if (visit.source.kind === 'rule' && !visit.cause) keys.add(launch.disk.paths.key(visit.source.path));
      else for (const key of await this.locateKeys(visit)) keys.add(key);
    }
    return { visits: scopedOnly(visits), keys };
  }

  /** A cache key that lists the nested files which the outer rules also reach. Empty if there are none. */
  private async overlapWith({ keys }: OuterRules, nested: readonly Visit[]): Promise<string> {
    let overlap = '';
    for (const visit of nested) {
      const isMet = (await this.locateKeys(visit)).some((key) => keys.has(key));
      if (isMet) overlap += `${visit.source.path}\0${visit.cause?.kind}\0`;
    }
    return overlap;
  }

  private async locateKeys({ source }: Visit): Promise<string[]> {
    const { disk } = this.launch;
    return [disk.paths.key(source.path), await locateRealKey(disk, source.path)];
  }
}

function unlessSwitchedOff(launch: ClaudeLaunch, visits: readonly Visit[]): readonly Visit[] {
  const by = launch.switchedOff ?? variableOn(launch, 'CLAUDE_CODE_DISABLE_ATTACHMENTS');
  if (!by) return visits;
  return visits.map((visit): Visit => (visit.cause ? visit : { ...visit, cause: { kind: 'switched-off', by } }));
}

const finderOf = memoize((launch: ClaudeLaunch) => new CandidateFinder(launch));

/** Folders without memory files share the candidates of their instruction folder. */
export const findReadCandidates = (launch: ClaudeLaunch, folder: string): Promise<ReadCandidates> =>
  finderOf(launch).in(folder);

/** The candidates of the launch folder and of each of `folders`. What folders share comes once. */
export async function findAllReadCandidates(
  launch: ClaudeLaunch,
  { folders, pacer }: InventoryScope,
): Promise<Visit[]> {
  const { paths } = launch.disk;
  const groups = new Set<readonly Visit[]>();
  for (const folder of new Set([launch.folder, ...folders])) {
    // A `.claude` folder's files are found through the folder that holds it.
    if (!paths.contains(launch.folder, folder) || isInDotClaude(paths.relative(launch.folder, folder))) continue;
    await pacer.pause();
    for (const group of await findReadCandidates(launch, folder)) groups.add(group);
  }
  return [...groups].flat();
}

/** The nearest folder, from `folder` up to the launch folder, that may hold memory files. */
export async function findInstructionFolder(launch: ClaudeLaunch, folder: string): Promise<string> {
  let instructionFolder = launch.folder;
  for (const nested of launch.disk.paths.below(launch.folder, folder)) {
    const listing = await launch.disk.list(nested);
    if (!listing || listing.some(({ name }) => MEMORY_NAME.test(name))) instructionFolder = nested;
  }
  return instructionFolder;
}
