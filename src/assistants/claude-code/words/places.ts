// The line that explains an entry: its pattern, its import, its cut or the setting that stops it.
import { linesOf } from '../../../base/text';
import type { MemoryDocument } from '../../../formats/memory-document';
import type { Place } from '../../../model/stack';
import type { Import, LoadedFile, Skipped } from '../entries';

/** From 1. */
export const lineAt = (document: MemoryDocument, offset: number): number =>
  linesOf(document).positionAt(offset).line + 1;

export const importPlace = ({ by, document, mention }: Import): Place => ({
  path: by.path,
  line: lineAt(document, mention.span.start),
});

const placeInFile = ({ source, document }: LoadedFile | Skipped, offset = 0): Place => ({
  path: source.path,
  line: document && offset ? lineAt(document, offset) : 1,
});

function placeOfReason(entry: LoadedFile): Place {
  const { source, reason, cut } = entry;
  if (reason.kind === 'setting') return reason.place;
  if (reason.kind === 'matches') return placeInFile(entry, reason.pattern.span.start);
  return source.import ? importPlace(source.import) : placeInFile(entry, cut?.offset);
}

function placeOfCause(entry: Skipped): Place {
  const { source, cause } = entry;
  if ('place' in cause) return cause.place;
  if ('patterns' in cause) return placeInFile(entry, cause.patterns[0]?.span.start);
  if (cause.kind === 'switched-off' && cause.by.place) return cause.by.place;
  if (cause.kind === 'settings-rejected') return { path: source.path, line: cause.line };
  if (cause.kind === 'taken-back') return placeInFile(entry, cause.pattern.span.start);
  return source.import ? importPlace(source.import) : placeInFile(entry);
}

export const explainingPlace = (entry: LoadedFile | Skipped): Place =>
  'reason' in entry ? placeOfReason(entry) : placeOfCause(entry);
