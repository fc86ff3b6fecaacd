// With `core.autocrlf`, git holds LF where the checkout has CRLF. That is no change to the file.
import { MAX_FILE_BYTES } from '../../base/limits';
import type { FileSystem } from '../file-system';
import type { GitEntry } from './port';
import type { Blobs } from './tree-file-system';

/** One character a byte, so that bytes in any encoding come back as they were. */
const asCharacters = (bytes: Uint8Array): string => Buffer.from(bytes).toString('latin1');

async function hasOnlyCrlf(disk: FileSystem, path: string): Promise<boolean> {
  const { kind, size } = await disk.probe(path);
  const bytes = kind === 'file' && size > 0 && size <= MAX_FILE_BYTES ? await disk.read(path) : undefined;
  const text = bytes ? asCharacters(bytes) : '';
  return text.includes('\r\n') && !/(?<!\r)\n/.test(text);
}

/** Git's texts, with CRLF where the file on `disk` has it. */
export function withCheckoutLineEndings(blobs: Blobs, disk: FileSystem, pathOf: (name: string) => string): Blobs {
  return {
    size: (entry) => blobs.size(entry),
    async read(entry: GitEntry) {
      const bytes = await blobs.read(entry);
      if (!bytes || entry.kind !== 'file' || !(await hasOnlyCrlf(disk, pathOf(entry.name)))) return bytes;
      return Buffer.from(asCharacters(bytes).replace(/(?<!\r)\n/g, '\r\n'), 'latin1');
    },
  };
}
