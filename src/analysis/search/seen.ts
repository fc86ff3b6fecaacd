// A file that loads can still hold lines that do not.
import { linesOf } from '../../base/text';
import type { MemoryDocument } from '../../formats/memory-document';
import type { Cut } from '../../model/stack';

export const never = (cause: string): string => `never: ${cause.replaceAll('`', '')}`;

export function seenInDocument(
  document: MemoryDocument,
  cut: Cut | undefined,
  whenLoaded: string,
): (line: number) => string {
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
