// Which AGENTS.md files Codex takes, and how much of each.
import { flatMapAsync } from '../../base/collections';
import { TEXT } from '../../workspace/text-reader';
import type { Barrier } from './access';
import type { CodexConfig } from './configuration';
import { bytesIn, keepStart, whole } from './cuts';
import type { Cause, CodexEntry, Source, Unsent } from './entries';
import { failureAt, type StartFailure } from './layers';
import { AGENTS_MD, OVERRIDE_MD } from './names';
import { isBlank, isOurLimit, type ReadFault, readFile } from './reading';

interface Candidate extends Source {
  readonly fault?: ReadFault;
  readonly barrier?: Barrier;
}

interface Choice {
  readonly chosen?: Candidate;
  readonly others: Unsent[];
}

const OWN_NAMES = [OVERRIDE_MD, AGENTS_MD];

/** With these faults Codex acts as if the file were missing, and tries the next file name. */
const NO_FILE: readonly ReadFault[] = ['dangling-link', 'folder', 'special'];

/** What keeps Codex from a file of the project that belongs to `folder`. */
export async function barrierFor(config: CodexConfig, folder: string, path: string): Promise<Barrier | undefined> {
  const isAboveLaunch = !config.disk.paths.contains(config.folder, folder);
  return (isAboveLaunch ? config.rootBarrier : undefined) ?? config.access.barrierAt(path);
}

function findCandidates(config: CodexConfig, folder: string, scope: 'user' | 'project'): Promise<Candidate[]> {
  return flatMapAsync<string, Candidate>(scope === 'user' ? OWN_NAMES : config.fileNames, async (name) => {
    const path = config.disk.paths.child(folder, name);
    const { value: file, fault } = await readFile(config, path, TEXT);
    if (fault === 'missing') return [];
    const barrier = scope === 'project' ? await barrierFor(config, folder, path) : undefined;
    return [{ path, scope, kind: 'instructions', file, fault, barrier }];
  });
}

const unusable = (candidate: Candidate): Unsent => ({
  ...candidate,
  cause: candidate.barrier ?? { kind: candidate.fault ?? 'blank' },
});

/** The first candidate that counts, and why each of the others does not. */
function choose(candidates: readonly Candidate[], counts: (candidate: Candidate) => boolean): Choice {
  const chosen = candidates.find(counts);
  if (!chosen) return { others: candidates.map(unusable) };
  const index = candidates.indexOf(chosen);
  const hidden = candidates.slice(index + 1).map((it): Unsent => ({ ...it, cause: { kind: 'hidden', other: chosen } }));
  return { chosen, others: [...candidates.slice(0, index).map(unusable), ...hidden] };
}

/** Here a blank file, or one that cannot be read, gives way to the next. */
export async function userFiles(config: CodexConfig): Promise<CodexEntry[]> {
  const candidates = await findCandidates(config, config.codexHome, 'user');
  const hasText = ({ file, fault }: Candidate): boolean => (file ? !isBlank(file.source) : isOurLimit(fault));
  const { chosen, others } = choose(candidates, hasText);
  if (!chosen) return others;
  if (!chosen.file) return [unusable(chosen), ...others];
  return [{ ...chosen, ...whole(chosen.file.source), reason: { kind: 'user-file' } }, ...others];
}

/** In a project the first file that exists counts, even a blank one. */
export async function chooseProjectFile(config: CodexConfig, folder: string): Promise<Choice> {
  const isThere = ({ fault, barrier }: Candidate): boolean =>
    barrier?.kind !== 'outside-profile' && (!fault || !NO_FILE.includes(fault));
  return choose(await findCandidates(config, folder, 'project'), isThere);
}

/** From the project's root down to the launch folder. */
export function foldersOnTheWay({ disk, folder, root = folder }: CodexConfig): string[] {
  return [root, ...disk.paths.below(root, folder)];
}

/** The files share one budget, in order. */
function withinBudget({ disk: { paths }, budget }: CodexConfig, files: readonly Candidate[]): CodexEntry[] {
  let remaining = budget;
  let isKnown = true;
  return files.map((candidate): CodexEntry => {
    const { path, file } = candidate;
    isKnown &&= !!file;
    if (!file || isBlank(file.source)) return unusable(candidate);
    if (!isKnown) return { ...candidate, cause: { kind: 'after-undetermined' } };
    const delivery = keepStart(file, remaining);
    if (!delivery) return { ...candidate, cause: { kind: 'over-budget' } };
    remaining = Math.max(0, remaining - bytesIn(file).length);
    const isFallback = !OWN_NAMES.includes(paths.name(path));
    return { ...candidate, ...delivery, reason: { kind: isFallback ? 'fallback-name' : 'on-the-way' } };
  });
}

function deliver(config: CodexConfig, files: readonly Candidate[]): CodexEntry[] {
  const { distrust } = config;
  if (distrust) return files.map((it) => ({ ...it, cause: { kind: 'untrusted', by: distrust } }));
  // If one file cannot be opened, Codex loads none of the project's files.
  const broken = files.find(({ fault }) => fault && !isOurLimit(fault));
  if (!broken) return withinBudget(config, files);
  const blocked: Cause = { kind: 'blocked', other: broken };
  return files.map((it) => (it === broken ? unusable(it) : { ...it, cause: blocked }));
}

/** Codex stops if its permission profile denies a folder that it looks in, or a file that it would take. */
export async function findDenial(config: CodexConfig): Promise<StartFailure | undefined> {
  const { disk, access, distrust, budget, rootBarrier, folder: launchFolder } = config;
  if (distrust || !budget) return undefined;
  for (const folder of rootBarrier ? [launchFolder] : foldersOnTheWay(config)) {
    const { chosen } = await chooseProjectFile(config, folder);
    const denial = [await access.barrierAt(folder), chosen?.barrier].find((it) => it?.kind === 'denied');
    if (!denial) continue;
    const problem = `the permission profile denies ${chosen ? disk.paths.name(chosen.path) : "the project's folder"}, which Codex has to read`;
    return failureAt(denial.by, problem);
  }
  return undefined;
}

export async function projectFiles(config: CodexConfig): Promise<CodexEntry[]> {
  const choices = await Promise.all(foldersOnTheWay(config).map((it) => chooseProjectFile(config, it)));
  const chosen = choices.flatMap((choice) => choice.chosen ?? []);
  return [...deliver(config, chosen), ...choices.flatMap(({ others }) => others)];
}
