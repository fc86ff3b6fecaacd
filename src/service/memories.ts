// Memories that an assistant writes itself, and that a person only looks at.
import { flatMapAsync } from '../base/collections';
import { Refusal } from '../base/refusal';
import type { Memories } from '../model/memories';
import { type At, type Context, featureAt, idsInUse, launchAt, type PathParams } from './context';

export interface AssistantMemories extends Memories {
  readonly assistant: string;
  readonly assistantName: string;
}

/** Those of each assistant in use that has some. */
export const list = async (context: Context, at: At): Promise<AssistantMemories[]> =>
  flatMapAsync(await idsInUse(context, at), async (id) => {
    const { memories } = await context.assistants.find(id).loadFeature();
    if (!memories) return [];
    const { assistant, launch } = await launchAt(context, { ...at, assistant: id });
    return [{ ...(await memories.list(launch)), assistant: id, assistantName: assistant.name }];
  });

export async function text(context: Context, params: PathParams): Promise<string> {
  const { feature, assistant, launch } = await featureAt(context, params);
  if (!feature.memories) throw new Refusal(`This file is not among the memories of ${assistant.name}.`);
  return feature.memories.read(launch, params.path);
}
