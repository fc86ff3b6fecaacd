import { Refusal } from '../../base/refusal';
import { applyEdits, lineEndingOf, type TextEdit, withLineEnding, withoutBom } from '../../base/text';
import { type Content, contentFrom, type Draft, type FileChange, sameContent } from '../../model/plan';
import type { Disk } from '../../workspace/disk';
import { TEXT } from '../../workspace/text-reader';

export const editOf = (path: string, before: string, edits: readonly TextEdit[]): FileChange => ({
  path,
  before,
  after: applyEdits(before, edits),
});

/** Undefined if there is no such file. */
export async function contentOf(disk: Disk, path: string): Promise<Content | undefined> {
  const { value, fault } = await disk.read(path, TEXT);
  if (fault === 'missing') return undefined;
  if (!value) throw new Refusal(`${path} cannot be read as a file (${fault}).`);
  return value.bytes ? contentFrom(value.bytes) : value.source;
}

const notUtf8 = (path: string): Refusal =>
  new Refusal(`${path} is not UTF-8, so an edit would damage it. Save it as UTF-8 first.`);

export async function textOf(disk: Disk, path: string): Promise<string | undefined> {
  const content = await contentOf(disk, path);
  if (typeof content === 'object') throw notUtf8(path);
  return content;
}

/** Edits a file, or creates it if there is none. */
export async function rewrite(disk: Disk, path: string, change: (text: string) => string): Promise<FileChange> {
  const before = await textOf(disk, path);
  return { path, before, after: change(before ?? '') };
}

export async function create(disk: Disk, path: string, after: Content): Promise<FileChange> {
  if (await disk.exists(path)) throw new Refusal(`${path} already exists.`);
  return { path, after };
}

/** Stops a plan whose files are no longer what it was made from. */
export async function assertCurrent(disk: Disk, { changes }: Pick<Draft, 'changes'>): Promise<void> {
  await disk.refresh(changes.map(({ path }) => path));
  await assertMadeFromPresent(disk, changes);
}

/** The same, by what the disk already knows. */
export async function assertMadeFromPresent(disk: Disk, changes: readonly FileChange[]): Promise<void> {
  for (const { path, before } of changes) {
    const now = await contentOf(disk, path);
    if (sameContent(now, before)) continue;
    if (before === undefined) throw new Refusal(`${path} already exists.`);
    if (typeof before === 'string' && typeof now === 'object') throw notUtf8(path);
    throw new Refusal(`${path} has changed in the meantime; Claude may be writing to it. Try again.`);
  }
}

/** Adds lines at the end, in the file's own line ending. `gap` asks for a blank line before them. */
export function appendTo(text: string, addition: string, gap = false): string {
  const ending = lineEndingOf(text);
  const missingBreaks = withoutBom(text)
    ? (gap ? 2 : 1) - (/(\r?\n){1,2}$/.exec(text.slice(-4))?.[0].split('\n').length ?? 1) + 1
    : 0;
  return (
    text + ending.repeat(Math.max(0, missingBreaks)) + withLineEnding(addition.replace(/\r?\n$/, ''), ending) + ending
  );
}
