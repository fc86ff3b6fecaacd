import type { ClaudeLaunch } from '../../assistants/claude-code/launch';
import { groupBy, uniqueBy } from '../../base/collections';
import { applyEdits, lineEndingOf, type TextEdit, withLineEnding } from '../../base/text';
import { writeFields } from '../../formats/fields';
import type { MemoryDocument, WrittenPattern, YamlString } from '../../formats/memory-document';
import { literalPattern } from '../../formats/scope';
import type { FileChange, Draft } from '../../model/plan';
import { create } from './file-changes';
import { markdownName } from './names';

export interface NewRule {
  readonly name: string;
  /** None makes a rule that always loads. */
  readonly patterns: readonly string[];
}

/** `path` as a pattern that is tied to the base folder. */
export const anchored = (path: string): string => (path.replace(/\/\*\*$/, '').includes('/') ? path : `/${path}`);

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
  const frontMatter = patterns.length ? writeFields({ paths: patterns }) : body.startsWith('---') ? '---\n---\n' : '';
  return frontMatter ? withLineEnding(`${frontMatter}\n`, lineEndingOf(body)) + body : body;
}

export const rulesFolderOf = ({ disk }: ClaudeLaunch, owner: string): string =>
  disk.paths.resolve(owner, '.claude/rules');

export function createRule(
  launch: ClaudeLaunch,
  rulesFolder: string,
  { name, patterns }: NewRule,
  body: string,
): Promise<FileChange> {
  return create(launch.disk, launch.disk.paths.child(rulesFolder, markdownName(name)), ruleText(patterns, body));
}

export async function planNewRule(launch: ClaudeLaunch, rule: NewRule): Promise<Draft> {
  const heading = `# ${markdownName(rule.name).slice(0, -3)}\n\n`;
  return {
    title: 'Create the rule',
    changes: [await createRule(launch, rulesFolderOf(launch, launch.folder), rule, heading)],
  };
}

function writeScalar(source: string, { span }: YamlString, value: string): string {
  if (source[span.start] === "'") return `'${value.replaceAll("'", "''")}'`;
  const wasPlain = /[^"|>]/.test(source[span.start] ?? '');
  return wasPlain && /^[A-Za-z][\w./*-]*[/.*][\w./*-]*$/.test(value)
    ? value
    : JSON.stringify(value).replaceAll('---', '-\\x2D-');
}

/** Replaces the patterns for which `replace` gives text, keeping the rest of the front matter as it is. */
export function rewritePatterns(
  { source, patterns }: MemoryDocument,
  replace: (pattern: WrittenPattern) => string | undefined,
): TextEdit[] {
  return [...groupBy(patterns, ({ yamlString }) => yamlString.span.start).values()].flatMap((group) => {
    const edits = uniqueBy(group, ({ offsetInString }) => offsetInString).flatMap((pattern) => {
      const text = replace(pattern);
      return text === undefined
        ? []
        : [{ start: pattern.offsetInString, end: pattern.offsetInString + pattern.text.length, text }];
    });
    const yamlString = group[0]?.yamlString;
    return yamlString && edits.length
      ? [{ ...yamlString.span, text: writeScalar(source, yamlString, applyEdits(yamlString.value, edits).trimEnd()) }]
      : [];
  });
}

export const replacePattern = (document: MemoryDocument, pattern: WrittenPattern, text: string): TextEdit[] =>
  rewritePatterns(document, (it) => (it === pattern ? text : undefined));
