import { Refusal } from '../../base/refusal';
import { applyEdits, BOM, lineEndingOf, type TextEdit, withLineEnding, withoutBom } from '../../base/text';
import { findFrontMatter } from '../../formats/front-matter';
import { type Outline, parseOutline } from '../../formats/markdown-outline';
import { type Content, contentFrom, type Draft, type FileChange, sameContent } from '../../model/plan';
import type { Disk } from '../../workspace/disk';
import { TEXT } from '../../workspace/text-reader';

/** Of two edits that overlap, both texts would be written. */
function haveOverlap(edits: readonly TextEdit[]): boolean {
  const inOrder = edits.toSorted((a, b) => a.start - b.start || a.end - b.end);
  return inOrder.some(({ start, text }, index) => !!text && start < (inOrder[index - 1]?.end ?? 0));
}

export function editOf(path: string, before: string, edits: readonly TextEdit[]): FileChange {
  if (haveOverlap(edits)) throw new Refusal('This change would rewrite one place twice.');
  return { path, before, after: applyEdits(before, edits) };
}

const refusalOf = ({ paths }: Disk, path: string, problem: string): Refusal =>
  new Refusal(`${paths.name(path)} ${problem}`);

const NOT_UTF_8 = 'is not UTF-8, so an edit would damage it. Save it as UTF-8 first.';

/** Undefined if there is no such file. */
export async function contentOf(disk: Disk, path: string): Promise<Content | undefined> {
  const { value, fault } = await disk.read(path, TEXT);
  if (fault === 'missing') return undefined;
  if (fault === 'dangling-link')
    throw refusalOf(disk, path, `is a link to ${(await disk.locate(path)).realPath}, which does not exist.`);
  if (!value) throw refusalOf(disk, path, `cannot be read as a file (${fault}).`);
  return value.bytes ? contentFrom(value.bytes) : value.source;
}

export async function textOf(disk: Disk, path: string): Promise<string | undefined> {
  const content = await contentOf(disk, path);
  if (typeof content === 'object') throw refusalOf(disk, path, NOT_UTF_8);
  return content;
}

/** For an edit that cannot be made without knowing the structure. */
export function requireOutline(source: string): Outline {
  const outline = parseOutline(source);
  if (!outline) throw new Refusal('This Markdown is too large or intricate to be edited safely.');
  return outline;
}

/** Edits a file, or creates it if there is none. */
export async function rewrite(
  disk: Disk,
  path: string,
  change: (text: string) => string,
): Promise<FileChange & { readonly after: string }> {
  const before = await textOf(disk, path);
  return { path, before, after: change(before ?? '') };
}

export async function create(disk: Disk, path: string, after: Content): Promise<FileChange> {
  if (await disk.exists(path)) throw refusalOf(disk, path, 'already exists.');
  return { path, after };
}

export async function isLink(disk: Disk, path: string): Promise<boolean> {
  const listing = await disk.list(disk.paths.parent(path));
  return !!listing?.some(({ name, kind }) => kind === 'link' && name === disk.paths.name(path));
}

export async function remove(disk: Disk, path: string): Promise<FileChange & { readonly before: Content }> {
  if (await isLink(disk, path))
    throw refusalOf(disk, path, 'is a link, which undo could not bring back. Change it in a terminal.');
  const before = await contentOf(disk, path);
  if (before === undefined) throw refusalOf(disk, path, 'is gone.');
  return { path, before, mode: (await disk.locate(path)).mode };
}

/** Stops a plan whose files are no longer what it was made from. */
export async function assertCurrent(disk: Disk, { changes }: Pick<Draft, 'changes'>): Promise<void> {
  await disk.refresh(changes.map(({ path }) => path));
  await assertMadeFromPresent(disk, changes);
}

/** As `assertCurrent`, without reading the files again. */
export async function assertMadeFromPresent(disk: Disk, changes: readonly FileChange[]): Promise<void> {
  for (const { path, before } of changes) {
    const now = await contentOf(disk, path);
    if (sameContent(now, before)) continue;
    if (before === undefined) throw refusalOf(disk, path, 'already exists.');
    if (typeof before === 'string' && typeof now === 'object') throw refusalOf(disk, path, NOT_UTF_8);
    throw refusalOf(disk, path, 'has changed in the meantime; an assistant may be writing to it. Try again.');
  }
}

/** Adds lines at the end, in the file's own line ending. `gap` asks for a blank line before them. */
export function appendTo(text: string, addition: string, gap = false): string {
  const ending = lineEndingOf(text);
  const wanted = gap ? 2 : 1;
  const present = /\n*$/.exec(withLineEnding(text.slice(-4), '\n'))?.[0].length ?? 0;
  const breaks = withoutBom(text) ? Math.max(0, wanted - present) : 0;
  return text + ending.repeat(breaks) + withLineEnding(addition.replace(/\r?\n$/, ''), ending) + ending;
}

/** A `---` at the top that was only a rule must not come to open front matter, which would hide text. A blank line prevents that. */
export function withoutNewFrontMatter(before: string, after: string): string {
  if (findFrontMatter(before) || !findFrontMatter(after)) return after;
  return (after.startsWith(BOM) ? BOM : '') + lineEndingOf(after) + withoutBom(after);
}
