// The project as it was before a rename, for whatever has to follow it.
import type { Inventory } from '../../assistants/assistant';
import type { Pacer } from '../../base/pacer';
import type { Span, TextEdit } from '../../base/text';
import type { Move } from '../../model/plan';
import type { Project } from '../../workspace/scan';

/** A move, with the project's files just before it and just after it. */
export interface PastMove extends Move {
  readonly isFolder: boolean;
  readonly before: Project;
  readonly after: Project;
}

/** One assistant's instructions before the moves. */
export interface Past extends Inventory {
  /** Those that may hold instructions. */
  readonly folders: readonly string[];
  readonly moves: readonly PastMove[];
  /** The present name of a path. */
  readonly moved: (path: string) => string;
  readonly pacer: Pacer;
}

/** Edits of the text `source`, which was in the file at `path` before the moves. */
export interface FileEdits {
  readonly path: string;
  readonly source: string;
  readonly edits: readonly TextEdit[];
  /** Places that name an old path, unless an edit mends them. */
  readonly leftovers?: readonly Span[];
}
