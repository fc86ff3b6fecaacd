// Takes a change back from files that may have moved on since.
import { parseJson } from '../formats/json';
import { type Content, type FileChange, sameContent } from '../model/plan';
import type { Disk } from '../workspace/disk';
import { contentOf } from './edits/file-changes';
import { undoLines } from './undo-lines';

/** A file that has been edited since, just where the change was. */
export interface Conflict {
  readonly path: string;
  /** Its text before the change; empty if the change made it. */
  readonly before: string;
}

/** The one change that is written without being judged. */
export interface Undo {
  /** From the files as they are now. None if the change has already been taken back. */
  readonly changes: readonly FileChange[];
  /** With any, `changes` only restore what was removed: the other half of a move may be all that is left of a text. */
  readonly conflicts: readonly Conflict[];
}

interface FileUndo {
  /** Absent for a conflict. */
  readonly whole?: FileChange;
  readonly restoring?: FileChange;
}

/** Files whose lines do not depend on each other. */
const LIST_OF_LINES = /[\\/](MEMORY\.md|\.gitignore)$/;

/** A name beside `path` that is not taken. */
async function spareName(disk: Disk, path: string): Promise<string> {
  for (let attempt = 1; ; attempt++) {
    const spare = path.replace(/(\.\w+)?$/, `-restored${attempt > 1 ? `-${attempt}` : ''}$1`);
    if (!(await disk.exists(spare))) return spare;
  }
}

function undoText(path: string, before: string | undefined, after: string, now: string): FileUndo {
  // What was written into a new file since relies on its front matter, its imports and its line in .gitignore.
  if (before === undefined && !LIST_OF_LINES.test(path)) return {};
  const { whole, restored } = undoLines(before ?? '', after, now);
  const change = (text: string | undefined): FileChange | undefined => {
    const spoilsJson = path.endsWith('.json') && text !== undefined && parseJson(text) === undefined;
    return text === undefined || spoilsJson ? undefined : { path, before: now, after: text };
  };
  const isEmptied = before === undefined && whole?.trim() === '';
  return { whole: isEmptied ? { path, before: now } : change(whole), restoring: change(restored) };
}

async function undoFile(disk: Disk, change: FileChange, now: Content | undefined): Promise<FileUndo> {
  const { path, before, after, mode } = change;
  const back = { path, before: now, after: before, mode };
  if (now === undefined || sameContent(now, before)) return { whole: back, restoring: back };
  if (after === undefined) return { restoring: { path: await spareName(disk, path), after: before, mode } };
  const isText = typeof after === 'string' && typeof now === 'string' && typeof before !== 'object';
  const merged = isText ? undoText(path, before, after, now) : {};
  return sameContent(now, after) ? { ...merged, whole: back } : merged;
}

export async function planUndo(disk: Disk, changes: readonly FileChange[]): Promise<Undo> {
  const undos: FileUndo[] = [];
  const conflicts: Conflict[] = [];
  for (const change of changes.toReversed()) {
    const undo = await undoFile(disk, change, await contentOf(disk, change.path));
    undos.push(undo);
    if (!undo.whole)
      conflicts.push({ path: change.path, before: typeof change.before === 'string' ? change.before : '' });
  }
  const chosen = undos.flatMap(({ whole, restoring }) => (conflicts.length ? restoring : whole) ?? []);
  return { changes: chosen.filter(({ before, after }) => !sameContent(before, after)), conflicts };
}
