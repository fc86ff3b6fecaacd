import type { ClaudeLaunch } from '../../assistants/claude-code/launch';
import { groupBy, uniqueBy } from '../../base/collections';
import { applyEdits, countLines, lineAround, lineEndingOf, type TextEdit, withLineEnding } from '../../base/text';
import { writeFields } from '../../formats/fields';
import type { MemoryDocument, WrittenPattern, YamlString } from '../../formats/memory-document';
import { anchored } from '../../formats/pattern-flaws';
import { literalPattern } from '../../formats/scope';
import type { Draft } from '../../model/plan';
import { create } from './file-changes';
import { markdownName } from '../../features/claude-code/edits/names';

export interface NewRule {
  readonly name: string;
  /** None makes a rule that always loads. */
  readonly patterns: readonly string[];
}

/** Patterns that match `file`, a path relative to the rule's base folder, the likeliest first. */
export function proposePatterns(file: string): string[] {
  const parts = file.split('/').map(literalPattern);
  const name = parts.pop() ?? '';
  const extension = /(?<=.)\.\w+$/.exec(name)?.[0];
  const kind = /(?<=.)\.\w+\.\w+$/.exec(name)?.[0];
  const folders = parts.map((_, index) => parts.slice(0, parts.length - index).join('/'));
  const proposals = [
    ...folders
      .slice(0, 1)
      .flatMap((folder) => [...(extension ? [`${folder}/**/*${extension}`] : []), anchored(`${folder}/**`)]),
    ...[kind, extension].flatMap((ending) => (ending ? [`**/*${ending}`] : [])),
    ...folders.slice(1).map((folder) => anchored(`${folder}/**`)),
    anchored([...parts, name].join('/')),
  ];
  return uniqueBy(proposals, (pattern) => pattern);
}

export function ruleText(patterns: readonly string[], body: string): string {
  // A rule that always loads needs an empty block only if its text would be taken for one.
  if (!patterns.length && !body.startsWith('---')) return body;
  const frontMatter = patterns.length ? writeFields({ paths: patterns }) : '---\n---\n';
  return withLineEnding(`${frontMatter}\n`, lineEndingOf(body)) + body;
}

export const rulesFolderOf = ({ disk }: ClaudeLaunch, owner: string): string =>
  disk.paths.resolve(owner, '.claude/rules');

export const rulePath = ({ disk }: ClaudeLaunch, rulesFolder: string, { name }: NewRule): string =>
  disk.paths.child(rulesFolder, markdownName(name));

export async function planNewRule(launch: ClaudeLaunch, rule: NewRule, body?: string): Promise<Draft> {
  const path = rulePath(launch, rulesFolderOf(launch, launch.folder), rule);
  const text = ruleText(rule.patterns, body ?? `# ${markdownName(rule.name).slice(0, -3)}\n\n`);
  return {
    title: `Create ${markdownName(rule.name)}`,
    changes: [await create(launch.disk, path, text)],
    reveal: { path, line: countLines(text) },
    intent: { loads: [{ path, mayMatchNothing: true }] },
  };
}

/** Claude Code would end the front matter at a `---`. */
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
    const distinct = uniqueBy(group, ([{ offsetInString }]) => offsetInString);
    const yamlString = distinct[0]?.[0].yamlString;
    return yamlString ? editsOfString(source, yamlString, distinct) : [];
  });
}

export const replacePattern = (document: MemoryDocument, pattern: WrittenPattern, text: string): TextEdit[] =>
  replacePatterns(document, new Map([[pattern, [text]]]));
