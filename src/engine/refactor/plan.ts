import type { Disk } from '../load/disk';
import { TEXT } from '../load/readers';
import { applyEdits, lineEndingOf, type TextEdit, withLineEnding, withoutBom } from '../model/text';

/** Text with its BOM and line endings, or the bytes of a file that is not UTF-8. */
export type Content = string | Uint8Array;

/** Without `before` the file is created; without `after` it is removed. */
export interface FileChange {
  readonly path: string;
  readonly before?: Content;
  readonly after?: Content;
}

/** A whole change, in the order to apply it: new places come before removals. */
export interface Plan {
  readonly title: string;
  readonly changes: readonly FileChange[];
  /** What the user should know about it. */
  readonly remarks?: readonly string[];
}

/** Stops a change, with a message for the user. */
export class Refusal extends Error {}

export const editOf = (path: string, before: string, edits: readonly TextEdit[]): FileChange => ({ path, before, after: applyEdits(before, edits) });

export const inverseOf = ({ title, changes }: Plan): Plan =>
  ({ title: `Undo: ${title}`, changes: changes.toReversed().map(({ path, before, after }) => ({ path, before: after, after: before })) });

export const bytesOf = (content: Content): Uint8Array => (typeof content === 'string' ? new TextEncoder().encode(content) : content);

export function sameContent(a: Content | undefined, b: Content | undefined): boolean {
  if (a === undefined || b === undefined || (typeof a === 'string' && typeof b === 'string')) return a === b;
  const [x, y] = [bytesOf(a), bytesOf(b)];
  return x.length === y.length && x.every((byte, index) => byte === y[index]);
}

/** Undefined if there is no such file. */
export async function contentOf(disk: Disk, path: string): Promise<Content | undefined> {
  const { value, fault } = await disk.read(path, TEXT);
  if (fault === 'missing') return undefined;
  if (!value) throw new Refusal(`${path} cannot be read as a file (${fault}).`);
  return value.bytes && !sameContent(value.source, value.bytes) ? value.bytes : value.source;
}

const notUtf8 = (path: string): Refusal => new Refusal(`${path} is not UTF-8, so an edit would damage it. Save it as UTF-8 first.`);

export async function textOf(disk: Disk, path: string): Promise<string | undefined> {
  const content = await contentOf(disk, path);
  if (content instanceof Uint8Array) throw notUtf8(path);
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
export async function assertCurrent(disk: Disk, { changes }: Plan): Promise<void> {
  await disk.lookAgain(changes.map(({ path }) => path));
  for (const { path, before } of changes) {
    const now = await contentOf(disk, path);
    if (sameContent(now, before)) continue;
    if (before === undefined) throw new Refusal(`${path} already exists.`);
    if (typeof before === 'string' && now instanceof Uint8Array) throw notUtf8(path);
    throw new Refusal(`${path} has changed in the meantime; Claude may be writing to it. Try again.`);
  }
}

/** Adds lines at the end, in the file's own line ending. `gap` asks for a blank line before them. */
export function appendTo(text: string, addition: string, gap = false): string {
  const ending = lineEndingOf(text);
  const missingBreaks = withoutBom(text) ? (gap ? 2 : 1) - (/(\r?\n){1,2}$/.exec(text.slice(-4))?.[0].split('\n').length ?? 1) + 1 : 0;
  return text + ending.repeat(Math.max(0, missingBreaks)) + withLineEnding(addition.replace(/\r?\n$/, ''), ending) + ending;
}

/** The one edit that turns `before` into `after`, never splitting a CRLF or a surrogate pair. */
export function smallestEdit(before: string, after: string): TextEdit {
  const splits = (text: string, at: number): boolean => /^(\r\n|[\uD800-\uDBFF][\uDC00-\uDFFF])$/.test(text.slice(Math.max(0, at - 1), at + 1));
  let start = 0;
  while (start < before.length && before[start] === after[start]) start++;
  if (splits(before, start) || splits(after, start)) start--;
  let kept = 0;
  while (kept < Math.min(before.length, after.length) - start && before.at(-1 - kept) === after.at(-1 - kept)) kept++;
  if (kept && (splits(before, before.length - kept) || splits(after, after.length - kept))) kept--;
  return { start, end: before.length - kept, text: after.slice(start, after.length - kept) };
}
