// What a memory folder has taken in before. Without it, a note that was corrected or forgotten since would come back.
import { createHash } from 'node:crypto';
import { textOf } from '../../../analysis/edits/file-changes';
import type { MemoryStore } from '../../../assistants/claude-code/memory/store';
import { isRecord } from '../../../base/collections';
import { withLineEnding } from '../../../base/text';
import { parseJson } from '../../../formats/json';
import type { Content, FileChange } from '../../../model/plan';
import type { Disk } from '../../../workspace/disk';

export const RECORD_NAME = '.recovered.json';

export interface Recovered {
  readonly path: string;
  readonly source?: string;
  /** By fingerprint: the file that a note became, or an empty text for an index entry. */
  readonly taken: ReadonlyMap<string, string>;
}

export function fingerprint(name: string, content: Content = ''): string {
  const text = typeof content === 'string' ? withLineEnding(content, '\n').trim() : content.base64;
  return createHash('sha256').update(`${name}\0${text}`).digest('hex').slice(0, 16);
}

export async function readRecovered(disk: Disk, { folder, notes, index }: MemoryStore): Promise<Recovered> {
  const path = disk.paths.child(folder, RECORD_NAME);
  const source = await textOf(disk, path);
  // A folder that was emptied starts afresh.
  const record = source && (notes.length || index) ? parseJson(source) : undefined;
  const pairs = Object.entries(isRecord(record) ? record : {});
  return { path, source, taken: new Map(pairs.map(([key, file]) => [key, String(file)])) };
}

export function withRecovered(
  { path, source, taken }: Recovered,
  more: Iterable<readonly [string, string]>,
): FileChange {
  return { path, before: source, after: `${JSON.stringify(Object.fromEntries([...taken, ...more]), undefined, 2)}\n` };
}
