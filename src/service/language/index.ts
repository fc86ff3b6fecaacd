// What an editor shows inside a memory file.
import type { Completion, Hover, Lens, Link, Unseen } from '../../model/language';
import type { Context } from '../context';
import { importCompletions, importHover, importLinks } from '../claude-code/imports';
import { noteCompletions, noteLinks } from '../claude-code/note-links';
import { anyInstructionIn, type FileParams, type PositionParams, type TypingParams } from './open-instruction';
import { patternHover, patternLenses } from './patterns';
import { unseenIn } from '../claude-code/unseen';

export async function isInstruction(context: Context, params: FileParams): Promise<boolean> {
  return (await anyInstructionIn(context, params)) !== undefined;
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

export const unseen = (context: Context, params: FileParams): Promise<Unseen> => unseenIn(context, params);
