// Runs the declared checks. What becomes of their findings is the policy's business.
import type { Inventory } from '../../assistants/assistant';
import { flatMapAsync, groupBy } from '../../base/collections';
import { count } from '../../base/display';
import { PathNames } from '../../workspace/path-names';
import { instructionFoldersOf } from '../../workspace/scan';
import { siteAt } from '../../workspace/site';
import type { Feature } from '../feature';
import { searchOf } from '../matching-files';
import { launchOverBudget } from './budgets';
import { checksFor } from './catalog';
import { isInScaffold } from './expected-places';
import type { Check, CheckInput, Graded } from './finding';
import { isTeamCost } from './personal-files';
import { findLaunchFolders } from './policy/launch-folders';
import { privateContent } from './repository/private-content';
import { isChecked, type Run } from './run';

/** A secret is one whichever assistant is checked for, so the default assistant's files are always searched for them. */
export function checksToRun(run: Run, feature: Feature): Check[] {
  if (isChecked(run, feature)) return checksFor(feature);
  return feature === run.features[0] ? checksFor(feature).filter(({ code }) => code === privateContent.code) : [];
}

const picked = ({ picks, policy }: Run, checks: readonly Check[]): Check[] =>
  checks.filter((check) => picks?.(check, policy) ?? true);

function withoutSuperseded(findings: readonly Graded[]): Graded[] {
  const superseded = new Set(findings.flatMap(({ path, supersedes = [] }) => supersedes.map((it) => `${it} ${path}`)));
  return findings.filter(({ code, path }) => !superseded.has(`${code} ${path}`));
}

async function findAll({ policy, pacer }: Run, checks: readonly Check[], input: CheckInput): Promise<Graded[]> {
  const findings: Graded[] = [];
  for (const check of checks) {
    const grade = policy.grades.get(check.code);
    if (grade === 'off') continue;
    await pacer.pause();
    for (const occurrence of await check.find(input)) {
      const isExpected = check.isAboutMissingFiles && (await isInScaffold(input.launch, occurrence.path));
      const severity = grade ?? (isExpected ? 'hint' : (occurrence.severity ?? check.grade));
      findings.push({ ...occurrence, code: check.code, severity, assistant: input.assistant.id });
    }
  }
  return withoutSuperseded(findings);
}

function inputOf(run: Run, { assistant }: Feature, inventory: Inventory, folders: readonly string[]): CheckInput {
  const { policy, pacer, personalFiles, inventoryFor } = run;
  const budgets = {
    maxLaunchTokens: run.maxLaunchTokens ?? policy.maxLaunchTokens,
    maxReadTokens: policy.maxReadTokens,
    counts: async (path: string) => personalFiles === 'counted' || isTeamCost(inventory.launch, path),
  };
  return { ...inventory, assistant, names: new PathNames(inventory.launch), folders, budgets, inventoryFor, pacer };
}

const packageChecks = (run: Run, { launchChecks }: Feature): Check[] =>
  launchChecks ? picked(run, [...launchChecks, launchOverBudget]) : [];

async function findInPackage(run: Run, feature: Feature, top: CheckInput, folder: string): Promise<Graded[]> {
  const { assistant } = feature;
  const { disk, environment, git } = run.site;
  const launch = await assistant.launch(await siteAt(disk, environment, folder, git?.port), []);
  const folders = top.folders.filter((it) => disk.paths.contains(folder, it));
  const inventory = await assistant.inventory(launch, { folders, pacer: run.pacer });
  return findAll(run, packageChecks(run, feature), inputOf(run, feature, inventory, folders));
}

const placeKey = ({ code, path, start }: Graded): string => [code, path, start.line, start.column].join('\0');

/** What only a start in one of the policy's `launchFolders` brings. Each finding stands once, however many of them it holds for. */
async function findInPackages(run: Run, feature: Feature, top: CheckInput, known: Graded[]): Promise<Graded[]> {
  const { site, policy, project } = run;
  if (!project || !packageChecks(run, feature).length || !isChecked(run, feature)) return [];
  const { packages, problems } = await findLaunchFolders(site, policy, project);
  const knownKeys = new Set(known.map(placeKey));
  const found = await flatMapAsync(packages, async (folder) => {
    const name = site.disk.paths.relative(site.folder, folder);
    const findings = await findInPackage(run, feature, top, folder);
    return findings.filter((finding) => !knownKeys.has(placeKey(finding))).map((finding) => ({ name, finding }));
  });
  const findings = [...groupBy(found, ({ finding }) => placeKey(finding)).values()].map((group) => {
    const { name, finding } = group.reduce((a, b) => ((b.finding.amount ?? 0) > (a.finding.amount ?? 0) ? b : a));
    const others = group.length > 1 ? ` or ${count(group.length - 1, 'other folder')}` : '';
    return { ...finding, message: `Started in ${name}${others}: ${finding.message}` };
  });
  return [...problems, ...findings];
}

export async function gather(run: Run): Promise<Graded[]> {
  const { site, project, pacer } = run;
  const folders = project ? instructionFoldersOf(project) : [site.folder];
  // A finding that holds for several assistants is shown for the first.
  const checkedFirst = run.features.toSorted((a, b) => Number(isChecked(run, b)) - Number(isChecked(run, a)));
  return flatMapAsync(checkedFirst, async (feature) => {
    const checks = picked(run, checksToRun(run, feature));
    if (!checks.length) return [];
    const inventory = await run.inventoryFor(feature.assistant);
    const search = project && searchOf(inventory.launch, project, pacer);
    const input = { ...inputOf(run, feature, inventory, folders), search };
    const atTheTop = await findAll(run, checks, input);
    return atTheTop.concat(await findInPackages(run, feature, input, atTheTop));
  });
}
