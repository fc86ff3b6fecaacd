// What an editor shows inside a file, in no protocol's terms.
import type { Position } from '../base/text';

export interface Range {
  readonly start: Position;
  readonly end: Position;
}

/** A command of the editor extension, without its prefix. */
export interface Action {
  readonly command: string;
  readonly argument?: unknown;
}

export interface Lens {
  readonly range: Range;
  readonly title: string;
  readonly action?: Action;
}

export interface Hover {
  readonly range: Range;
  /** Patterns stand in backticks, here and in `items`. The rest is plain text. */
  readonly text: string;
  readonly items?: readonly string[];
}

export interface Link {
  readonly range: Range;
  readonly target: string;
}

export interface Completion {
  readonly range: Range;
  readonly kind: 'file' | 'folder' | 'note';
  readonly label: string;
  readonly text: string;
  readonly detail?: string;
}

/** What the assistant never sees of a file. */
export interface Unseen {
  readonly ranges: readonly Range[];
  readonly cut?: { readonly position: Position; readonly text: string };
}

export const holds = ({ start, end }: Range, { line, column }: Position): boolean =>
  (start.line < line || (start.line === line && start.column <= column)) &&
  (line < end.line || (line === end.line && column <= end.column));
