// What an editor shows inside a memory file.
import { describeInstruction } from '../../analysis/instruction-entries';
import type { Completion, Hover, Lens, Link } from '../../model/language';
import { importCompletions, importHover, importLinks } from '../claude-code/imports';
import { noteCompletions, noteLinks } from '../claude-code/note-links';
import type { Context, FileParams, PositionParams, TypingParams } from '../context';
import { anyInstructionIn, instructionIn } from './open-instruction';
import { patternHover, patternLenses } from './patterns';

export { unseen } from '../claude-code/unseen';

export const isInstruction = async (context: Context, params: FileParams): Promise<boolean> =>
  !!(await anyInstructionIn(context, params));

/** What a section of this file can be extracted to. */
export async function extractions(context: Context, params: FileParams): Promise<{ rule: boolean; skill: boolean }> {
  const file = await instructionIn(context, params);
  const entry = file && describeInstruction(file.feature, file.inventory, file);
  const rule = !!entry?.actions?.includes('extract');
  return { rule, skill: rule || entry?.kind === 'rule' };
}

export async function hover(context: Context, params: PositionParams): Promise<Hover | undefined> {
  const file = await anyInstructionIn(context, params);
  return file && (patternHover(file, params.position) ?? importHover(context, params));
}

export async function lenses(context: Context, params: FileParams): Promise<Lens[]> {
  const file = await anyInstructionIn(context, params);
  return file ? patternLenses(context, file) : [];
}

export async function links(context: Context, params: FileParams): Promise<Link[]> {
  return [...(await importLinks(context, params)), ...(await noteLinks(context, params))];
}

export async function completions(context: Context, params: TypingParams): Promise<Completion[]> {
  return [...(await importCompletions(context, params)), ...(await noteCompletions(context, params))];
}
