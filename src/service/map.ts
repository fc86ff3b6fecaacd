import { buildContextMap } from '../analysis/context-map';
import { launchCoverage } from '../analysis/launch-coverage';
import type { ContextMap } from '../model/context-map';
import { type At, type Context, launchAt } from './context';

export async function get(context: Context, at: At): Promise<ContextMap> {
  const { assistant, launch } = await launchAt(context, at);
  const project = await context.scans.get(launch);
  const below = await assistant.launchesBelow?.(launch, project, (folder) => context.engine.launch(assistant, folder));
  const byLaunch = below && (await launchCoverage(assistant, launch, below));
  return buildContextMap(assistant, launch, project, context.pacer, byLaunch);
}
