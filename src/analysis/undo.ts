// Takes a change back from files that may have moved on since.
import { parseJson } from '../formats/json';
import {
  type Content,
  type Draft,
  type FileChange,
  type Intent,
  type Move,
  sameContent,
  type Stretch,
} from '../model/plan';
import type { Disk } from '../workspace/disk';
import { contentOf } from './edits/file-changes';
import { undoLines } from './undo-lines';
import { followRenamedFiles } from './undo-renames';

/** A file that has been edited since, just where the change was, or that is gone. */
export interface Conflict {
  readonly path: string;
  /** Its text before the change; empty if the change made it. */
  readonly before: string;
  readonly isGone: boolean;
}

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

const LINE = /[^\r\n\uFEFF]+/g;

/** A name beside `path` that is not taken. */
async function spareName(disk: Disk, path: string): Promise<string> {
  for (let attempt = 1; ; attempt++) {
    const spare = path.replace(/(\.\w+)?$/, `-restored${attempt > 1 ? `-${attempt}` : ''}$1`);
    if (!(await disk.exists(spare))) return spare;
  }
}

function undoText(
  { path, implied = '' }: FileChange,
  before: string | undefined,
  after: string,
  now: string,
): FileUndo {
  // What was written into a new file since relies on its front matter, its imports and its line in .gitignore.
  if (before === undefined && !LIST_OF_LINES.test(path)) return {};
  const { whole, restored } = undoLines(before ?? implied, after, now);
  const change = (text: string | undefined): FileChange | undefined => {
    const spoilsJson = path.endsWith('.json') && text !== undefined && parseJson(text) === undefined;
    return text === undefined || spoilsJson ? undefined : { path, before: now, after: text };
  };
  const isEmptied = before === undefined && whole?.trim() === implied.trim();
  return { whole: isEmptied ? { path, before: now } : change(whole), restoring: change(restored) };
}

async function undoFile(disk: Disk, change: FileChange, now: Content | undefined): Promise<FileUndo> {
  const { path, before, after, mode } = change;
  const back = { path, before: now, after: before, mode };
  if (sameContent(now, before) || (now ?? after) === undefined) return { whole: back, restoring: back };
  // It may live on under another name, and would then load twice.
  if (now === undefined) return {};
  if (after === undefined) return { restoring: { path: await spareName(disk, path), after: before, mode } };
  const isText = typeof after === 'string' && typeof now === 'string' && typeof before !== 'object';
  const merged = isText ? undoText(change, before, after, now) : {};
  return sameContent(now, after) ? { ...merged, whole: back } : merged;
}

/** A file may have several changes. Each is taken back from what the later ones left. */
async function undoEach(disk: Disk, changes: readonly FileChange[], way: keyof FileUndo): Promise<Undo> {
  const byPath = new Map<string, FileChange>();
  const conflicts: Conflict[] = [];
  for (const change of changes.toReversed()) {
    const { path, before } = change;
    const later = byPath.get(path);
    const now = later ? later.after : await contentOf(disk, path);
    const undo = await undoFile(disk, change, now);
    const step = undo[way];
    if (step) byPath.set(step.path, { ...step, before: (byPath.get(step.path) ?? step).before });
    if (!undo.whole)
      conflicts.push({ path, before: typeof before === 'string' ? before : '', isGone: now === undefined });
  }
  return { changes: [...byPath.values()].filter(({ before, after }) => !sameContent(before, after)), conflicts };
}

export async function planUndo(disk: Disk, applied: readonly FileChange[]): Promise<Undo> {
  const changes = await followRenamedFiles(disk, applied);
  const whole = await undoEach(disk, changes, 'whole');
  return whole.conflicts.length ? { ...whole, changes: (await undoEach(disk, changes, 'restoring')).changes } : whole;
}

/** A change that was made. */
export interface Applied {
  readonly title: string;
  /** In order, with the paths that the files have now. */
  readonly changes: readonly FileChange[];
  /** The files that it made start or stop loading. */
  readonly shifted?: readonly string[];
  /** Renames that took back those which it followed. */
  readonly follows?: readonly Move[];
}

/** All of a file but the lines that were written since. */
function stretchesLeftBy(leftLines: ReadonlySet<string>, { path, before }: FileChange): Stretch[] {
  const lines = typeof before === 'string' ? [...before.matchAll(LINE)] : [];
  const left = lines.filter(([line]) => leftLines.has(line));
  if (left.length === lines.length) return [{ path }];
  return left.map(({ 0: line, index }) => ({ path, span: { start: index, end: index + line.length } }));
}

/** An undo may reverse whatever the change did. What it does to anything newer is a side effect. */
export function draftOfUndo({ title, changes: applied, shifted = [], follows }: Applied, { changes }: Undo): Draft {
  const leftLines = new Set(applied.flatMap(({ after }) => (typeof after === 'string' && after.match(LINE)) || []));
  const intent: Intent = {
    mayChange: [...changes.flatMap(({ path, after }) => (after === undefined ? [] : path)), ...shifted],
    drops: changes.flatMap((change) => stretchesLeftBy(leftLines, change)),
    // Text goes back only to where it was.
    publishes: true,
    mayCost: true,
    follows,
  };
  return { title: `Undo "${title}"`, changes, intent };
}
