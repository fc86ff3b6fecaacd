// The command line's `check`: a repository's findings, their safe fixes and their baseline.
import { assertStaysInside } from '../../analysis/edits/judge/privacy';
import { KINDS } from '../../analysis/findings/catalog';
import type { Fix } from '../../analysis/findings/finding';
import { looksFor } from '../../analysis/findings/gather';
import { isPersonal } from '../../analysis/findings/personal-files';
import { type BaselineEntry, entryFor, writeBaseline } from '../../analysis/findings/policy/baseline';
import { belongsInBaseline } from '../../analysis/findings/policy/dismissals';
import { projectRootOf } from '../../analysis/findings/policy/nearest-file';
import { type FixableFinding, withinLimit } from '../../analysis/findings/run-checks';
import { Refusal } from '../../base/refusal';
import { type Finding, type FindingKind, plainFinding } from '../../model/finding';
import type { FileChange, Plan } from '../../model/plan';
import type { Site } from '../../workspace/site';
import type { Context } from '../context';
import { type CheckScope, inspectScope, type ScopedInspection } from './scope';

export type { CheckScope } from './scope';

export interface Reported extends Finding {
  /** With `code` and `pathInCheckout`, it names the finding from one run to the next. */
  readonly fingerprint: string;
  /** Where a code host shows the text. Absent for a file that is not the repository's. */
  readonly pathInCheckout?: string;
}

export interface Report {
  readonly findings: readonly Reported[];
  /** How many more the baseline holds. */
  readonly accepted: number;
  /** The real path of the launch folder. */
  readonly folder: string;
}

/** The file that holds the text, or else the link by which it leaves the checkout. */
async function pathInCheckout(site: Site, path: string): Promise<string | undefined> {
  const { disk } = site;
  const { paths } = disk;
  const root = projectRootOf(site);
  const candidates = [(await disk.locate(path)).realPath];
  for (const step of paths.lineage(path).reverse()) {
    if (step === root || !paths.contains(root, step)) break;
    candidates.push(paths.child((await disk.locate(paths.parent(step))).realPath, paths.name(step)));
  }
  const inside = candidates.find((candidate) => paths.contains(root, candidate));
  return inside && !(await isPersonal(site, inside)) ? paths.relative(root, inside) || '.' : undefined;
}

export async function report(context: Context, scope: CheckScope): Promise<Report> {
  const { run, findings, accepted } = await inspectScope(context, scope);
  const { launch } = run.inventory;
  const reported: Reported[] = [];
  for (const finding of withinLimit(findings)) {
    const { fingerprint, path } = finding;
    reported.push({ ...plainFinding(finding), fingerprint, pathInCheckout: await pathInCheckout(launch, path) });
  }
  return { findings: reported, accepted: accepted.length, folder: launch.folder };
}

export const kinds = (): FindingKind[] =>
  KINDS.map(({ code, grade, summary, help, fixes }) => ({ code, grade, summary, help, fixes }));

export interface Attempt {
  /** To pass back in `tried`. */
  readonly key: string;
  readonly finding: Finding;
  /** Either a plan that needs nobody's consent, or why the fix is left to a person. */
  readonly plan?: Plan;
  readonly whyNot?: string;
}

async function safeFixOf({ code, fixes }: FixableFinding): Promise<Fix | undefined> {
  const safeKinds = KINDS.find((kind) => kind.code === code)?.fixes.filter(({ safe }) => safe) ?? [];
  const offered = safeKinds.length ? await fixes?.() : undefined;
  return offered?.find(({ id }) => safeKinds.some((kind) => kind.id === id));
}

/** Undefined if the finding has no safe fix, or has one for a file that is `taken`. */
async function attemptOn(
  context: Context,
  scope: CheckScope,
  finding: FixableFinding,
  taken: Set<string>,
): Promise<Pick<Attempt, 'plan' | 'whyNot'> | undefined> {
  const { judgeFix } = await import('./judge-fix');
  try {
    const fix = await safeFixOf(finding);
    if (!fix) return undefined;
    const places = await Promise.all(fix.changes.map(({ path }) => context.engine.disk.locate(path)));
    if (places.some(({ realPath }) => taken.has(realPath))) return undefined;
    const plan = await judgeFix(context, scope, fix);
    if (!plan.changes.length) return undefined;
    if (plan.sideEffects.length) return { whyNot: plan.sideEffects.join(' ') };
    for (const { realPath } of places) taken.add(realPath);
    return { plan };
  } catch (error) {
    if (error instanceof Refusal) return { whyNot: error.message };
    throw error;
  }
}

/** The next safe fixes, at most one a file. Apply them and ask again, until there are none. */
export async function safeFixes(
  context: Context,
  params: CheckScope & { readonly tried: readonly string[] },
): Promise<Attempt[]> {
  const tried = new Set(params.tried);
  const taken = new Set<string>();
  const attempts: Attempt[] = [];
  for (const finding of (await inspectScope(context, params)).findings) {
    const key = JSON.stringify([finding.path, finding.code, finding.fingerprint, finding.start]);
    const attempt = tried.has(key) ? undefined : await attemptOn(context, params, finding, taken);
    if (attempt) attempts.push({ ...attempt, key, finding: plainFinding(finding) });
  }
  return attempts;
}

/** Reads the files anew, after the asker has written these. */
export async function written({ engine }: Context, { paths }: { readonly paths: readonly string[] }): Promise<void> {
  await engine.disk.refresh(paths);
}

/** The entries about what this run did not look at: other folders, other files, another assistant. */
async function entriesOutside({ run, baseline, covers }: ScopedInspection): Promise<BaselineEntry[]> {
  const { disk, folder } = run.inventory.launch;
  const outside: BaselineEntry[] = [];
  for (const entry of baseline.entries) {
    const path = disk.paths.resolve(baseline.folder, entry.path);
    const wasChecked = disk.paths.contains(folder, path) && looksFor(run, entry.code) && (await covers(path));
    if (!wasChecked) outside.push(entry);
  }
  return outside;
}

export interface NewBaseline {
  readonly change: FileChange;
  readonly stored: number;
  /** How many secrets it leaves to be reported. */
  readonly secrets: number;
}

export async function baseline(context: Context, scope: CheckScope): Promise<NewBaseline> {
  const inspection = await inspectScope(context, scope);
  const { run, findings, accepted } = inspection;
  const { launch } = run.inventory;
  await assertStaysInside(launch, [inspection.baseline]);
  const entries: BaselineEntry[] = [];
  for (const finding of [...accepted, ...findings]) {
    if (await belongsInBaseline(run, inspection.baseline, finding))
      entries.push(entryFor(launch.disk.paths, inspection.baseline, finding));
  }
  return {
    change: writeBaseline(inspection.baseline, [...(await entriesOutside(inspection)), ...entries]),
    stored: entries.length,
    secrets: findings.filter(({ isSecret }) => isSecret).length,
  };
}
