// Every instruction file of a project, by when it loads.
import { describeInstruction, type InstructionEntry } from '../analysis/instruction-entries';
import { filesOfInstruction, type Matches, searchOf } from '../analysis/matching-files';
import { type At, type Context, featureAt, launchAt, type PathParams } from './context';
import { inventoryOf } from './inventory';

export type { InstructionEntry };

export interface InstructionList {
  readonly assistantName: string;
  readonly countsUse: boolean;
  readonly entries: readonly InstructionEntry[];
  readonly scan: 'complete' | 'cancelled' | 'past-limit';
}

/** `base` is what the files are relative to. */
type AppliesTo = Matches & { readonly base: string };

export async function list(context: Context, at: At): Promise<InstructionList> {
  const { feature, assistant, launch } = await featureAt(context, at);
  const project = await context.scans.unlessCancelled(launch);
  const inventory = await inventoryOf(context, assistant, launch, project);
  const entries = inventory.instructions.map((instruction) => describeInstruction(feature, inventory, instruction));
  const listed = { assistantName: assistant.name, countsUse: !!feature.countsUse, entries };
  if (!project) return { ...listed, scan: 'cancelled' };
  return { ...listed, scan: project.complete ? 'complete' : 'past-limit' };
}

export async function appliesTo(context: Context, params: PathParams): Promise<AppliesTo> {
  const { assistant, launch } = await launchAt(context, params);
  const project = await context.scans.get(launch);
  const { instructions } = await inventoryOf(context, assistant, launch, project);
  const instruction = instructions.find(({ source }) => source.path === params.path);
  if (!instruction) return { base: launch.folder, files: [], certain: true };
  const matches = await filesOfInstruction(searchOf(launch, project, context.pacer), instruction);
  return { base: instruction.source.folder, ...matches };
}
