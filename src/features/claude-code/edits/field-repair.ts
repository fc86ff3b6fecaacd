// Mends the front matter of a skill, command or subagent, one key at a time.
import { applyEdits, lineEndingOf, type Span, type TextEdit, withLineEnding } from '../../../base/text';
import { parseFrontMatter } from '../../../formats/front-matter';

/** Any other line that looks like a key, such as `user:` in an example, is part of a text. */
const KNOWN_KEY =
  /^(name|description|when_to_use|argument-hint|arguments|disable-model-invocation|user-invocable|allowed-tools|disallowed-tools|model|effort|context|agent|background|hooks|paths|shell|metadata|license|compatibility|version|tools|disallowedTools|permissionMode|maxTurns|skills|mcpServers|memory|isolation|color|initialPrompt|omitClaudeMd|keep-coding-instructions):/gm;

const TEXT_KEYS = ['description', 'when_to_use', 'argument-hint'];

/** A list item that starts with a sign that means something else to YAML. */
const ITEM_WITH_SIGN = /^([ \t]*- +)([*{@`!].*)$/gm;

const isValid = async (yaml: string): Promise<boolean> =>
  (await parseFrontMatter(yaml, { start: 0, end: yaml.length })).status === 'valid';

function asText(written: string): string {
  const lines = written.trim().split('\n');
  if (lines.length === 1) return ` ${JSON.stringify(lines[0])}`;
  const own = /^[>|][+-]?\s*$/.test(lines[0] ?? '') ? lines.slice(1) : lines;
  return ` |-\n${own.map((line, index) => line && `  ${index ? line : line.trimStart()}`).join('\n')}`;
}

function mended(key: string, written: string): string {
  if (TEXT_KEYS.includes(key)) return asText(written);
  return written.replace(ITEM_WITH_SIGN, (_item, lead: string, text: string) => lead + JSON.stringify(text.trimEnd()));
}

/** Quotes the texts and list items that make the YAML at `span` invalid. Undefined if it stays invalid. */
export async function repairFields(source: string, span: Span): Promise<TextEdit[] | undefined> {
  const yaml = source.slice(span.start, span.end);
  const keys = [...yaml.matchAll(KNOWN_KEY)];
  const edits: TextEdit[] = [];
  for (const [index, { 0: lead, 1: key = '', index: at }] of keys.entries()) {
    const written = yaml.slice(at + lead.length, keys[index + 1]?.index).trimEnd();
    if (await isValid(lead + written)) continue;
    const text = withLineEnding(mended(key, withLineEnding(written, '\n')), lineEndingOf(source));
    edits.push({ start: at + lead.length, end: at + lead.length + written.length, text });
  }
  if (!edits.length || !(await isValid(applyEdits(yaml, edits)))) return undefined;
  return edits.map(({ start, end, text }) => ({ start: span.start + start, end: span.start + end, text }));
}
