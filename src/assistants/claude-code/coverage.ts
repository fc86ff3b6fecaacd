import { getOrMake, groupBy } from '../../base/collections';
import type { Pacer } from '../../base/pacer';
import type { Paths } from '../../base/paths';
import { listOf } from '../../formats/scope';
import type { KnownMatches } from '../../workspace/patterns/line-classes';
import { type PathClass, PathClasses } from '../../workspace/patterns/path-classes';
import { prefixIn } from '../../workspace/project-folders';
import type { ProjectFolder } from '../../workspace/scan';
import type { AddedText, Addition, Coverage } from '../assistant';
import type { Cause, LoadedFile, Source } from './entries';
import type { ClaudeLaunch } from './launch';
import { type ReadRequest, selectOnRead } from './on-read';
import { findReadCandidates, type ReadCandidates } from './read-candidates';
import { loadedKeys } from './stack';
import { type Found, isScoped, type Visit } from './walk';
import { Wording } from './wording';
import { folderAsMatched } from './worktree-paths';

export const FILES_BETWEEN_PAUSES = 256;

/** A group of candidates indexed by their patterns, so that a file is tested only against rules that could match it. */
class ArrangedGroup {
  readonly pathKeys: ReadonlySet<string>;
  /** The scoped rules, by the folder that their patterns start at. */
  readonly bases: readonly { readonly base: string; readonly classes: PathClasses<Found> }[];
  private readonly forEveryFile: readonly Visit[];
  private readonly positions: ReadonlyMap<Visit, number>;

  constructor(paths: Paths, visits: readonly Visit[], known: KnownMatches) {
    this.pathKeys = new Set(visits.map(({ source }) => paths.key(source.path)));
    this.bases = [...groupBy(visits.filter(isScoped), ({ source }) => source.folder)].map(([base, rules]) => ({
      base,
      classes: new PathClasses(rules, ({ document }) => listOf(document.patterns), base, known),
    }));
    this.forEveryFile = visits.filter((visit) =>
      visit.cause ? visit.cause.kind === 'undetermined' : !isScoped(visit),
    );
    this.positions = new Map(visits.map((visit, position) => [visit, position]));
  }

  /** The candidates that could load for a file of these classes, in load order. */
  concerning(classes: readonly PathClass<Found>[]): Visit[] {
    const rules = classes.flatMap(({ items }) => [...items]);
    const positionOf = (visit: Visit): number => this.positions.get(visit) ?? 0;
    return [...this.forEveryFile, ...rules].sort((a, b) => positionOf(a) - positionOf(b));
  }
}

/** What reading each file of a folder adds. `selectOnRead` runs once for all files that match the same rules. */
export class ClaudeCoverage implements Coverage {
  private readonly alreadyLoaded: ReadonlySet<string>;
  private readonly wording: Wording;
  private readonly groups = new Map<readonly Visit[], ArrangedGroup>();
  private readonly additions = new Map<ReadCandidates, Map<string, Addition>>();
  private readonly parts = new Map<Source, AddedText>();

  constructor(
    private readonly launch: ClaudeLaunch,
    private readonly known: KnownMatches,
  ) {
    this.alreadyLoaded = loadedKeys(launch, launch);
    this.wording = new Wording(launch);
  }

  async of(folder: ProjectFolder, pacer: Pacer): Promise<Addition[]> {
    const { paths } = this.launch.disk;
    const candidates = await findReadCandidates(this.launch, folder.instructionFolder);
    const byOutcome = getOrMake(this.additions, candidates, () => new Map());
    const groups = candidates.map((visits) =>
      getOrMake(this.groups, visits, () => new ArrangedGroup(paths, visits, this.known)),
    );
    const prefixes = new Map<string, string>();
    const prefixFor = (base: string): string => getOrMake(prefixes, base, () => this.findPrefix(base, folder));
    const additions: Addition[] = [];
    for (const name of folder.files) {
      if (additions.length % FILES_BETWEEN_PAUSES === 0) await pacer.pause();
      const file = paths.child(folder.path, name);
      const denial = this.launch.denied([file]);
      const isCandidate = groups.some(({ pathKeys }) => pathKeys.has(paths.key(file)));
      const classes = groups.map(({ bases }) =>
        bases.map(({ base, classes }) => classes.ofFile(prefixFor(base), name)),
      );
      let outcome = `${denial?.kind} ${isCandidate ? file : ''}`;
      for (const ofGroup of classes) for (const { id } of ofGroup) outcome += ` ${id}`;
      additions.push(getOrMake(byOutcome, outcome, () => this.select(groups, classes, file, denial)));
    }
    return additions;
  }

  private findPrefix(base: string, folder: ProjectFolder): string {
    const path = folderAsMatched(this.launch, base, folder.path);
    return prefixIn(this.launch.disk.paths, base, { ...folder, path }) ?? '';
  }

  /** `classes` are those of `file`, for each of `groups`. */
  private select(
    groups: readonly ArrangedGroup[],
    classes: readonly PathClass<Found>[][],
    file: string,
    denial: Cause | undefined,
  ): Addition {
    const files = groups.flatMap((group, index) => group.concerning(classes[index] ?? []));
    const allClasses = classes.flat();
    const verdictOf: ReadRequest['verdictOf'] = (rule) =>
      allClasses.find(({ items }) => items.has(rule))?.decide(listOf(rule.document.patterns));
    const request = { file, denial, alreadyLoaded: this.alreadyLoaded, verdictOf };
    const { loaded, skipped } = selectOnRead(this.launch.disk.paths, files, request);
    const undetermined = skipped.some(({ cause }) => cause.kind === 'undetermined');
    return { parts: loaded.map((entry) => this.partOf(entry)), undetermined };
  }

  private partOf({ source, text, tokens }: LoadedFile): AddedText {
    return getOrMake(this.parts, source, () => ({ path: source.path, name: this.wording.name(source), text, tokens }));
  }
}
