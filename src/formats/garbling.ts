// Why an assistant does not get a file as its author sees it. A stack and a check both ask here.
import { opensWithLoneCr } from './front-matter';
import type { MemoryDocument } from './memory-document';

export interface Garbling {
  readonly kind: 'encoding' | 'line-endings';
  /** For a row of the sidebar. */
  readonly short: string;
  readonly cause: string;
  /** The verdict with its cause. */
  readonly sentence: string;
}

const CAUSES: Readonly<Record<Exclude<MemoryDocument['encoding'], 'utf-8'>, string>> = {
  legacy: 'it is not UTF-8, so each accent arrives as \uFFFD',
  'utf-16': 'UTF-16 is read as UTF-8',
  binary: "it holds NUL bytes, from binary data or from UTF-16, such as PowerShell's >> appends",
};

export function garblingOfEncoding(encoding: MemoryDocument['encoding']): Garbling | undefined {
  if (encoding === 'utf-8') return undefined;
  const cause = CAUSES[encoding];
  return { kind: 'encoding', short: 'garbled', cause, sentence: `garbled: ${cause}` };
}

const LONE_CR = 'its lines end in CR alone, which makes its front matter plain text';

/** For a file whose front matter counts. */
export function garblingOf({ encoding, source }: MemoryDocument): Garbling | undefined {
  if (encoding !== 'utf-8' || !opensWithLoneCr(source)) return garblingOfEncoding(encoding);
  return { kind: 'line-endings', short: 'CR line endings', cause: LONE_CR, sentence: LONE_CR };
}
