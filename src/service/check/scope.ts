// What one run of `check` looks at: whose files, which of them, and since when.
import { introduced } from '../../analysis/findings/introduced';
import { isPersonal } from '../../analysis/findings/personal-files';
import { invalidConfiguration } from '../../analysis/findings/policy/own-files';
import { loadPolicy } from '../../analysis/findings/policy/policy';
import { staleReference } from '../../analysis/findings/repository/stale-reference';
import { repositoryEngine } from '../../analysis/findings/repository-engine';
import { type FixableFinding, inspect, type Inspection } from '../../analysis/findings/run-checks';
import { filterAsync } from '../../base/collections';
import { Refusal } from '../../base/refusal';
import { removedNamesOf } from '../../workspace/git/history';
import { type Site, underRealFolder } from '../../workspace/site';
import { type At, type Context, launchAt } from '../context';
import { Scans } from '../scans';
import { checkRequest, loadFeatures } from './request';

export interface CheckScope extends At {
  /** Files or folders, from the launch folder. Without any, the whole project. */
  readonly files?: readonly string[];
  /** Only what has come since the merge base with this revision. */
  readonly since?: string;
  /** Whether this person's own files and settings count. */
  readonly personal?: boolean;
  readonly maxLaunchTokens?: number;
}

export interface ScopedInspection extends Inspection {
  /** Whether the findings of this file were asked for. */
  readonly covers: (path: string) => Promise<boolean>;
}

async function namedPaths(site: Site, { files = [], personal }: CheckScope): Promise<string[]> {
  const { disk } = site;
  const named: string[] = [];
  for (const file of files) {
    const path = underRealFolder(site, disk.paths.resolve(site.folder, file));
    const { kind, realPath } = await disk.locate(path);
    if (kind === 'missing') throw new Refusal(`There is no file ${file}.`);
    if (!personal && kind !== 'folder' && (await isPersonal(site, path)))
      throw new Refusal(`${file} is not a file of the repository. Add --personal to check it.`);
    named.push(path, realPath);
  }
  return named;
}

/** Git reads it on another core during the scan. The checks that ask for it get the answer, or the failure. */
async function startReadingHistory(context: Context, site: Site): Promise<void> {
  const { grades } = await loadPolicy(site, await loadFeatures(context));
  if (grades.get(staleReference.code) !== 'off') removedNamesOf(site).catch(() => undefined);
}

async function inspectOn(given: Context, scope: CheckScope, named: readonly string[]): Promise<Inspection> {
  const engine = scope.personal ? given.engine : await repositoryEngine(given.engine, scope.launchFolder);
  const context = { ...given, engine, scans: new Scans() };
  const { launch } = await launchAt(context, scope);
  await startReadingHistory(context, launch);
  const project = await context.scans.get(launch);
  return inspect({
    ...(await checkRequest(context, scope, project, named)),
    assistant: scope.assistant,
    maxLaunchTokens: scope.maxLaunchTokens,
    personalFiles: scope.personal ? 'counted' : 'left-out',
  });
}

async function onlyIntroduced(
  context: Context,
  scope: CheckScope,
  now: Inspection,
): Promise<readonly FixableFinding[]> {
  const { since, launchFolder } = scope;
  if (since === undefined) return now.findings;
  const { answerAtRevision } = await import('../revision');
  const mergeBase = since.endsWith('...') ? since : `${since}...`;
  return answerAtRevision(context, launchFolder, mergeBase, async (past, comparison) => {
    if (!now.findings.length || !(await past.engine.disk.exists(now.run.site.folder))) return now.findings;
    const then = await inspectOn(past, scope, []);
    const allOf = ({ accepted, findings }: Inspection): FixableFinding[] => [...accepted, ...findings];
    const brought = new Set(introduced(allOf(now), allOf(then), await comparison.renames()));
    return now.findings.filter((finding) => brought.has(finding));
  });
}

export async function inspectScope(context: Context, scope: CheckScope): Promise<ScopedInspection> {
  const { disk } = context.engine;
  context.assistants.find(scope.assistant);
  const named = await namedPaths(await context.engine.site(scope.launchFolder), scope);

  async function covers(path: string): Promise<boolean> {
    if (!named.length) return true;
    const names = [path, (await disk.locate(path)).realPath];
    return named.some((top) => names.some((name) => disk.paths.contains(top, name)));
  }
  const covered = (findings: readonly FixableFinding[]): Promise<FixableFinding[]> =>
    filterAsync(findings, ({ code, path }) => code === invalidConfiguration.code || covers(path));

  const all = await inspectOn(context, scope, named);
  const findings = await onlyIntroduced(context, scope, all);
  return { ...all, findings: await covered(findings), accepted: await covered(all.accepted), covers };
}
