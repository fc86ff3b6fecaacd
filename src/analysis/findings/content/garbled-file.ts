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

function encodingFixes(disk: Disk, path: string, { encoding, source }: MemoryDocument): Occurrence['fixes'] {
  if (encoding === 'utf-16') return () => saveAsUtf8(disk, path, 'Save as UTF-8', 'save-as-utf-8', decodeUtf16);
  if (encoding !== 'legacy' || !looksWestern(source)) return undefined;
  const title = 'Convert from Windows-1252 to UTF-8';
  return () => saveAsUtf8(disk, path, title, 'convert-windows-1252', decodeWestern);
}

function lineEndingFixes(path: string, { source }: MemoryDocument): Occurrence['fixes'] {
  return () => {
    const changes = [{ path, before: source, after: withLineEnding(source, '\n') }];
    return [
      {
        id: 'end-lines-with-lf',
        title: 'End its lines with LF',
        changes,
        intent: { mayChange: [path], drops: [{ path }] },
      },
    ];
  };
}

export function garbledFile(disk: Disk, path: string, document: MemoryDocument, { kind, cause }: Garbling): Occurrence {
  return {
    ...firstLine(path, document.source),
    message: `This file is garbled: ${cause}.`,
    fixes: kind === 'encoding' ? encodingFixes(disk, path, document) : lineEndingFixes(path, document),
  };
}
