import { create } from '../../../analysis/edits/file-changes';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { countLines, lineEndingOf, withLineEnding } from '../../../base/text';
import { writeFields } from '../../../formats/fields';
import { anchored } from '../../../formats/pattern-flaws';
import { literalPattern } from '../../../formats/scope';
import type { Draft } from '../../../model/plan';
import { markdownName } from './names';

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
  return [...new Set(proposals)];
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
