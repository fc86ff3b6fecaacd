// Codex counts bytes; the editor counts characters and lines.
import { countLines, offsetsOf, type Span, withoutBom } from '../../base/text';
import { bytesOf } from '../../model/plan';
import type { Cut } from '../../model/stack';
import type { FileText } from '../../workspace/file-system';
import type { Sent } from './entries';
import { isBlank } from './reading';

export type Delivery = Pick<Sent, 'text' | 'lineOrigins' | 'cut'>;

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export const bytesIn = ({ source, bytes }: FileText): Uint8Array => bytes ?? bytesOf(source);

const lineAt = (source: string, offset: number): number => offsetsOf(source.slice(0, offset), '\n').length + 1;

const linesFrom = (first: number, text: string): number[] =>
  Array.from({ length: countLines(text) }, (_, index) => first + index);

function cutOf(source: string, { start, end }: Span): Cut | undefined {
  const lost = source.slice(start, end);
  if (isBlank(lost)) return undefined;
  const breakAtStart = /^\r?\n/.exec(lost)?.[0] ?? '';
  const lostText = lost.slice(breakAtStart.length).trimEnd();
  return { offset: start + breakAtStart.length, lines: countLines(lostText), characters: lostText.length };
}

export function whole(source: string): Delivery {
  const text = withoutBom(source).trimEnd();
  return { text, lineOrigins: () => linesFrom(1, text) };
}

/** The first `limit` bytes, even if that splits a character. Undefined if they are blank. */
export function keepStart(file: FileText, limit: number): Delivery | undefined {
  const { source } = file;
  const kept = decoder.decode(bytesIn(file).subarray(0, limit));
  if (isBlank(kept)) return undefined;
  const splitsCharacter = !source.startsWith(kept);
  const start = kept.length - Number(splitsCharacter);
  return { ...whole(kept), cut: cutOf(source, { start, end: source.length }) };
}

/** Cuts out the middle of the trimmed text, keeping up to half of `limit` bytes at each end, in whole characters. */
export function keepEnds(source: string, limit: number): Delivery {
  const trimmed = source.trim();
  const start = source.length - source.trimStart().length;
  const bytes = bytesOf(source.startsWith('\uFEFF') ? source.trimEnd() : trimmed);
  if (bytes.length <= limit) return { text: trimmed, lineOrigins: () => linesFrom(lineAt(source, start), trimmed) };
  const head = decoder
    .decode(bytes.subarray(0, limit / 2))
    .replace(/\uFFFD$/, '')
    .trimStart();
  const tail = decoder.decode(bytes.subarray(-limit / 2)).replace(/^\uFFFD{1,3}/, '');
  const lost = { start: start + head.length, end: start + trimmed.length - tail.length };
  return {
    text: `${head}\n${tail}`,
    lineOrigins: () => [...linesFrom(lineAt(source, start), head), ...linesFrom(lineAt(source, lost.end), tail)],
    cut: cutOf(source, lost),
  };
}
