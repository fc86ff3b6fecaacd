// The finding for a garbled file, whichever assistant reads it.
import { withLineEnding } from '../../../base/text';
import type { Garbling } from '../../../formats/garbling';
import type { MemoryDocument } from '../../../formats/memory-document';
import { decodeUtf16 } from '../../../formats/utf-16';
import type { FindingKind } from '../../../model/finding';
import { contentFrom } from '../../../model/plan';
import type { Disk } from '../../../workspace/disk';
import { TEXT } from '../../../workspace/text-reader';
import { firstLine, type Fix, type Occurrence } from '../finding';

export const ENCODING_FIXES: FindingKind['fixes'] = [
  { id: 'save-as-utf-8', safe: true, summary: 'Saves a file as UTF-8, if it is UTF-16 throughout.' },
  { id: 'convert-windows-1252', safe: false, summary: 'Reads it as Windows-1252, and saves it as UTF-8.' },
];

/** `decode` gives undefined where it would damage the text. */
async function saveAsUtf8(
  disk: Disk,
  path: string,
  title: string,
  id: string,
  decode: (bytes: Uint8Array) => string | undefined,
): Promise<Fix[]> {
  const bytes = (await disk.read(path, TEXT)).value?.bytes;
  const after = bytes && decode(bytes);
  return bytes && after !== undefined ? [{ id, title, changes: [{ path, before: contentFrom(bytes), after }] }] : [];
}

/** Accents stand alone among ASCII. Other scripts, and UTF-8 with a damaged byte, look otherwise. */
const looksWestern = (source: string): boolean => !/[\u0080-\uFFFC]|\uFFFD{4}/.test(source);

/** Unless it streams, Node.js takes Windows-1252 for Latin-1, which has no curly quotes. */
const decodeWestern = (bytes: Uint8Array): string => new TextDecoder('windows-1252').decode(bytes, { stream: true });
