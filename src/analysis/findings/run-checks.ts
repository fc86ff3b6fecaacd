import { filterAsync, flatMapAsync, groupBy, uniqueBy } from '../../base/collections';
import { LIMITS } from '../../base/limits';
import { byCodeUnit } from '../../base/text';
import { type Finding, isAtLeast } from '../../model/finding';
import { gitExpressionOf } from '../../workspace/patterns/git-line';
import { GitignoreList, isMatch } from '../../workspace/patterns/gitignore-list';
import { oncePerDecision, withJointFixes } from './decisions';
import type { Fix, Graded } from './finding';
import { gather } from './gather';
import { isPersonal } from './personal-files';
import { type Baseline, fingerprintOf, heldBy, loadBaseline, type Ranked } from './policy/baseline';
import { canBeAccepted, planDismissals } from './policy/dismissals';
import { loadPolicy } from './policy/policy';
import { SILENCED } from './policy/silencing';
import type { CheckRequest, Run } from './run';

export interface FixableFinding extends Ranked, Finding {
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

function inWantedFiles({ filesWith = 'hint' }: Run, findings: readonly Graded[]): Graded[] {
  const wanted = new Set(findings.filter(({ severity }) => isAtLeast(severity, filesWith)).map(({ path }) => path));
  return findings.filter(({ path }) => wanted.has(path));
}

/** A budget is the whole project's, at whichever file its finding stands. */
function withoutIgnored({ policy, site }: Run, findings: readonly Graded[]): Graded[] {
  const { paths } = site.disk;
  const { folder, ignore = [] } = policy;
  const lines = ignore.map((text) => ({ text: text.replace(/^(!?)\.\//, '$1/'), owner: undefined }));
  const list = new GitignoreList(lines, false, gitExpressionOf);
  const isIgnored = (path: string): boolean =>
    paths.contains(folder, path) && isMatch(list.decide(paths.relative(folder, path)));
  return findings.filter(({ path, amount }) => amount !== undefined || !isIgnored(path));
}

async function withoutPersonal({ site, personalFiles }: Run, findings: readonly Graded[]): Promise<readonly Graded[]> {
  if (personalFiles !== 'left-out') return findings;
  const paths = new Set(findings.map(({ path }) => path));
  const personal = new Set(await filterAsync(paths, (path) => isPersonal(site, path)));
  return findings.filter(({ path }) => !personal.has(path));
}

function withoutSilenced({ site }: Run, findings: readonly Graded[]): Promise<Graded[]> {
  const byFile = groupBy(findings, ({ path }) => path);
  return flatMapAsync(byFile, async ([path, ofFile]) => {
    const isSilenced = (await site.disk.read(path, SILENCED)).value;
    return ofFile.filter((finding) => !isSilenced?.(finding));
  });
}

/** Another finding on a secret's line may quote it. It comes back once the secret is gone. */
function withoutEchoes(findings: readonly Graded[]): Graded[] {
  const lineOf = ({ path, start }: Graded): string => `${path} ${start.line}`;
  const secretLines = new Set(findings.filter(({ isSecret }) => isSecret).map(lineOf));
  return findings.filter((finding) => finding.isSecret || !secretLines.has(lineOf(finding)));
}

/** Equal for the findings that say the same for different assistants. */
const wordingOf = ({ path, start, message }: Graded): string => `${path} ${start.line} ${start.column} ${message}`;

/** Gives 0 the first time that it sees a key, then 1, and so on. */
function counter(): (key: string) => number {
  const counts = new Map<string, number>();
  return (key) => {
    const seen = counts.get(key) ?? 0;
    counts.set(key, seen + 1);
    return seen;
  };
}

function identified(run: Run, baseline: Baseline, findings: readonly Graded[]): FixableFinding[] {
  const rank = counter();
  return [...groupBy(findings.toSorted(byPlace), wordingOf).values()].flatMap((group) => {
    const [first] = group;
    const key = [first.path, first.code, fingerprintOf(first, 0)].join('\0');
    const sharedFingerprint = fingerprintOf(first, rank(key));
    const twins: FixableFinding[] = uniqueBy(group, ({ assistant }) => assistant).map((graded) => {
      const { assistant = '', code, path } = graded;
      const fingerprint = fingerprintOf(graded, rank(`${key} ${assistant}`));
      const finding = { ...graded, id: [assistant, code, fingerprint, path].join(' '), fingerprint, sharedFingerprint };
      return { ...finding, dismissals: () => planDismissals(run, baseline, finding, twins, findings) };
    });
    return twins;
  });
}

/** Every finding that the project has not turned off, ignored or silenced, in the order of files and lines. */
export async function inspect(request: CheckRequest): Promise<Inspection> {
  const { site, features } = request;
  const policy = await loadPolicy(site, features);
  const baseline = await loadBaseline(site, policy.folder);
  const run = { ...request, policy };
  const relevant = await withoutPersonal(run, withoutIgnored(run, inWantedFiles(run, await gather(run))));
  const found = withoutEchoes(await withoutSilenced(run, relevant));
  const all = identified(run, baseline, [...policy.problems, ...baseline.problems, ...found]);
  const isHeld = heldBy(site.disk.paths, baseline);
  const isAccepted = (finding: FixableFinding): boolean => canBeAccepted(finding) && isHeld(finding);
  const findings = withJointFixes(all.filter((finding) => !isAccepted(finding)));
  return { run, baseline, findings, accepted: all.filter(isAccepted) };
}

/** What holds for several assistants is said once. */
export const withoutTwins = (findings: readonly FixableFinding[]): FixableFinding[] => uniqueBy(findings, wordingOf);

/** The findings to show. One file cannot flood the output. */
export function toShow(findings: readonly FixableFinding[]): FixableFinding[] {
  const groups = groupBy(oncePerDecision(withoutTwins(findings)), ({ path, code }) => `${path} ${code}`);
  return [...groups.values()].flatMap((group) => group.slice(0, LIMITS.findingsPerCode)).sort(byPlace);
}
