// Aliases such as `@/lib/db`: where a text uses one, and what a tsconfig.json says of them.
import { isRecord, valueAt } from '../base/collections';
import { MAX_FILE_BYTES } from '../base/limits';
import type { Span } from '../base/text';
import type { Reader } from '../workspace/disk';
import type { Snippet } from './code-snippets';
import { parseJsonWithComments } from './json';

export interface Alias {
  /** Such as `@/`. */
  readonly prefix: string;
  readonly folder: string;
}

export interface AliasedPath {
  readonly path: string;
  readonly span: Span;
  /** It stands in an import of a code sample, and not alone in a code span. */
  readonly isImport: boolean;
}

const WHOLE_SPAN = /^[@~#$][\w-]*(?:\/[\w.-]+)+(?=\/?$)/g;
const IMPORTED = /(?<=\b(?:from |import |import\(|require\()["'])[@~#$][\w-]{0,99}(?:\/[\w.-]{1,99}){1,20}(?=["'])/g;

export function findAliasedPaths({ text, start, language }: Snippet): AliasedPath[] {
  const isImport = language !== undefined || text.includes(' ');
  return [...text.matchAll(isImport ? IMPORTED : WHOLE_SPAN)].map(({ 0: path, index }) => ({
    path,
    isImport,
    span: { start: start + index, end: start + index + path.length },
  }));
}

/** Each folder starts at that of the file. */
function readAliases(source: string): Alias[] {
  const options = valueAt(parseJsonWithComments(source), 'compilerOptions');
  if (!isRecord(options) || !isRecord(options.paths)) return [];
  const base = typeof options.baseUrl === 'string' ? options.baseUrl : '.';
  return Object.entries(options.paths).flatMap(([pattern, targets]) =>
    [targets]
      .flat()
      .map(String)
      .filter((target) => pattern.endsWith('/*') && target.endsWith('*'))
      .map((target) => ({ prefix: pattern.slice(0, -1), folder: `${base}/${target.slice(0, -1)}` })),
  );
}

export const ALIAS_FILE = /(^|\/)[jt]sconfig(\.\w+)?\.json$/;

export const ALIASES: Reader<Alias[]> = { maxBytes: MAX_FILE_BYTES, parse: ({ source }) => readAliases(source) };
