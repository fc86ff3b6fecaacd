// The fixes for an entry of a stack, also where the project is not checked for that stack's assistant.
import { rewrite } from '../analysis/edits/file-changes';
import { setKey } from '../analysis/edits/json-edits';
import { type Check, draftOffers, type Fix, type FixChoice } from '../analysis/findings/finding';
import { POLICY_FILE } from '../analysis/findings/policy/policy';
import { isUsuallyChecked, type Run } from '../analysis/findings/run';
import { inspect } from '../analysis/findings/run-checks';
import { Refusal } from '../base/refusal';
import type { Plan } from '../model/plan';
import { choicesAmong, judgeFix } from './check/judge-fix';
import { checkRequest } from './check/request';
import { type Context, launchAt, type PathParams } from './context';

interface RemedyParams extends PathParams {
  /** The entry's `finding`. */
  readonly code: string;
}

async function turnChecksOn(run: Run): Promise<Fix[]> {
  const { site, policy, features } = run;
  const checked = features.filter((feature) => isUsuallyChecked(run, feature));
  const added = features.find(({ assistant }) => assistant.id === run.assistant);
  if (!added || checked.includes(added) || policy.problems.length) return [];
  const ids = [...checked, added].map(({ assistant }) => assistant.id);
  const changes = [await rewrite(site.disk, policy.path, (text) => setKey(text, 'assistants', ids))];
  return [{ id: 'check-assistant', title: `Check for ${added.assistant.name} too, in ${POLICY_FILE}`, changes }];
}

async function draftRemedies(context: Context, params: RemedyParams): Promise<Fix[]> {
  const { assistant, launch } = await launchAt(context, params);
  const request = await checkRequest(context, params, await context.scans.unlessCancelled(launch));
  const picks = ({ code }: Check): boolean => code === params.code;
  const { run, findings } = await inspect({ ...request, assistant: assistant.id, picks });
  const finding = findings.find(({ code, path }) => code === params.code && launch.disk.paths.same(path, params.path));
  return draftOffers(finding?.fixes, () => turnChecksOn(run));
}

export const list = async (context: Context, params: RemedyParams): Promise<FixChoice[]> =>
  choicesAmong(context, params, await draftRemedies(context, params));

/** Planned from the files as they are now. */
export async function plan(context: Context, params: RemedyParams & Pick<Fix, 'id'>): Promise<Plan> {
  const fix = (await draftRemedies(context, params)).find(({ id }) => id === params.id);
  if (!fix) throw new Refusal('The files have changed in the meantime, and this fix no longer fits them.');
  return judgeFix(context, params, fix);
}
