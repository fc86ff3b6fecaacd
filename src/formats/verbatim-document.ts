// Skills, commands, subagents and output styles: front matter, and a body that goes to the model as it is written.
import { MAX_FILE_BYTES } from '../base/limits';
import type { Reader } from '../workspace/disk';
import type { FileText } from '../workspace/file-system';
import { encodingOf, parseDocument, withheldDocument } from './document';
import { findFrontMatter } from './front-matter';
import type { MemoryDocument, YamlKey } from './memory-document';

async function parseVerbatim(file: FileText): Promise<MemoryDocument> {
  const { source } = file;
  const bodyStart = findFrontMatter(source)?.bodyStart ?? 0;
  return {
    ...(await parseDocument({ source: source.slice(0, bodyStart) })),
    source,
    unsaved: !file.bytes,
    encoding: encodingOf(file),
    text: source.slice(bodyStart).trim(),
  };
}

export const VERBATIM: Reader<MemoryDocument> = {
  maxBytes: MAX_FILE_BYTES,
  parse: parseVerbatim,
  parseCredentials: withheldDocument,
};

export const keyOf = ({ frontMatter }: MemoryDocument, name: string): YamlKey | undefined =>
  frontMatter?.keys.findLast((key) => key.name === name);

/** The value of a front matter key. A key without one counts as absent. */
export const fieldOf = (document: MemoryDocument, name: string): unknown => keyOf(document, name)?.value ?? undefined;

/** The same, if it is one scalar, as text. */
export function textFieldOf(document: MemoryDocument, name: string): string | undefined {
  const value = fieldOf(document, name);
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean' ? `${value}` : undefined;
}
