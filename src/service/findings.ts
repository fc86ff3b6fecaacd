import { judgePlan } from '../analysis/edits/judge';
import type { Fix, FixableFinding } from '../analysis/findings/finding';
import { runChecks } from '../analysis/findings/run-checks';
import type { Inventory } from '../assistants/claude-code/inventory';
import { Refusal } from '../base/refusal';
import type { Finding } from '../model/finding';
import type { Plan } from '../model/plan';
import { type At, claudeAt, type Context } from './context';
import { inventoryOf } from './inventory';

export interface CheckParams extends At {
  /** Leaves out the checks that need the project's files, and so needs no scan. */
  readonly quick?: boolean;
  readonly maxLaunchTokens?: number;
}

export interface Report {
  readonly findings: readonly Finding[];
  /** The real path of the launch folder. */
  readonly folder: string;
  /** The root of the checkout, or else `folder`. */
  readonly root: string;
}

export interface FixesParams extends CheckParams {
  readonly finding: Finding;
}

export type FixChoice = Pick<Fix, 'id' | 'title'>;

// An inventory lasts only as long as the files stay the same. The light bulb asks again for what was just checked.
const results = new WeakMap<Inventory, { readonly key: string; readonly findings: FixableFinding[] }>();

async function findingsOf(context: Context, params: CheckParams): Promise<FixableFinding[]> {
  const launch = await claudeAt(context, params);
  const project = params.quick ? undefined : await context.scans.unlessCancelled(launch);
  const inventory = await inventoryOf(context, launch, project);
  const key = String(params.maxLaunchTokens);
  const known = results.get(inventory);
  if (known?.key === key) return known.findings;
  const findings = await runChecks(inventory, context.pacer, { project, maxLaunchTokens: params.maxLaunchTokens });
  results.set(inventory, { key, findings });
  return findings;
}

const identityOf = ({ code, path, start, message }: Finding): string =>
  [code, path, start.line, start.column, message].join('\0');

async function fixesOf(context: Context, params: FixesParams): Promise<Fix[]> {
  const wanted = identityOf(params.finding);
  const finding = (await findingsOf(context, params)).find((it) => identityOf(it) === wanted);
  return (await finding?.fixes?.()) ?? [];
}

export async function check(context: Context, params: CheckParams): Promise<Report> {
  const { folder, git } = await claudeAt(context, params);
  const findings = (await findingsOf(context, params)).map(({ code, severity, message, path, start, end }) => ({
    code,
    severity,
    message,
    path,
    start,
    end,
  }));
  return { findings, folder, root: git?.checkout ?? folder };
}

export async function fixes(context: Context, params: FixesParams): Promise<FixChoice[]> {
  return (await fixesOf(context, params)).map(({ id, title }) => ({ id, title }));
}

/** Planned from the files as they are now. */
export async function plan(context: Context, params: FixesParams & { readonly fix: FixChoice }): Promise<Plan> {
  const fix = (await fixesOf(context, params)).find(
    ({ id, title }) => id === params.fix.id && title === params.fix.title,
  );
  if (!fix) throw new Refusal('The file has changed in the meantime, and this fix no longer fits it.');
  return judgePlan(context.engine, await claudeAt(context, params), fix);
}
