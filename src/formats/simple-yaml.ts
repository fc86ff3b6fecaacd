// Reads the plain keys, lists and texts that nearly all front matter has, and gives undefined for anything else.
// Loading and warming up the YAML library would take longer than the rest of a cold start.
import type { Span } from '../base/text';
import type { YamlBlock, YamlKey, YamlString } from './memory-document';

const KEY = /^([A-Za-z][\w-]{0,99}):(?: +|$)/;
const ITEM = /^ *- +/;
const INNER_KEY = /^ +[A-Za-z][\w-]{0,99}: +/;
const PRINTABLE = /^[ -~\u00A1-\u1FFF\u2010-\u2027\u2030-\uFEFE\uFF00-\uFFFD]*$/;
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
  if (KEYWORD.test(written)) return { value: JSON.parse(written.toLowerCase()), strings: [] };
  if (QUOTED.test(written)) return textValue(written.slice(1, -1), span);
  if (WITH_ESCAPES.test(written)) return textValue(JSON.parse(written) as string, span);
  return PLAIN_START.test(written) && !ENDS_PLAIN_TEXT.test(written) ? textValue(written, span) : undefined;
}

/** One scalar for each line, if every line starts with `lead`. */
function scalarsAfter(lead: RegExp, lines: readonly Line[]): Value[] | undefined {
  const scalars = lines.map((line) => {
    const length = lead.exec(line.text)?.[0].length;
    return length ? scalarIn(line, length) : undefined;
  });
  return scalars.every((scalar) => scalar !== undefined) ? scalars : undefined;
}

function collectionIn(lines: readonly Line[]): Value | undefined {
  if (!lines.length) return { value: null, strings: [] };
  const items = scalarsAfter(ITEM, lines);
  if (items) return { value: items.map(({ value }) => value), strings: items.flatMap(({ strings }) => strings) };
  return scalarsAfter(INNER_KEY, lines) && { value: {}, strings: [] };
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
  if (new Set(filled.map(indentOf)).size > 1) return undefined;
  if (!written) return collectionIn(filled);
  if (!filled.length) return scalarIn(first, lead);
  const hasGaps = lines[filled.length - 1] !== filled.at(-1);
  return hasGaps ? undefined : blockTextIn(filled, written, first.start + lead);
}

function keyIn([first, ...lines]: readonly Line[]): YamlKey | undefined {
  const [lead, name] = KEY.exec(first?.text ?? '') ?? [];
  if (!first || !lead || !name || KEYWORD.test(name)) return undefined;
  const value = valueIn(first, lead.length, lines);
  return value && { name, span: { start: first.start, end: first.start + name.length }, ...value };
}

/** The lines of each key. */
function linesByKey(yaml: string, offset: number): Line[][] | undefined {
  const groups: Line[][] = [];
  let start = offset;
  for (const rawLine of yaml.split('\n')) {
    const text = rawLine.endsWith('\r') ? rawLine.slice(0, -1) : rawLine;
    if (text.endsWith(' ') || !PRINTABLE.test(text)) return undefined;
    if (KEY.test(text) || (text && !groups.length)) groups.push([]);
    groups.at(-1)?.push({ text, start });
    start += rawLine.length + 1;
  }
  return groups;
}

export function parseSimpleYaml(yaml: string, offset: number): YamlBlock | undefined {
  const keys = linesByKey(yaml, offset)?.map(keyIn);
  return keys?.every((key) => key !== undefined) ? { status: 'valid', keys, tags: [] } : undefined;
}
