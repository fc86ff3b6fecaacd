import type { Feature } from '../../analysis/feature';
import type { Inventory } from '../../assistants/assistant';
import { findInInventory, type Instruction } from '../../assistants/inventory';
import { linesOf, type Position, type Span } from '../../base/text';
import type { MemoryDocument } from '../../formats/memory-document';
import type { Range } from '../../model/language';
import { type Context, featureAt, fileIn, type FileParams, idsInUse } from '../context';
import { inventoryOf } from '../inventory';

/** A file in an editor that is an instruction file, as the engine reads it now. */
export interface OpenInstruction extends Instruction {
  readonly document: MemoryDocument;
  readonly feature: Feature;
  readonly inventory: Inventory;
}

/** As the assistant of `params` reads it. Never waits for a scan. */
export async function instructionIn(context: Context, params: FileParams): Promise<OpenInstruction | undefined> {
  const { feature, assistant, launch } = await featureAt(context, params);
  const inventory = await inventoryOf(context, assistant, launch, context.scans.finished(launch), [params.file]);
  const instruction = await findInInventory(inventory, fileIn(launch, params.file));
  return instruction?.document && { ...instruction, document: instruction.document, feature, inventory };
}

/** As the first assistant in use reads it whose instruction it is. */
export async function anyInstructionIn(context: Context, params: FileParams): Promise<OpenInstruction | undefined> {
  for (const assistant of await idsInUse(context, params)) {
    const file = await instructionIn(context, { ...params, assistant });
    if (file) return file;
  }
  return undefined;
}

/** By line and column, since our offsets count a BOM and every carriage return, and an editor's may not. */
export function rangeIn(file: { readonly source: string }, { start, end }: Span): Range {
  const lines = linesOf(file);
  return { start: lines.positionAt(start), end: lines.positionAt(end) };
}

/** The last `length` characters before `end`. */
export const rangeBefore = (end: Position, length: number): Range => ({
  start: { ...end, column: end.column - length },
  end,
});
