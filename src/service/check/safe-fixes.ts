// `check --fix`: the fixes that have one right answer.
import { allKinds } from '../../analysis/findings/catalog';
import type { Fix } from '../../analysis/findings/finding';
import { type FixableFinding, withoutTwins } from '../../analysis/findings/run-checks';
import { Refusal } from '../../base/refusal';
import { type Finding, plainFinding } from '../../model/finding';
import type { Plan } from '../../model/plan';
import type { Context } from '../context';
import { loadFeatures } from './request';
import { type CheckScope, inspectScope } from './scope';

export interface Attempt {
  /** To pass back in `tried`. */
  readonly key: string;
  readonly finding: Finding;
  /** Either a plan that needs nobody's consent, or why the fix is left to a person. */
  readonly plan?: Plan;
  readonly whyNot?: string;
}

async function safeFixOf(context: Context, { code, fixes }: FixableFinding): Promise<Fix | undefined> {
  const safeKinds =
    allKinds(await loadFeatures(context))
      .find((kind) => kind.code === code)
      ?.fixes.filter(({ safe }) => safe) ?? [];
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
    const fix = await safeFixOf(context, finding);
    if (!fix) return undefined;
    const places = await Promise.all(fix.changes.map(({ path }) => context.engine.disk.locate(path)));
    if (places.some(({ realPath }) => taken.has(realPath))) return undefined;
    const plan = await judgeFix(context, { ...scope, assistant: finding.assistant }, fix);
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
  for (const finding of withoutTwins((await inspectScope(context, params)).findings)) {
    const key = JSON.stringify([finding.id, finding.start]);
    const attempt = tried.has(key) ? undefined : await attemptOn(context, params, finding, taken);
    if (attempt) attempts.push({ ...attempt, key, finding: plainFinding(finding) });
  }
  return attempts;
}

/** Reads the files anew, after the asker has written these. */
export async function written({ engine }: Context, { paths }: { readonly paths: readonly string[] }): Promise<void> {
  await engine.disk.refresh(paths);
}
