// Import this with `await import()`: it brings the TOML parser.
import { parse, TomlError } from 'smol-toml';
import { isRecord } from '../base/collections';
import { Lines, type Span } from '../base/text';

/** A table's header, or a key with its value. */
export interface TomlStatement {
  /** The table that it opens, or stands in. */
  readonly table: readonly string[];
  /** Empty for a header. */
  readonly key: readonly string[];
  readonly keySpan: Span;
  /** Its whole lines, with the last line break. */
  readonly lines: Span;
}

export interface TomlDocument {
  readonly source: string;
  /** Integers are `bigint`, which tells `7` from `7.0`. Empty if there is an error. */
  readonly values: Record<string, unknown>;
  readonly error?: { readonly message: string; readonly offset: number };
  /** Found on first use. */
  statements(): readonly TomlStatement[];
}

const STRINGS = [/"""[^\\]*?(?:\\[^][^\\]*?)*?"{3,5}/, /'''[^]*?'{3,5}/, /"[^"\\]*(?:\\[^][^"\\]*)*"/, /'[^']*'/];
const TOKEN = new RegExp([...STRINGS, /#[^\n]*/, /[[\]{}=\n]|$/].map(({ source }) => source).join('|'), 'g');

/** The names in a dotted key, whose quotes and escapes are left to the parser. */
function namesIn(key: string): string[] {
  const names: string[] = [];
  let inner: unknown = parse(`${key} = 0`);
  while (isRecord(inner)) {
    names.push(...Object.keys(inner));
    inner = Object.values(inner)[0];
  }
  return names;
}

/** Each statement's lines, and where the `=` or `]` after its key stands. */
function* split(source: string): Generator<{ lines: Span; keyEnd: number }> {
  let start = source.startsWith('\uFEFF') ? 1 : 0;
  let keyEnd: number | undefined;
  let depth = 0;
  for (const { 0: token, index } of source.matchAll(TOKEN)) {
    if (token === '=' || token === ']') keyEnd ??= index;
    if (token === '[' || token === '{') depth += 1;
    if (token === ']' || token === '}') depth -= 1;
    if (depth > 0 || (token !== '\n' && token !== '')) continue;
    const end = index + token.length;
    if (keyEnd !== undefined) yield { lines: { start, end }, keyEnd };
    start = end;
    keyEnd = undefined;
  }
}

/** The parser keeps no positions, so a text that it has accepted is split once more. */
function statementsIn(source: string): TomlStatement[] {
  let table: string[] = [];
  return Array.from(split(source), ({ lines, keyEnd }) => {
    const start = lines.start + source.slice(lines.start, keyEnd).search(/[^\s[]/);
    const written = source.slice(start, keyEnd).trimEnd();
    const isHeader = source[keyEnd] === ']';
    if (isHeader) table = namesIn(written);
    return { table, key: isHeader ? [] : namesIn(written), keySpan: { start, end: start + written.length }, lines };
  });
}

export function parseToml(source: string): TomlDocument {
  try {
    const values = parse(source, { integersAsBigInt: true });
    let statements: TomlStatement[] | undefined;
    return { source, values, statements: () => (statements ??= statementsIn(source)) };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The rest of the message quotes the lines around, which may hold a key.
    const message = error.message.replace(/^Invalid TOML document: |\n[^]*/g, '');
    const offset = new Lines(source).offsetAt({ line: error.line - 1, column: 0 });
    return { source, values: {}, error: { message, offset: Math.min(offset, source.length) }, statements: () => [] };
  }
}
