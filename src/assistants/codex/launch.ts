import { memoize } from '../../base/cache';
import type { Site } from '../../workspace/site';
import type { Launch } from '../assistant';
import { type CodexConfig, loadConfiguration } from './configuration';
import { configuredText } from './configured-text';
import type { CodexEntry, Unsent } from './entries';
import { findDenial, projectFiles, userFiles } from './instruction-files';
import type { Layer, StartFailure } from './layers';
import type { Definition } from './listings/definition';
import { loadSkills } from './listings/skills';
import { loadSubagents } from './listings/subagents';
import { loadMemories, type Memories } from './memories';
import { isOurLimit } from './reading';
import { findStartFailure } from './start-failure';

export interface CodexLaunch extends CodexConfig, Launch {
  readonly failure?: StartFailure;
  readonly memories: Memories;
  /** What is sent is in the order of the prompt. Empty if Codex does not start. */
  readonly outcomes: readonly CodexEntry[];
}

function passedOverLayers({ layers, requirements, untrustedLayers }: CodexConfig): Unsent[] {
  const unsent = ({ path, scope }: Layer, cause: Unsent['cause']): Unsent => ({ path, scope, kind: 'setting', cause });
  return [
    ...[...requirements, ...layers].flatMap((it) => (isOurLimit(it.fault) ? unsent(it, { kind: it.fault }) : [])),
    ...untrustedLayers.map((it) => unsent(it, { kind: 'config-untrusted' })),
  ];
}

export async function resolveLaunch(site: Site): Promise<CodexLaunch> {
  const config = await loadConfiguration(site);
  const configured = await configuredText(config);
  const memories = await loadMemories(config);
  const failure = (await findStartFailure(config)) ?? configured.failure ?? (await findDenial(config));
  const launch = { ...config, memories };
  if (failure) return { ...launch, failure, outcomes: [] };
  const personal = [...(memories.summary ? [memories.summary] : []), ...(await userFiles(config))];
  const outcomes = [
    ...configured.outcomes,
    ...(site.environment.isImpersonal ? [] : personal),
    ...(await projectFiles(config)),
    ...passedOverLayers(config),
  ];
  return { ...launch, outcomes };
}

/** A launch's skills and subagents. Many questions about the launches below it need neither. */
export const loadDefinitions = memoize(async (launch: CodexLaunch): Promise<readonly Definition[]> =>
  launch.failure ? [] : [...(await loadSkills(launch)), ...(await loadSubagents(launch))],
);
