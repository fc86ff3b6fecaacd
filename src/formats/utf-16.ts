import { isUtf8 } from 'node:buffer';

/** What plain bytes turn into when they are read as UTF-16. */
const WIDE_RUN = /[\u0100-\uFFFF]+/g;
// eslint-disable-next-line no-control-regex -- Text has none of these.
const CONTROL = /[\0-\x08\x0B-\x1F\x7F]/;

/** Whether these bytes are rather a line that `echo >>` added than Chinese, say. */
function isPlainLine(bytes: Buffer, isLast: boolean): boolean {
  const text = bytes.toString('latin1');
  if (CONTROL.test(text.replaceAll('\r', ''))) return false;
  return text.endsWith('\n') ? /[^\n]{3}|^.\n$/.test(text) : isLast && bytes.length > 2 && isUtf8(bytes);
}

/** The text of a file with a UTF-16 byte order mark. Undefined if any of it is something else, such as UTF-32 or plain text. */
export function decodeUtf16(file: Uint8Array): string | undefined {
  const isLittleEndian = file[0] === 0xff;
  const text = new TextDecoder(isLittleEndian ? 'utf-16le' : 'utf-16be').decode(file);
  if (text.includes('\0') || text.includes('\uFFFD')) return undefined;
  const isMixed = [...text.matchAll(WIDE_RUN)].some(({ 0: run, index }) => {
    const bytes = Buffer.from(run, 'utf16le');
    return isPlainLine(isLittleEndian ? bytes : bytes.swap16(), index + run.length === text.length);
  });
  return isMixed ? undefined : text;
}
