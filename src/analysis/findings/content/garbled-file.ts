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

/** Accents stand alone among ASCII. Other scripts, and UTF-8 with a damaged byte, look otherwise. */
const looksWestern = (source: string): boolean => !/[\u0080-\uFFFC]|\uFFFD{4}/.test(source);

/** Unless it streams, Node.js takes Windows-1252 for Latin-1, which has no curly quotes. */
const decodeWestern = (bytes: Uint8Array): string => new TextDecoder('windows-1252').decode(bytes, { stream: true });

const FROM_UTF_16 = { id: 'save-as-utf-8', title: 'Save as UTF-8', decode: decodeUtf16 };
const FROM_WESTERN = { id: 'convert-windows-1252', title: 'Convert from Windows-1252 to UTF-8', decode: decodeWestern };

async function encodingFix(disk: Disk, path: string, { encoding, source }: MemoryDocument): Promise<Fix[]> {
  const isWestern = encoding === 'legacy' && looksWestern(source);
  if (!isWestern && encoding !== 'utf-16') return [];
  const { decode, ...kind } = isWestern ? FROM_WESTERN : FROM_UTF_16;
  const bytes = (await disk.read(path, TEXT)).value?.bytes;
  // Undefined where decoding would damage the text.
  const after = bytes && decode(bytes);
  return bytes && after !== undefined ? [{ ...kind, changes: [{ path, before: contentFrom(bytes), after }] }] : [];
}

function lineEndingFix(path: string, { source }: MemoryDocument): Fix[] {
  const changes = [{ path, before: source, after: withLineEnding(source, '\n') }];
  const intent = { mayChange: [path], drops: [{ path }] };
  return [{ id: 'end-lines-with-lf', title: 'End its lines with LF', changes, intent }];
}

export function garbledFile(disk: Disk, path: string, document: MemoryDocument, { kind, cause }: Garbling): Occurrence {
  return {
    ...firstLine(path, document.source),
    message: `This file is garbled: ${cause}.`,
    fixes: () => (kind === 'encoding' ? encodingFix(disk, path, document) : lineEndingFix(path, document)),
  };
}
