// The finding for a garbled file, whichever assistant reads it.
import { withLineEnding } from '../../../base/text';
import type { Garbling } from '../../../formats/garbling';
import type { MemoryDocument } from '../../../formats/memory-document';
import type { FindingKind } from '../../../model/finding';
import { contentFrom } from '../../../model/plan';
import type { Disk } from '../../../workspace/disk';
import { TEXT } from '../../../workspace/text-reader';
import { firstLine, type Fix, type Occurrence } from '../finding';

export const ENCODING_FIXES: FindingKind['fixes'] = [
  { id: 'save-as-utf-8', safe: true, summary: 'Saves a UTF-16 file as UTF-8.' },
  { id: 'convert-windows-1252', safe: false, summary: 'Reads it as Windows-1252, and saves it as UTF-8.' },
];

async function saveAsUtf8(
  disk: Disk,
  path: string,
  title: string,
  id: string,
  encodingOf: (bytes: Uint8Array) => string,
): Promise<Fix[]> {
  const bytes = (await disk.read(path, TEXT)).value?.bytes;
  if (!bytes) return [];
  // Unless it streams, Node.js takes Windows-1252 for Latin-1, which has no curly quotes.
  const after = new TextDecoder(encodingOf(bytes)).decode(bytes, { stream: true });
  return [{ id, title, changes: [{ path, before: contentFrom(bytes), after }] }];
}

/** Accents stand alone among ASCII. Other scripts, and UTF-8 with a damaged byte, look otherwise. */
const looksWestern = (source: string): boolean => !/[\u0080-\uFFFC]|\uFFFD{4}/.test(source);

const byteOrderOf = (bytes: Uint8Array): string => (bytes[0] === 0xff ? 'utf-16le' : 'utf-16be');

function encodingFixes(disk: Disk, path: string, { encoding, source }: MemoryDocument): Occurrence['fixes'] {
  if (encoding === 'utf-16') return () => saveAsUtf8(disk, path, 'Save as UTF-8', 'save-as-utf-8', byteOrderOf);
  if (encoding !== 'legacy' || !looksWestern(source)) return undefined;
  const title = 'Convert from Windows-1252 to UTF-8';
  return () => saveAsUtf8(disk, path, title, 'convert-windows-1252', () => 'windows-1252');
}

function lineEndingFixes(path: string, { source }: MemoryDocument): Occurrence['fixes'] {
  return () => {
    const changes = [{ path, before: source, after: withLineEnding(source, '\n') }];
    return [{ id: 'end-lines-with-lf', title: 'End its lines with LF', changes, intent: { mayChange: [path] } }];
  };
}

export function garbledFile(disk: Disk, path: string, document: MemoryDocument, { kind, cause }: Garbling): Occurrence {
  return {
    ...firstLine(path, document.source),
    message: `This file is garbled: ${cause}.`,
    fixes: kind === 'encoding' ? encodingFixes(disk, path, document) : lineEndingFixes(path, document),
  };
}
