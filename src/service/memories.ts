// Memories that an assistant writes itself, and that a person only looks at.
import { Refusal } from '../base/refusal';
import type { Memories } from '../model/memories';
import { type At, type Context, featureAt, idsInUse, launchAt } from './context';

export interface AssistantMemories extends Memories {
  readonly assistant: string;
  readonly assistantName: string;
}

export interface MemoryFileParams extends At {
  readonly path: string;
}

/** Those of each assistant in use that has some. */
export async function list(context: Context, at: At): Promise<AssistantMemories[]> {
  const all: AssistantMemories[] = [];
  for (const id of await idsInUse(context, at)) {
    const { memories } = await context.assistants.find(id).loadFeature();
    if (!memories) continue;
    const { assistant, launch } = await launchAt(context, { ...at, assistant: id });
    all.push({ ...(await memories.list(launch)), assistant: id, assistantName: assistant.name });
  }
  return all;
}

export async function text(context: Context, params: MemoryFileParams): Promise<string> {
  const { feature, assistant, launch } = await featureAt(context, params);
  if (!feature.memories) throw new Refusal(`This file is not among the memories of ${assistant.name}.`);
  return feature.memories.read(launch, params.path);
}
