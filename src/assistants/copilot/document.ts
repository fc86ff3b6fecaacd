// An instruction file as VS Code reads it.
import { memoize } from '../../base/cache';
import { sum } from '../../base/collections';
import { LIMITS, MAX_FILE_BYTES } from '../../base/limits';
import { type Span, withoutBom } from '../../base/text';
import { plainDocument, withheldDocument } from '../../formats/document';
import type { MemoryDocument, WrittenPattern, YamlString } from '../../formats/memory-document';
import { estimateTokens } from '../../formats/tokens';
import type { Reader } from '../../workspace/disk';
import type { FileText } from '../../workspace/file-system';
import { type Key, type Keys, readKeys } from './front-matter/keys';
import { splitOutsideGroups } from './glob';

/** The key that holds a file's patterns. Claude Code's rules have `paths`. */
export type ScopeKey = 'applyTo' | 'paths';

export interface CopilotDocument extends MemoryDocument, Keys {
  readonly scopeKey?: Key;
  /** Its front matter is past our limits. */
  readonly isUndetermined?: boolean;
}

/** Nothing may stand before the first `---`, not even a BOM. Without a second one, the whole file is front matter. */
function findHeader(source: string): (Span & { readonly bodyStart: number }) | undefined {
  const start = /^---[^\S\r\n]*(?:\r\n?|\n|$)/.exec(source)?.[0].length;
  if (start === undefined) return undefined;
  const closing = /^---[^\S\r\n]*(?:\r\n?|\n|$)/gm;
  closing.lastIndex = start;
  const end = closing.exec(source)?.index;
  return { start, end: end ?? source.length, bodyStart: end === undefined ? source.length : closing.lastIndex };
}

/** Of two keys with one name, the first counts. */
export const keyNamed = ({ keys }: Keys, name: string): Key | undefined => keys.find((key) => key.name === name);

/** `applyTo` takes one string only. Undefined where VS Code goes on as if the key were not there. */
export function stringsOf(key: Key | undefined): YamlString[] | undefined {
  if (key?.value.kind === 'text') return [key.value];
  if (key?.value.kind !== 'list' || key.name === 'applyTo') return undefined;
  return key.value.items.filter((item) => item.kind === 'text');
}

export const joined = (strings: readonly YamlString[]): string => strings.map(({ value }) => value).join(', ');

/** VS Code joins a list before it splits at commas, so an open `{` takes in the later items. */
function readPatterns(source: string, strings: readonly YamlString[]): WrittenPattern[] {
  const patterns: WrittenPattern[] = [];
  const later = strings.values();
  let yamlString = later.next().value;
  // Offsets into the joined list.
  let [stringStart, pieceStart] = [0, 0];
  for (const piece of splitOutsideGroups(joined(strings), ',')) {
    const line = piece.trim();
    const lineStart = pieceStart + piece.length - piece.trimStart().length;
    pieceStart += piece.length + 1;
    while (line && yamlString && lineStart >= stringStart + yamlString.value.length) {
      stringStart += yamlString.value.length + ', '.length;
      yamlString = later.next().value;
    }
    if (!line || !yamlString) continue;
    const offsetInString = lineStart - stringStart;
    const text = yamlString.value.slice(offsetInString, offsetInString + line.length);
    const found = source.slice(yamlString.span.start, yamlString.span.end).indexOf(text, offsetInString);
    const start = yamlString.span.start + found;
    const span = found < 0 ? yamlString.span : { start, end: start + text.length };
    patterns.push({ text, span, yamlString, offsetInString, lines: [line], overBudget: false });
  }
  return patterns;
}

const arePastLimits = (patterns: readonly WrittenPattern[]): boolean =>
  patterns.length > LIMITS.patternsPerRule || patterns.some(({ lines }) => lines.join().length > LIMITS.patternLength);

function parse(file: FileText, scopeKeyName?: ScopeKey): CopilotDocument {
  const { source } = file;
  const header = findHeader(source);
  const whole = { ...plainDocument(file), keys: [] };
  if (!header) return whole;
  const body = { ...whole, bodyStart: header.bodyStart, text: source.slice(header.bodyStart).trim() };
  if (!scopeKeyName) return body;
  const keys = readKeys(source, header);
  const scopeKey = keys && keyNamed(keys, scopeKeyName);
  const strings = stringsOf(scopeKey) ?? [];
  const isShort = sum(strings, ({ value }) => value.length) <= LIMITS.patternCharactersPerRule;
  const patterns = isShort ? readPatterns(source, strings) : undefined;
  if (!keys || !patterns || arePastLimits(patterns)) return { ...body, isUndetermined: true };
  return { ...body, ...keys, scopeKey, patterns };
}

const readerFor = (scopeKey?: ScopeKey): Reader<CopilotDocument> => ({
  maxBytes: MAX_FILE_BYTES,
  parse: (file) => parse(file, scopeKey),
  parseCredentials: async (file) => ({ ...(await withheldDocument(file)), keys: [] }),
});

export const READERS = { applyTo: readerFor('applyTo'), paths: readerFor('paths'), unscoped: readerFor() };

/** The file is attached whole, with its front matter and comments. */
export const attachedText = ({ source, encoding }: MemoryDocument): string =>
  encoding === 'binary' ? '' : withoutBom(source).trimEnd();

export const attachedTokens = memoize(
  (document: MemoryDocument) => document.withheldTokens ?? estimateTokens(attachedText(document)),
);
