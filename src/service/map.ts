import { buildContextMap } from '../analysis/context-map';
import type { ContextMap } from '../model/context-map';
import { type At, type Context, launchAt } from './context';

export async function get(context: Context, at: At): Promise<ContextMap> {
  const { assistant, launch } = await launchAt(context, at);
  return buildContextMap(assistant, launch, await context.scans.get(launch), context.pacer);
}
