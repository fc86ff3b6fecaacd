// Small files of our own in a memory folder. They travel with the notes, and an undo takes them back.
import { createHash } from 'node:crypto';
import { textOf } from '../../../analysis/edits/file-changes';
import { asRecord } from '../../../base/collections';
import { withLineEnding } from '../../../base/text';
import { parseJson } from '../../../formats/json';
import type { Content, FileChange } from '../../../model/plan';
import type { Disk } from '../../../workspace/disk';

/** What the folder has taken in before. Without it, a note that was corrected or forgotten since would come back. */
export const RECOVERED_NAME = '.recovered.json';
/** The notes that a person chose to keep, each with the fingerprint that it had then. */
export const KEPT_NAME = '.kept.json';

export interface RecordFile {
  readonly path: string;
  readonly source?: string;
  readonly entries: ReadonlyMap<string, string>;
}

export function fingerprint(name: string, content: Content = ''): string {
  const text = typeof content === 'string' ? withLineEnding(content, '\n').trim() : content.base64;
  return createHash('sha256').update(`${name}\0${text}`).digest('hex').slice(0, 16);
}

export async function readRecord(disk: Disk, folder: string, name: string): Promise<RecordFile> {
  const path = disk.paths.child(folder, name);
  const source = await textOf(disk, path);
  const pairs = Object.entries(asRecord(source && parseJson(source)));
  return { path, source, entries: new Map(pairs.map(([key, value]) => [key, String(value)])) };
}

export function withEntries(record: RecordFile, more: Iterable<readonly [string, string]>): FileChange {
  const entries = Object.fromEntries([...record.entries, ...more]);
  return { path: record.path, before: record.source, after: `${JSON.stringify(entries, undefined, 2)}\n` };
}
