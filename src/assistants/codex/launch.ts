import type { Site } from '../../workspace/site';
import type { Launch } from '../assistant';
import { type CodexConfig, loadConfiguration } from './configuration';
import { configuredText } from './configured-text';
import type { CodexEntry, Unsent } from './entries';
import type { StartFailure } from './failure';
import { findDenial, projectFiles, userFiles } from './instruction-files';
import type { Layer } from './layers';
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
  const configuration = await loadConfiguration(site);
  const configured = await configuredText(configuration);
  const memories = await loadMemories(configuration);
  const failure = (await findStartFailure(configuration)) ?? configured.failure ?? (await findDenial(configuration));
  const launch = { ...configuration, memories };
  if (failure) return { ...launch, failure, outcomes: [] };
  const personal = [...(memories.summary ? [memories.summary] : []), ...(await userFiles(configuration))];
  const outcomes = [
    ...configured.outcomes,
    ...(site.environment.isImpersonal ? [] : personal),
    ...(await projectFiles(configuration)),
    ...passedOverLayers(configuration),
  ];
  return { ...launch, outcomes };
}
