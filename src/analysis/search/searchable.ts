// The texts that a search looks through, when each line is seen, and what could not be looked through.
import { linesOf } from '../../base/text';
import type { MemoryDocument } from '../../formats/memory-document';
import type { Hit } from '../../model/search';
import type { Cut, Place } from '../../model/stack';
import type { FileFault } from '../../workspace/file-system';
import type { FolderWalk } from '../../workspace/folder-walk';
import type { PathNames } from '../../workspace/path-names';

/** A text to look through. */
export interface Searchable extends Pick<Hit, 'source' | 'path' | 'name' | 'item'> {
  readonly text: string;
  /** When the assistant would see a line of `text`, counted from 1. */
  seen(line: number): string;
  /** For a text that is not its file's, line for line. */
  placeOf?(line: number): Place | undefined;
}

export interface Gathered {
  readonly texts: readonly Searchable[];
  readonly problems?: readonly string[];
}

export const never = (cause: string): string => `never: ${cause.replaceAll('`', '')}`;

/** A file that loads can still hold lines that do not. */
export function seenInDocument(document: MemoryDocument, cut: Cut | undefined, whenLoaded: string): Searchable['seen'] {
  return (line) => {
    const lines = linesOf(document);
    const start = lines.offsetAt({ line: line - 1, column: 0 });
    const end = Math.min(lines.offsetAt({ line, column: 0 }), document.source.length);
    const textEnd = start + document.source.slice(start, end).trimEnd().length;
    if (start < document.bodyStart) return never('it is in the front matter');
    if (document.removed.some((span) => span.start <= start && textEnd <= span.end)) return never('it is in a comment');
    return cut && start >= cut.offset ? never('it is below the cut') : whenLoaded;
  };
}

export const describeGaps = (names: PathNames, { gaps }: Pick<FolderWalk, 'gaps'>): string[] =>
  gaps.map(({ folder, reason }) => `${names.path(folder)}/: ${reason}`);

/** Nothing for a fault that means there is no text, such as a missing file. */
export function describeFault(names: PathNames, path: string, fault: FileFault | undefined): string[] {
  if (fault === 'too-large') return [`${names.path(path)}: it is over 4 MiB`];
  return fault === 'unreadable' ? [`${names.path(path)}: cannot be read`] : [];
}
