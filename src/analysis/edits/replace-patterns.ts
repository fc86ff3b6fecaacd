// Rewrites patterns in a rule's front matter.
import { groupBy, uniqueBy } from '../../base/collections';
import { applyEdits, lineAround, lineEndingOf, type TextEdit } from '../../base/text';
import type { MemoryDocument, WrittenPattern, YamlString } from '../../formats/memory-document';

/** A YAML string without a `---`, at which an assistant may end the front matter. */
export const quoted = (value: string): string => JSON.stringify(value).replaceAll('---', '-\\x2D-');

function writeScalar(source: string, { span }: YamlString, value: string): string {
  if (source[span.start] === "'") return `'${value.replaceAll("'", "''")}'`;
  const wasPlain = /[^"|>]/.test(source[span.start] ?? '');
  return wasPlain && /^[A-Za-z][\w./*-]*[/.*][\w./*-]*$/.test(value) ? value : quoted(value);
}

/** A new line of the list for each of `patterns`, if `yamlString` is an item on a line of its own. */
function listItemsAfter(source: string, { span }: YamlString, patterns: readonly string[]): TextEdit | undefined {
  const line = lineAround(source, span.start);
  const lead = source.slice(line.start, span.start);
  if (!/^[ \t]*-[ \t]+$/.test(lead) || span.end > line.end) return undefined;
  const text = patterns.map((it) => lineEndingOf(source) + lead + quoted(it)).join('');
  return { start: line.end, end: line.end, text };
}

function editsOfString(
  source: string,
  yamlString: YamlString,
  replacements: readonly [WrittenPattern, readonly string[]][],
): TextEdit[] {
  const [only] = replacements;
  const isWholeString = only?.[0].text === yamlString.value.trim();
  const newItems = isWholeString ? listItemsAfter(source, yamlString, only[1].slice(1)) : undefined;
  const edits = replacements.map(([{ offsetInString, text }, texts]) => ({
    start: offsetInString,
    end: offsetInString + text.length,
    text: (newItems ? texts.slice(0, 1) : texts).join(', '),
  }));
  const value = applyEdits(yamlString.value, edits).trimEnd();
  const rewritten =
    value === yamlString.value ? [] : [{ ...yamlString.span, text: writeScalar(source, yamlString, value) }];
  return newItems ? [...rewritten, newItems] : rewritten;
}

/** Puts one pattern or more in the place of each, keeping the rest of the front matter as it is. */
export function replacePatterns(
  { source }: MemoryDocument,
  replacements: ReadonlyMap<WrittenPattern, readonly string[]>,
): TextEdit[] {
  const byString = groupBy(replacements, ([{ yamlString }]) => yamlString.span.start);
  return [...byString.values()].flatMap((group) => {
    const [[{ yamlString }]] = group;
    const distinct = uniqueBy(group, ([{ offsetInString }]) => offsetInString);
    return editsOfString(source, yamlString, distinct);
  });
}

export const replacePattern = (document: MemoryDocument, pattern: WrittenPattern, text: string): TextEdit[] =>
  replacePatterns(document, new Map([[pattern, [text]]]));
