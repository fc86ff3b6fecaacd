import type { ClaudeInventory } from '../../assistants/claude-code/inventory';
import type { ClaudeLaunch } from '../../assistants/claude-code/launch';
import { findInInventory } from '../../assistants/inventory';
import { linesOf, type Position, type Span } from '../../base/text';
import type { Readable } from '../../features/claude-code/checks/check';
import type { Range } from '../../model/language';
import { claudeInventory } from '../claude-code/inventory';
import { type At, claudeAt, type Context, fileIn } from '../context';

export interface FileParams extends At {
  readonly file: string;
}

export interface PositionParams extends FileParams {
  readonly position: Position;
}

export interface TypingParams extends PositionParams {
  /** The text of the line, up to the position. */
  readonly lineStart: string;
}

/** A file in an editor that is an instruction file, as the engine reads it now. */
export interface OpenInstruction extends Readable {
  readonly launch: ClaudeLaunch;
  readonly inventory: ClaudeInventory;
}

/** Never waits for a scan. */
export async function instructionIn(context: Context, params: FileParams): Promise<OpenInstruction | undefined> {
  const launch = await claudeAt(context, params);
  const inventory = await claudeInventory(context, launch, context.scans.finished(launch), [params.file]);
  const instruction = await findInInventory(inventory, fileIn(launch, params.file));
  return instruction?.document && { ...instruction, document: instruction.document, launch, inventory };
}

/** Offsets count a BOM and every carriage return, which an editor's may not, so they go by line and column. */
export function rangeIn(file: { readonly source: string }, { start, end }: Span): Range {
  const lines = linesOf(file);
  return { start: lines.positionAt(start), end: lines.positionAt(end) };
}

/** The last `length` characters before `end`. */
export const rangeBefore = (end: Position, length: number): Range => ({
  start: { ...end, column: end.column - length },
  end,
});
