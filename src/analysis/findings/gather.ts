// Runs the declared checks. What becomes of their findings is the policy's business.
import { codex } from '../../assistants/codex/assistant';
import { claudeCode } from '../../assistants/claude-code/assistant';
import { type ClaudeInventory, takeInventory } from '../../assistants/claude-code/inventory';
import { groupBy } from '../../base/collections';
import { count } from '../../base/display';
import type { Pacer } from '../../base/pacer';
import type { FindingKind } from '../../model/finding';
import { instructionFoldersOf, type Project } from '../../workspace/scan';
import { type Site, siteAt } from '../../workspace/site';
import { searchOf } from '../matching-files';
import type { BudgetSubject } from './budgets/budget';
import { ALWAYS_RUN_CHECKS, BUDGET_CHECKS, CLAUDE_CHECKS, LAUNCH_CHECKS } from './catalog';
import { CODEX_CHECKS, codexSubject } from '../../features/codex/checks';
import { codexUndetermined } from '../../features/codex/checks/unchecked';
import type { Check, Graded, Subject } from './finding';
import { isTeamCost } from './personal-files';
import type { Configuration } from './policy/configuration';
import { launchFoldersOf } from './policy/launch-folders';
import { isExpectedInScaffold } from './policy/scaffolds';

export interface CheckOptions {
  /** Without it, the checks that need the project's files are left out. */
  readonly project?: Project;
  /** These two go before what the configuration says. */
  readonly maxLaunchTokens?: number;
  readonly assistant?: string;
  /** `shown`, the default, reports findings in them. `counted` also counts them towards the budgets. */
  readonly personalFiles?: 'left-out' | 'shown' | 'counted';
}

export interface Run extends CheckOptions {
  readonly inventory: ClaudeInventory;
  readonly configuration: Configuration;
  readonly pacer: Pacer;
}

async function findAll<Checked>(
  { configuration, inventory, pacer }: Run,
  checks: readonly Check<Checked>[],
  subject: Checked,
): Promise<Graded[]> {
  const findings: Graded[] = [];
  for (const check of checks) {
    const grade = configuration.grades.get(check.code);
    if (grade === 'off') continue;
    await pacer.pause();
    for (const occurrence of await check.find(subject)) {
      const isExpected = await isExpectedInScaffold(inventory.launch, check.code, occurrence.path);
      const severity = grade ?? (isExpected ? 'hint' : (occurrence.severity ?? check.grade));
      findings.push({ ...occurrence, code: check.code, severity });
    }
  }
  return findings;
}

function overBudget(run: Run, launched: Pick<BudgetSubject, 'assistant' | 'launch' | 'project'>): Promise<Graded[]> {
  const { configuration, pacer, personalFiles } = run;
  return findAll(run, BUDGET_CHECKS, {
    ...launched,
    pacer,
    maxLaunchTokens: run.maxLaunchTokens ?? configuration.maxLaunchTokens,
    maxReadTokens: configuration.maxReadTokens,
    counts: async (path) => personalFiles === 'counted' || isTeamCost(launched.launch, path),
  });
}

function siteIn({ inventory }: Run, folder: string): Promise<Site> {
  const { disk, environment, git } = inventory.launch;
  return siteAt(disk, environment, folder, git?.port);
}

function subjectOf({ inventory, project, pacer }: Run): Subject {
  const { launch } = inventory;
  const folders = project ? instructionFoldersOf(project) : [launch.folder];
  return { ...inventory, search: project && searchOf(launch, project, pacer), folders, pacer };
}

async function inPackage(run: Run, folder: string, allFolders: readonly string[]): Promise<Graded[]> {
  const launch = await claudeCode.launch(await siteIn(run, folder), []);
  const folders = allFolders.filter((it) => launch.disk.paths.contains(folder, it));
  const inventory = await takeInventory(launch, folders, run.pacer);
  return [
    ...(await findAll(run, LAUNCH_CHECKS, { ...inventory, folders, pacer: run.pacer })),
    ...(await overBudget(run, { assistant: claudeCode, launch })),
  ];
}

const placeKey = ({ code, path, start }: Graded): string => [code, path, start.line, start.column].join('\0');

/** What only a start in one of `packages` brings. Each finding stands once, however many of them it holds for. */
async function onlyInPackages(
  run: Run,
  packages: readonly string[],
  folders: readonly string[],
  known: readonly Graded[],
): Promise<Graded[]> {
  const { disk, folder: top } = run.inventory.launch;
  const knownKeys = new Set(known.map(placeKey));
  const found: { name: string; finding: Graded }[] = [];
  for (const folder of packages) {
    const findings = (await inPackage(run, folder, folders)).filter((finding) => !knownKeys.has(placeKey(finding)));
    found.push(...findings.map((finding) => ({ name: disk.paths.relative(top, folder), finding })));
  }
  return [...groupBy(found, ({ finding }) => placeKey(finding)).values()].map((group) => {
    const { name, finding } = group.reduce((a, b) => ((b.finding.amount ?? 0) > (a.finding.amount ?? 0) ? b : a));
    const others = group.length > 1 ? ` or ${count(group.length - 1, 'other folder')}` : '';
    return { ...finding, message: `Started in ${name}${others}: ${finding.message}` };
  });
}

async function forClaude(run: Run): Promise<Graded[]> {
  const { inventory, configuration, project } = run;
  const subject = subjectOf(run);
  const findings = [
    ...(await findAll(run, CLAUDE_CHECKS, subject)),
    ...(await overBudget(run, { assistant: claudeCode, launch: inventory.launch, project })),
  ];
  if (!project) return findings;
  const { packages, problems } = await launchFoldersOf(inventory.launch, configuration, project);
  return [...findings, ...problems, ...(await onlyInPackages(run, packages, subject.folders, findings))];
}

const RUN_FOR_CODEX = [...CODEX_CHECKS, codexUndetermined];

async function forCodex(run: Run): Promise<Graded[]> {
  const { inventory, project, pacer, personalFiles } = run;
  const sites = { site: (folder: string) => siteIn(run, folder) };
  const subject = await codexSubject(sites, { inventory, project, pacer, personal: personalFiles !== 'left-out' });
  return [
    ...(await findAll(run, RUN_FOR_CODEX, subject)),
    ...(await overBudget(run, { assistant: codex, launch: subject.launch })),
  ];
}

const GATHERERS: Readonly<Record<string, (run: Run) => Promise<Graded[]>>> = { claude: forClaude, codex: forCodex };

export const assistantsOf = ({ assistant, configuration }: Run): readonly string[] =>
  assistant ? [assistant] : (configuration.assistants ?? [claudeCode.id]);

/** Whether this run could have found `code`. */
export function looksFor(run: Run, code: string): boolean {
  const ofAssistants = assistantsOf(run).flatMap((id): readonly FindingKind[] =>
    id === 'codex' ? RUN_FOR_CODEX : CLAUDE_CHECKS,
  );
  return [...ofAssistants, ...ALWAYS_RUN_CHECKS, ...BUDGET_CHECKS].some((kind) => kind.code === code);
}

export async function gather(run: Run): Promise<Graded[]> {
  let findings = assistantsOf(run).includes(claudeCode.id) ? [] : await findAll(run, ALWAYS_RUN_CHECKS, subjectOf(run));
  for (const [id, find] of Object.entries(GATHERERS)) {
    if (assistantsOf(run).includes(id)) findings = findings.concat(await find(run));
  }
  return findings;
}
