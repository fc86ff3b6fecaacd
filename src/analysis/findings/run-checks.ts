import type { ClaudeInventory } from '../../assistants/claude-code/inventory';
import { groupBy, uniqueBy } from '../../base/collections';
import { LIMITS } from '../../base/limits';
import type { Pacer } from '../../base/pacer';
import { byCodeUnit } from '../../base/text';
import { GitignoreList, isMatch } from '../../workspace/patterns/gitignore-list';
import type { Fix, Graded } from './finding';
import { type CheckOptions, gather, type Run } from './gather';
import { isPersonal } from './personal-files';
import { amongEntries, type Baseline, entryFor, fingerprintOf, loadBaseline } from './policy/baseline';
import { loadConfiguration } from './policy/configuration';
import { canBeAccepted, dismissalsOf } from './policy/dismissals';
import { SILENCED } from './policy/silencing';

export interface FixableFinding extends Graded {
  /** With the code and the path, it names the finding from one run to the next. */
  readonly fingerprint: string;
  /** The ways to be rid of it without mending it. */
  dismissals(): Promise<Fix[]>;
}

export interface Inspection {
  readonly run: Run;
  readonly baseline: Baseline;
  readonly findings: readonly FixableFinding[];
  /** Those that the baseline holds. */
  readonly accepted: readonly FixableFinding[];
}

const byPlace = (a: Graded, b: Graded): number =>
  byCodeUnit(a.path, b.path) || a.start.line - b.start.line || a.start.column - b.start.column;

/** A budget is the whole project's, at whichever file its finding stands. */
function withoutIgnored({ configuration, inventory }: Run, findings: readonly Graded[]): Graded[] {
  const { paths } = inventory.launch.disk;
  const { folder, ignore = [] } = configuration;
  const lines = ignore.map((text) => ({ text: text.replace(/^(!?)\.\//, '$1/'), owner: undefined }));
  const list = new GitignoreList(lines, false);
  const isIgnored = (path: string): boolean =>
    paths.contains(folder, path) && isMatch(list.decide(paths.relative(folder, path)));
  return findings.filter(({ path, amount }) => amount !== undefined || !isIgnored(path));
}

async function withoutPersonal(
  { inventory, personalFiles }: Run,
  findings: readonly Graded[],
): Promise<readonly Graded[]> {
  if (personalFiles !== 'left-out') return findings;
  const personal = new Set<string>();
  for (const path of new Set(findings.map((finding) => finding.path))) {
    if (await isPersonal(inventory.launch, path)) personal.add(path);
  }
  return findings.filter(({ path }) => !personal.has(path));
}

async function withoutSilenced({ inventory }: Run, findings: readonly Graded[]): Promise<Graded[]> {
  const kept: Graded[][] = [];
  for (const [path, ofFile] of groupBy(findings, (finding) => finding.path)) {
    const isSilenced = (await inventory.launch.disk.read(path, SILENCED)).value;
    kept.push(ofFile.filter((finding) => !isSilenced?.(finding)));
  }
  return kept.flat();
}

/** Another finding on a secret's line may quote it. It comes back once the secret is gone. */
function withoutEchoes(findings: readonly Graded[]): Graded[] {
  const lineOf = ({ path, start }: Graded): string => `${path} ${start.line}`;
  const secretLines = new Set(findings.filter(({ isSecret }) => isSecret).map(lineOf));
  return findings.filter((finding) => finding.isSecret || !secretLines.has(lineOf(finding)));
}

function identified(run: Run, baseline: Baseline, findings: readonly Graded[]): FixableFinding[] {
  const distinct = uniqueBy(findings, ({ path, start, message }) => `${path} ${start.line} ${start.column} ${message}`);
  const ranks = new Map<string, number>();
  return distinct.sort(byPlace).map((graded) => {
    const key = [graded.path, graded.code, fingerprintOf(graded, 0)].join('\0');
    const rank = ranks.get(key) ?? 0;
    ranks.set(key, rank + 1);
    const finding = { ...graded, fingerprint: fingerprintOf(graded, rank) };
    return { ...finding, dismissals: () => dismissalsOf(run, baseline, finding) };
  });
}

/** Every finding that the project has not turned off, ignored or silenced, in the order of files and lines. */
export async function inspect(
  inventory: ClaudeInventory,
  pacer: Pacer,
  options: CheckOptions = {},
): Promise<Inspection> {
  const { launch } = inventory;
  const configuration = await loadConfiguration(launch);
  const baseline = await loadBaseline(launch, configuration.folder);
  const run = { ...options, inventory, configuration, pacer };
  const relevant = await withoutPersonal(run, withoutIgnored(run, await gather(run)));
  const found = withoutEchoes(await withoutSilenced(run, relevant));
  const all = identified(run, baseline, [...configuration.problems, ...baseline.problems, ...found]);
  const isInBaseline = amongEntries(baseline.entries);
  const isAccepted = (finding: FixableFinding): boolean =>
    canBeAccepted(finding) && isInBaseline(entryFor(launch.disk.paths, baseline, finding));
  return { run, baseline, findings: all.filter((finding) => !isAccepted(finding)), accepted: all.filter(isAccepted) };
}

/** Keeps one file from flooding the output. */
export function withinLimit(findings: readonly FixableFinding[]): FixableFinding[] {
  const groups = groupBy(findings, ({ path, code }) => `${path} ${code}`);
  return [...groups.values()].flatMap((group) => group.slice(0, LIMITS.findingsPerCode)).sort(byPlace);
}

/** The findings to show. */
export async function runChecks(
  inventory: ClaudeInventory,
  pacer: Pacer,
  options?: CheckOptions,
): Promise<FixableFinding[]> {
  return withinLimit((await inspect(inventory, pacer, options)).findings);
}
