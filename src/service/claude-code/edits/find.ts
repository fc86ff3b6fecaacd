// Finds again, in the files as they are now, what the user chose before the prompts.
import { shortName } from '../../../analysis/edits/short-name';
import type { Source } from '../../../assistants/claude-code/entries';
import type { ClaudeInstruction } from '../../../assistants/claude-code/inventory';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { loadStores } from '../../../assistants/claude-code/memory/store';
import { findInInventory } from '../../../assistants/inventory';
import { Refusal } from '../../../base/refusal';
import { offsetsOf, type Span } from '../../../base/text';
import type { StoredNote } from '../../../features/claude-code/notes/notes';
import { type At, type Context, fileIn } from '../../context';
import { claudeInventory } from '../launch';

/** A stretch of an instruction file. */
export interface Excerpt {
  readonly path: string;
  readonly start: number;
  readonly text: string;
}

export interface NoteParams extends At {
  /** The path of a note. */
  readonly note: string;
}

export interface ExcerptParams extends At {
  readonly part: Excerpt;
}

export async function findNote(launch: ClaudeLaunch, path: string): Promise<StoredNote> {
  for (const store of await loadStores(launch)) {
    const note = store.notes.find((it) => it.path === path);
    if (note) return { store, note };
  }
  throw new Refusal(`The note ${launch.disk.paths.name(path)} is gone.`);
}

export async function findInstruction(
  context: Context,
  launch: ClaudeLaunch,
  path: string,
): Promise<ClaudeInstruction> {
  const inventory = await claudeInventory(context, launch, context.scans.finished(launch), [path]);
  const instruction = await findInInventory(inventory, fileIn(launch, path));
  if (!instruction) throw new Refusal(`${shortName(launch, path)} is not one of Claude Code's instruction files here.`);
  return instruction;
}

/** Finds it by its text, since Claude may have added lines above it in the meantime. */
export async function findExcerpt(
  context: Context,
  launch: ClaudeLaunch,
  part: Excerpt,
): Promise<{ source: Source; span: Span }> {
  const { source, document } = await findInstruction(context, launch, part.path);
  const offsets = document && part.text ? offsetsOf(document.source, part.text) : [];
  const onlyOffset = offsets.length === 1 ? offsets[0] : undefined;
  const start = document?.source.startsWith(part.text, part.start) ? part.start : onlyOffset;
  if (start === undefined)
    throw new Refusal(`That text of ${shortName(launch, source.path)} has changed in the meantime. Choose it again.`);
  return { source, span: { start, end: start + part.text.length } };
}
