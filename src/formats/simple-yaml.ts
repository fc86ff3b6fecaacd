// Reads the plain keys, lists and texts that nearly all front matter has, and gives undefined for anything else.
// Loading and warming up the YAML library would take longer than the rest of a cold start.
import type { Span } from '../base/text';
import type { YamlBlock, YamlKey, YamlString } from './memory-document';

const KEY = /^[A-Za-z][\w-]{0,99}:(?: +|$)/;
const ITEM = /^ *- +/;
const INNER_KEY = /^ +[A-Za-z][\w-]{0,99}: +/;
/** What is not printable, a carriage return inside a line, and a space at its end. */
const UNUSUAL = /[^\r\n -~\u00A1-\u1FFF\u2010-\u2027\u2030-\uFEFE\uFF00-\uFFFD]|\r(?!\n)| (?:[\r\n]|$)/;
const QUOTED = /^(?:"[^"\\]*"|'[^']*')$/;
const WITH_ESCAPES = /^"(?:[^"\\]|\\["\\n])*"$/;
const PLAIN_START = /^(?:[A-Za-z(</\u00C0-\uFFFD]|\d+\.\d+\.\d)/;
const ENDS_PLAIN_TEXT = /: | #|:$/;
const KEYWORD = /^(?:[Tt]rue|TRUE|[Ff]alse|FALSE|[Nn]ull|NULL)$/;
const BLOCK_HEADER = /^([>|])(-?)$/;

interface Line {
  readonly text: string;
  readonly start: number;
}

/** The line of a key, whose first `lead` characters are the key, and the lines up to the next. */
interface Entry {
  readonly name: string;
  readonly first: Line;
  readonly lead: number;
  readonly lines: Line[];
}

interface Value {
  readonly value: unknown;
  readonly strings: readonly YamlString[];
}

const textValue = (value: string, span: Span): Value => ({ value, strings: [{ value, span }] });

const indentOf = ({ text }: Line): number => text.search(/[^ ]/);

/** What follows the first `lead` characters of a line. */
function scalarIn({ text, start }: Line, lead: number): Value | undefined {
  const written = text.slice(lead);
  const span = { start: start + lead, end: start + text.length };
  if (QUOTED.test(written)) return textValue(written.slice(1, -1), span);
  if (KEYWORD.test(written)) return { value: JSON.parse(written.toLowerCase()), strings: [] };
  if (PLAIN_START.test(written)) return ENDS_PLAIN_TEXT.test(written) ? undefined : textValue(written, span);
  return WITH_ESCAPES.test(written) ? textValue(JSON.parse(written) as string, span) : undefined;
}

/** The list of one scalar for each line, if every line starts with `lead`. */
function scalarsAfter(lead: RegExp, lines: readonly Line[]): Value | undefined {
  const value: unknown[] = [];
  const strings: YamlString[] = [];
  for (const line of lines) {
    const length = lead.exec(line.text)?.[0].length;
    const scalar = length ? scalarIn(line, length) : undefined;
    if (!scalar) return undefined;
    value.push(scalar.value);
    strings.push(...scalar.strings);
  }
  return { value, strings };
}

function collectionIn(lines: readonly Line[]): Value | undefined {
  if (!lines.length) return { value: null, strings: [] };
  return scalarsAfter(ITEM, lines) ?? (scalarsAfter(INNER_KEY, lines) && { value: {}, strings: [] });
}

function blockTextIn(lines: readonly Line[], header: string, start: number): Value | undefined {
  const [, style, strips] = BLOCK_HEADER.exec(header) ?? [];
  const last = lines.at(-1);
  if (!style || !last || indentOf(last) < 1) return undefined;
  const text = lines.map((line) => line.text.slice(indentOf(last))).join(style === '>' ? ' ' : '\n');
  return textValue(strips ? text : `${text}\n`, { start, end: last.start + last.text.length });
}

/** The value of the key on `first`. `lines` are the lines up to the next key. */
function valueIn(first: Line, lead: number, lines: readonly Line[]): Value | undefined {
  const written = first.text.slice(lead);
  const filled = lines.filter(({ text }) => text);
  if (written && !filled.length) return scalarIn(first, lead);
  const indents = filled.map(indentOf);
  if (indents.some((indent) => indent !== indents[0])) return undefined;
  if (!written) return collectionIn(filled);
  const hasGaps = lines[filled.length - 1] !== filled.at(-1);
  return hasGaps ? undefined : blockTextIn(filled, written, first.start + lead);
}

function keyIn({ first, lead, name, lines }: Entry): YamlKey | undefined {
  const found = KEYWORD.test(name) ? undefined : valueIn(first, lead, lines);
  const span = { start: first.start, end: first.start + name.length };
  return found && { name, span, value: found.value, strings: found.strings };
}

function entriesIn(yaml: string, offset: number): Entry[] | undefined {
  if (UNUSUAL.test(yaml)) return undefined;
  const entries: Entry[] = [];
  let start = offset;
  for (const rawLine of yaml.split('\n')) {
    const line = { text: rawLine.endsWith('\r') ? rawLine.slice(0, -1) : rawLine, start };
    const lead = KEY.exec(line.text)?.[0];
    if (lead) entries.push({ name: lead.slice(0, lead.indexOf(':')), first: line, lead: lead.length, lines: [] });
    else if (line.text && !entries.length) return undefined;
    else entries.at(-1)?.lines.push(line);
    start += rawLine.length + 1;
  }
  return entries;
}

export function parseSimpleYaml(yaml: string, offset: number): YamlBlock | undefined {
  const keys = entriesIn(yaml, offset)?.map(keyIn);
  return keys?.every((key) => key !== undefined) ? { status: 'valid', keys, tags: [] } : undefined;
}
