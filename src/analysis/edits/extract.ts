import type { Source } from '../../assistants/claude-code/entries';
import { importTarget } from '../../assistants/claude-code/import-target';
import { type ClaudeLaunch, personalRuleFolders } from '../../assistants/claude-code/launch';
import { Refusal } from '../../base/refusal';
import { applyEdits, lineAround, lineEndingOf, type Span, type TextEdit } from '../../base/text';
import { parseDocument } from '../../formats/document';
import type { MemoryDocument } from '../../formats/memory-document';
import { pathSpan, writeImport } from '../../formats/mentions';
import { literalPattern } from '../../formats/scope';
import type { Draft } from '../../model/plan';
import { editOf } from './file-changes';
import { keepOutOfGit } from './keep-private';
import { anchored, createRule, type NewRule, rulesFolderOf } from './rules';

const HEADING_OR_FENCE = /^ {0,3}(`{3,}|~{3,})[^]*?(?:^ {0,3}\1|(?![^]))|^\uFEFF?(#{1,6})[ \t]+(.*)/gm;

export interface Section extends Span {
  readonly title: string;
}

/** Each heading with all that stands under it. */
export function sectionsOf({ source, bodyStart, removed }: MemoryDocument): Section[] {
  const headings = [...source.matchAll(HEADING_OR_FENCE)]
    .filter(
      ({ 2: marks, index }) =>
        marks && index >= bodyStart && !removed.some(({ start, end }) => start <= index && index < end),
    )
    .map((match) => ({
      start: lineAround(source, match.index).start,
      level: match[2]?.length ?? 0,
      title: match[3]?.trim() ?? '',
    }));
  return headings.map(({ start, level, title }, index) => ({
    start,
    title,
    end: headings.find((next, nextIndex) => nextIndex > index && next.level <= level)?.start ?? source.length,
  }));
}

/** Patterns for the folders, files and file types that `text` names. */
export async function patternsNamedIn({ disk }: ClaudeLaunch, base: string, text: string): Promise<string[]> {
  const patterns = new Set<string>();
  const words = new Set(text.match(/(?<![@\w./*-])[\w.*][\w./*-]*[\w/*]/g));
  for (const word of [...words].filter((it) => /[./]/.test(it) && !it.includes('..')).slice(0, 200)) {
    const path = word.replace(/^\.\/|\/$/g, '');
    const { kind } = await disk.locate(disk.paths.resolve(base, path));
    if (/\*\.|\/\*/.test(path)) patterns.add(path);
    else if (kind === 'folder' || kind === 'file')
      patterns.add(anchored(literalPattern(path) + (kind === 'folder' ? '/**' : '')));
  }
  return [...patterns];
}

/** Rewrites the relative imports in `span` so that they lead to the same files from `newFolder`. */
async function rebasedImports(
  launch: ClaudeLaunch,
  path: string,
  document: MemoryDocument,
  span: Span,
  newFolder: string,
): Promise<TextEdit[]> {
  const { disk } = launch;
  const oldFolder = disk.paths.parent((await disk.locate(path)).realPath);
  const edits = new Map<number, TextEdit>();
  for (const mention of document.mentions) {
    const { start, end } = pathSpan(mention);
    if (mention.flaw || start < span.start || end > span.end || /^~?\//.test(mention.path)) continue;
    const target = importTarget(launch, oldFolder, mention.path);
    if ((await disk.locate(target)).kind !== 'file') continue;
    edits.set(start, {
      start: start - span.start,
      end: end - span.start,
      text: writeImport(disk.paths.relative(newFolder, target)),
    });
  }
  return [...edits.values()];
}

export const rulesFolderFor = (launch: ClaudeLaunch, { scope, folder }: Source): string =>
  scope === 'user' ? personalRuleFolders(launch).user : rulesFolderOf(launch, folder);

export async function planExtract(
  launch: ClaudeLaunch,
  from: Source,
  document: MemoryDocument,
  selection: Span,
  rule: NewRule,
): Promise<Draft> {
  const { disk } = launch;
  const { source } = document;
  // Whole lines, so that no import or comment mark is cut in two.
  const span = {
    start: lineAround(source, selection.start).start,
    end: lineAround(source, Math.max(selection.start, selection.end - 1)).next,
  };
  const splitsComment = document.removed.some(({ start, end }) =>
    [span.start, span.end].some((at) => start < at && source.slice(at, end).includes('-->')),
  );
  if (span.start < lineAround(source, document.bodyStart).start || splitsComment)
    throw new Refusal('The selection takes in front matter or part of a comment.');
  if (!source.slice(span.start, span.end).trim()) throw new Refusal('There is no text to extract.');

  const rulesFolder = rulesFolderFor(launch, from);
  const imports = await rebasedImports(launch, from.path, document, span, (await disk.locate(rulesFolder)).realPath);
  const body = applyEdits(source.slice(span.start, span.end), imports).trimEnd() + lineEndingOf(source);
  const created = await createRule(launch, rulesFolder, rule, body);
  const shortened = editOf(from.path, source, [{ ...span, text: '' }]);
  const loadsAtLaunch = launch.loaded.some((it) => it.source.path === from.path);
  const saved =
    loadsAtLaunch && rule.patterns.length
      ? document.tokens - (await parseDocument({ source: shortened.after as string })).tokens
      : 0;
  return {
    title: `Extract to ${disk.paths.name(created.path)}`,
    changes: [
      ...(from.scope === 'local' ? await keepOutOfGit(launch, created.path, from.folder) : []),
      created,
      shortened,
    ],
    remarks: [
      ...(saved ? [`About ${saved} tokens fewer load at launch.`] : []),
      ...(imports.length && saved
        ? ['Its imports still load at launch: Claude Code does not scope them with the rule.']
        : []),
      ...(from.scope === 'local' ? ['The rule is kept out of git, as its text was.'] : []),
    ],
  };
}
