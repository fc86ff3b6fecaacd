// What loads, and what is skipped.
import type { Cause, LoadedFile, Skipped, SourceFile } from './entries';

export interface Selection {
  readonly loaded: readonly LoadedFile[];
  readonly skipped: readonly Skipped[];
}

/** The file as it is, or its row as a skipped one if there is a `cause`. */
export const skipFor = <File extends SourceFile>(cause: Cause | undefined, file: File): File | Skipped =>
  cause ? { source: file.source, document: file.document, cause } : file;

export const selectionOf = (entries: readonly (LoadedFile | Skipped)[]): Selection => ({
  loaded: entries.filter((entry) => 'reason' in entry),
  skipped: entries.filter((entry) => 'cause' in entry),
});
