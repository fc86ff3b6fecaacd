// Says which warnings and errors a plan would add, since they make `check` fail.
import type { Trial } from '../../analysis/edits/judge/trial';
import { atMostAFew } from '../../analysis/edits/judge/words';
import { shortName } from '../../analysis/edits/short-name';
import type { Check } from '../../analysis/findings/finding';
import type { Policy } from '../../analysis/findings/policy/policy';
import { privateContent } from '../../analysis/findings/repository/private-content';
import type { CheckRequest } from '../../analysis/findings/run';
import { type FixableFinding, inspect, toShow } from '../../analysis/findings/run-checks';
import { groupBy } from '../../base/collections';
import { asRefusal, Refusal } from '../../base/refusal';
import { type Finding, isAtLeast } from '../../model/finding';
import { instructionFoldersOf } from '../../workspace/scan';
import type { Site } from '../../workspace/site';
import type { Context } from '../context';
import { checkRequest } from './request';

function mayFail({ code, neverWarns }: Check, { grades }: Policy): boolean {
  const grade = grades.get(code);
  return !neverWarns || grade === 'warning' || grade === 'error';
}

const failingAmong = (findings: readonly FixableFinding[]): Finding[] =>
  toShow(findings).filter(({ severity }) => isAtLeast(severity, 'warning'));

async function findFailing(request: CheckRequest, codes?: ReadonlySet<string>): Promise<Finding[]> {
  // A secret hides the other findings on its line.
  const isWanted = ({ code }: Check): boolean => !codes || codes.has(code) || code === privateContent.code;
  const picks = (check: Check, policy: Policy): boolean => isWanted(check) && mayFail(check, policy);
  const { findings } = await inspect({ ...request, picks, filesWith: 'warning', personalFiles: 'left-out' });
  return failingAmong(findings);
}

/** A finding that only moves along with its text is not new, so there have to be more of its code. */
function onlyNew(before: readonly Finding[], after: readonly Finding[]): Finding[] {
  const old = groupBy(before, ({ code }) => code);
  const oldIds = new Set(before.map(({ id }) => id));
  return [...groupBy(after, ({ code }) => code)].flatMap(([code, now]) =>
    now.length > (old.get(code)?.length ?? 0) ? now.filter(({ id }) => !oldIds.has(id)) : [],
  );
}

async function findNew(context: Context, { own, planned, project, holders }: Trial): Promise<Finding[]> {
  const site = own.after.launch;
  const today = await checkRequest(context, { launchFolder: site.givenFolder }, project, []);
  const folders = [...new Set([...(project ? instructionFoldersOf(project) : []), ...holders])];
  const scope = { folders, project, pacer: context.pacer };
  const after = await findFailing({
    ...today,
    site,
    inventoryFor: async (assistant) => assistant.inventory(await planned.launch(assistant, site.givenFolder), scope),
  });
  if (!after.length) return [];
  return onlyNew(await findFailing(today, new Set(after.map(({ code }) => code))), after);
}

const describe = (site: Site, findings: readonly Finding[]): string[] =>
  atMostAFew(
    findings.map(
      ({ severity, path, message, code }) =>
        `This adds the ${severity} ${code} to ${shortName(site, path)}: ${message}`,
    ),
  );

export async function describeNewFindings(context: Context, trial: Trial): Promise<string[]> {
  const findings = await findNew(context, trial).catch(asRefusal);
  if (findings instanceof Refusal) return [`The result could not be checked. ${findings.message}`];
  return describe(trial.own.after.launch, findings);
}

/** For one who has checked the project before and after. */
export const describeAdded = (
  site: Site,
  before: readonly FixableFinding[],
  after: readonly FixableFinding[],
): string[] => describe(site, onlyNew(failingAmong(before), failingAmong(after)));
