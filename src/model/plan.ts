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

export const inverseOf = ({ title, changes }: Plan): Plan => ({
  title: `Undo: ${title}`,
  changes: changes.toReversed().map(({ path, before, after }) => ({ path, before: after, after: before })),
});

export const bytesOf = (content: Content): Uint8Array =>
  typeof content === 'string' ? new TextEncoder().encode(content) : content;

export function sameContent(a: Content | undefined, b: Content | undefined): boolean {
  if (a === undefined || b === undefined || (typeof a === 'string' && typeof b === 'string')) return a === b;
  const [x, y] = [bytesOf(a), bytesOf(b)];
  return x.length === y.length && x.every((byte, index) => byte === y[index]);
}
