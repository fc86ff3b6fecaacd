import { memoize } from './cache';

/** UTF-16 offsets into a file's text, counting a BOM. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface TextEdit extends Span {
  readonly text: string;
}

/** From zero, as editors count: a BOM takes no column. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

export const BOM = '\uFEFF';

export const withoutBom = (text: string): string => (text.startsWith(BOM) ? text.slice(1) : text);

/** A space in place of the BOM keeps every offset. */
export const blankBom = (text: string): string => (text.startsWith(BOM) ? ` ${text.slice(1)}` : text);

export const lineEndingOf = (text: string): string => /\r?\n/.exec(text)?.[0] ?? '\n';

export const withLineEnding = (text: string, ending: string): string => text.replace(/\r\n?|\n/g, ending);

export const countLines = (text: string): number => (text ? offsetsOf(text, '\n').length + 1 : 0);

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** Undefined if `source` is no regular expression. */
export function compileRegExp(source: string): RegExp | undefined {
  try {
    return new RegExp(source);
  } catch {
    return undefined;
  }
}

export const byCodeUnit = (a: string, b: string): number => (a < b ? -1 : Number(a > b));

export function offsetsOf(text: string, part: string): number[] {
  const offsets: number[] = [];
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + part.length)) offsets.push(at);
  return offsets;
}

/** Converts between offsets and positions in one text. */
export class Lines {
  private readonly starts: number[];
  private readonly lineBreak = /\r\n?|\n/g;
  private isScanned = false;

  constructor(private readonly text: string) {
    this.starts = [text.startsWith(BOM) ? 1 : 0];
  }

  positionAt(offset: number): Position {
    this.scanUntil(() => this.lineBreak.lastIndex > offset);
    let low = 0;
    let high = this.starts.length - 1;
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((this.starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low, column: Math.max(0, offset - (this.starts[low] ?? 0)) };
  }

  offsetAt({ line, column }: Position): number {
    this.scanUntil(() => this.starts.length > line);
    return (this.starts[line] ?? Infinity) + column;
  }

  /** Most questions are about the first lines, so the rest is looked at only when needed. */
  private scanUntil(isEnough: () => boolean): void {
    while (!this.isScanned && !isEnough()) {
      if (this.lineBreak.test(this.text)) this.starts.push(this.lineBreak.lastIndex);
      else this.isScanned = true;
    }
  }
}

export const linesOf = memoize((file: { readonly source: string }) => new Lines(file.source));

/** The number of the line that holds `offset`, from 1. */
export const lineAt = (file: { readonly source: string }, offset: number): number =>
  linesOf(file).positionAt(offset).line + 1;

/** The line that holds `offset`, without its line break; `next` is where the following line starts. */
export function lineAround(text: string, offset: number): Span & { readonly next: number } {
  const start = (offset > 0 ? text.lastIndexOf('\n', offset - 1) + 1 : 0) || Number(text.startsWith(BOM));
  const lineBreak = text.indexOf('\n', offset);
  if (lineBreak < 0) return { start, end: text.length, next: text.length };
  return { start, end: text[lineBreak - 1] === '\r' ? lineBreak - 1 : lineBreak, next: lineBreak + 1 };
}

export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let result = '';
  let done = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(done, edit.start) + edit.text;
    done = Math.max(done, edit.end);
  }
  return result + text.slice(done);
}

/** The longest run of whole lines within `characters`, or the start of the first line if that alone is longer. */
export function cutAtLineBreak(text: string, characters: number): string {
  if (text.length <= characters) return text;
  const lineBreak = text.lastIndexOf('\n', characters);
  return text.slice(0, lineBreak > 0 ? lineBreak : characters);
}

/** The one edit that turns `before` into `after`, never splitting a CRLF or a surrogate pair. */
export function smallestEdit(before: string, after: string): TextEdit {
  const splits = (text: string, at: number): boolean =>
    /^(\r\n|[\uD800-\uDBFF][\uDC00-\uDFFF])$/.test(text.slice(Math.max(0, at - 1), at + 1));
  let start = 0;
  while (start < before.length && before[start] === after[start]) start++;
  if (splits(before, start) || splits(after, start)) start--;
  let kept = 0;
  while (kept < Math.min(before.length, after.length) - start && before.at(-1 - kept) === after.at(-1 - kept)) kept++;
  if (kept && (splits(before, before.length - kept) || splits(after, after.length - kept))) kept--;
  return { start, end: before.length - kept, text: after.slice(start, after.length - kept) };
}
