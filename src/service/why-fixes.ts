// The changes that make one instruction load for one file.
import { judgePlan } from '../analysis/edits/judge';
import { plannedEngine } from '../analysis/edits/judge/engines';
import { entryAt } from '../analysis/find-entry';
import { searchOf } from '../analysis/matching-files';
import { filterAsync, findAsync, uniqueBy } from '../base/collections';
import { ignoreRefusal } from '../base/refusal';
import type { Plan } from '../model/plan';
import { contextOf, type Stack } from '../model/stack';
import type { NearestPattern } from '../model/why';
import { type Context, featureAt, launchAt } from './context';
import { judgeOptions } from './judge-options';
import { get, type StackParams } from './stack';
import * as findings from './findings';

interface JudgedFix {
  readonly id: string;
  readonly plan: Plan;
  /** The pattern that it writes, if that is what it does. */
  readonly pattern?: string;
}

export interface Remedies {
  readonly nearest?: NearestPattern;
  readonly fixes: readonly JudgedFix[];
}

const changesOf = ({ plan }: JudgedFix): string => JSON.stringify(plan.changes.map(({ path, after }) => [path, after]));

/** Those of the findings in the file at `path`. */
async function planFindingFixes(context: Context, params: StackParams, path: string): Promise<JudgedFix[]> {
  const fixes: JudgedFix[] = [];
  for (const finding of await findings.ofFile(context, { ...params, file: path })) {
    for (const fix of await findings.fixes(context, { ...params, finding })) {
      const plan = await findings.plan(context, { ...params, finding, fix }).catch(ignoreRefusal);
      if (plan) fixes.push({ id: `${finding.id} ${fix.id}`, plan });
    }
  }
  return fixes;
}

/** A plan that removes the file renames it, so then a file that it makes has to load. */
async function makesLoad(context: Context, params: StackParams, path: string, { changes }: Plan): Promise<boolean> {
  const planned = { ...context, engine: await plannedEngine(context.engine, changes) };
  const { launch } = await launchAt(planned, params);
  const loading = contextOf(await get(planned, params));
  const isRenamed = changes.some((change) => change.path === path && change.after === undefined);
  const names = isRenamed ? changes.filter(({ before }) => before === undefined).map((it) => it.path) : [path];
  return !!(await findAsync(names, (name) => entryAt(launch, loading, name)));
}

/** Each fix has passed the judge, and makes the instruction at `path` load. Those that mend a mistake come first. */
export async function findFixes(context: Context, params: StackParams, stack: Stack, path: string): Promise<Remedies> {
  const { feature, launch } = await featureAt(context, params);
  const skipped = stack.notLoaded.find((entry) => entry.path === path);
  if (!skipped) return { fixes: [] };
  const project = await context.scans.unlessCancelled(launch);
  const search = project && searchOf(launch, project, context.pacer);
  const { nearest, drafts = [] } = (await feature.explainMiss?.(launch, stack.file, path, search)) ?? {};
  const own: JudgedFix[] = [];
  for (const draft of drafts) {
    const options = { ...judgeOptions(context, launch, params), project };
    const plan = await judgePlan(context.engine, launch, draft, options).catch(ignoreRefusal);
    if (plan) own.push({ id: draft.id, plan, pattern: draft.pattern });
  }
  const isMistake = (skipped.isMistake && skipped.isFile) || nearest?.isFlawed;
  const ofFindings = isMistake ? await planFindingFixes(context, params, path) : [];
  // The feature's own draft of the same change also names its pattern.
  const mending = ofFindings.map((fix) => own.find((it) => changesOf(it) === changesOf(fix)) ?? fix);
  const distinct = uniqueBy([...mending, ...own], changesOf);
  return { nearest, fixes: await filterAsync(distinct, ({ plan }) => makesLoad(context, params, path, plan)) };
}
