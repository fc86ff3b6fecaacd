import type { TextEdit } from '../../base/text';
import { type Reference, writeReference } from '../../formats/references';
import type { Disk } from '../../workspace/disk';
import { type Reading, readingsOf, type ReferringFile } from './referring-files';

async function readingThatExists(disk: Disk, file: ReferringFile, reference: Reference): Promise<Reading | undefined> {
  for (const reading of readingsOf(disk.paths, file, reference)) if (await disk.exists(reading.target)) return reading;
  return undefined;
}

/** The edits that keep the references of `file` true. `disk` is from before the move; `moved` gives any path's new one. */
export async function movedReferenceEdits(
  disk: Disk,
  file: ReferringFile,
  moved: (path: string) => string,
): Promise<TextEdit[]> {
  const { paths } = disk;
  const edits: TextEdit[] = [];
  for (const reference of file.references.possible) {
    const reading = await readingThatExists(disk, file, reference);
    if (!reading) continue;
    const isBeside = reading.base === paths.parent(file.path);
    const followsFile = isBeside && (reference.kind === 'link' || !file.bases.includes(reading.base));
    const base = followsFile ? paths.parent(moved(file.path)) : moved(reading.base);
    const path = paths.relative(base, moved(reading.target));
    if (path === paths.relative(reading.base, reading.target) || !file.references.isReal(reference)) continue;
    edits.push({ ...reference.span, text: writeReference(reference, path) });
  }
  return edits;
}
