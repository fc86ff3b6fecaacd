import { getOrMake, groupBy } from '../../base/collections';
import type { Pacer } from '../../base/pacer';
import type { Paths } from '../../base/paths';
import type { WrittenPattern } from '../../formats/memory-document';
import { listOf } from '../../formats/scope';
import type { Verdict } from '../../workspace/patterns/gitignore-list';
import type { KnownMatches } from '../../workspace/patterns/line-classes';
import { type PathClass, PathClasses } from '../../workspace/patterns/path-classes';
import { prefixIn } from '../../workspace/project-folders';
import type { ProjectFolder } from '../../workspace/scan';
import type { Addition, Coverage } from '../assistant';
import type { ClaudeLaunch } from './launch';
import { type ReadRequest, selectOnRead } from './on-read';
import { findReadCandidates, type ReadCandidates } from './read-candidates';
import { loadedKeys } from './stack';
import { type Found, isScoped, type Visit } from './walk';
import { Wording } from './wording';
import { folderAsMatched } from './worktree-paths';

export const FILES_BETWEEN_PAUSES = 256;

interface Candidate<Kind extends Visit = Visit> {
  readonly visit: Kind;
  /** In load order. */
  readonly position: number;
  /** What it adds for any file that it matches, unless that file is denied or is itself a candidate. */
  usually?: Addition;
}

type FileRead = Pick<ReadRequest, 'file' | 'denial'>;
type RuleClass = PathClass<Candidate<Found>, WrittenPattern>;

/** A candidate that may load for a file. A rule has the verdict of its patterns. */
interface Concern {
  readonly item: Candidate;
  readonly verdict?: Verdict<WrittenPattern>;
}

/** A group of candidates indexed by their patterns, so that a file is tested only against rules that could match it. */
class ArrangedGroup {
  readonly pathKeys: ReadonlySet<string>;
  /** The scoped rules, by the folder that their patterns start at. */
  readonly bases: readonly { base: string; classes: PathClasses<Candidate<Found>, WrittenPattern> }[];
  private readonly forEveryFile: readonly Concern[];

  constructor(paths: Paths, visits: readonly Visit[], known: KnownMatches) {
    const rules = visits.flatMap((visit, position) => (isScoped(visit) ? { visit, position } : []));
    this.pathKeys = new Set(visits.map(({ source }) => paths.key(source.path)));
    this.bases = [...groupBy(rules, ({ visit }) => visit.source.folder)].map(([base, ofBase]) => ({
      base,
      classes: new PathClasses(ofBase, ({ visit }) => listOf(visit.document.patterns), base, known),
    }));
    this.forEveryFile = visits
      .map((visit, position) => ({ item: { visit, position } }))
      .filter(({ item: { visit } }) => (visit.cause ? visit.cause.kind === 'undetermined' : !isScoped(visit)));
  }

  /** For a file of these classes, in load order. */
  concerning(classes: readonly RuleClass[]): Concern[] {
    const concerns = this.forEveryFile.concat(...classes.map(({ matches }) => matches));
    return concerns.sort((a, b) => a.item.position - b.item.position);
  }
}

/** What reading each file of a folder adds. That is worked out once for all files that match the same rules. */
export class ClaudeCoverage implements Coverage {
  private readonly alreadyLoaded: ReadonlySet<string>;
  private readonly wording: Wording;
  private readonly groups = new Map<readonly Visit[], ArrangedGroup>();
  private readonly additions = new Map<ReadCandidates, Map<string, Addition>>();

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
      const addition = getOrMake(byOutcome, outcome, () => {
        const concerns = groups.flatMap((group, index) => group.concerning(classes[index] ?? []));
        return this.selectAll(concerns, { file, denial }, !denial && !isCandidate);
      });
      additions.push(addition);
    }
    return additions;
  }

  private findPrefix(base: string, folder: ProjectFolder): string {
    const path = folderAsMatched(this.launch, base, folder.path);
    return prefixIn(this.launch.disk.paths, base, { ...folder, path }) ?? '';
  }

  private selectAll(concerns: readonly Concern[], read: FileRead, isUsualFile: boolean): Addition {
    const each = concerns.map((concern) => {
      const isUsual = isUsualFile && concern.verdict !== 'undetermined';
      return isUsual ? (concern.item.usually ??= this.select(concern, read)) : this.select(concern, read);
    });
    return { parts: each.flatMap(({ parts }) => parts), undetermined: each.some(({ undetermined }) => undetermined) };
  }

  private select({ item, verdict }: Concern, read: FileRead): Addition {
    const request = { ...read, alreadyLoaded: this.alreadyLoaded, verdictOf: () => verdict };
    const { loaded, skipped } = selectOnRead(this.launch.disk.paths, [item.visit], request);
    return {
      parts: loaded.map(({ source, text, tokens }) => ({
        path: source.path,
        name: this.wording.name(source),
        text,
        tokens,
      })),
      undetermined: skipped.some(({ cause }) => cause.kind === 'undetermined'),
    };
  }
}
