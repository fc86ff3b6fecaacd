// Imports that load nothing, or that load more widely than their rule.
import { editOf } from '../../../../analysis/edits/file-changes';
import { mayComeLater } from '../../../../analysis/findings/expected-places';
import { type Fix, fix, inEach, type Occurrence, where } from '../../../../analysis/findings/finding';
import { SOURCE_FILE } from '../../../../analysis/references/relied-on';
import { type Import, isUnscopedByImport, rootOf, type Skipped } from '../../../../assistants/claude-code/entries';
import { importTarget } from '../../../../assistants/claude-code/import-target';
import type { ClaudeLaunch } from '../../../../assistants/claude-code/launch';
import { causeSentence, isMistake } from '../../../../assistants/claude-code/words/causes';
import { loadingFiles } from '../../../../assistants/inventory';
import { filterAsync } from '../../../../base/collections';
import type { Paths } from '../../../../base/paths';
import { BOM, lineAround, lineEndingOf, type TextEdit, withLineEnding } from '../../../../base/text';
import { writeFields } from '../../../../formats/fields';
import type { Severity } from '../../../../model/finding';
import type { ClaudeCheck, ClaudeInput, Readable } from '../check';

async function gradeOfMissing(launch: ClaudeLaunch, path: string, { by, mention }: Import): Promise<Severity> {
  if (by.scope !== 'project') return 'warning';
  if (await mayComeLater(launch, path)) return 'hint';
  // A shared file may name a personal one that only some people have.
  if (mention.path.startsWith('~/')) return 'hint';
  return mention.path.includes('.local.') ? 'information' : 'warning';
}

/** With these words, the author counts on Claude having the text. */
const MEANS_TO_LOAD = /\b(follow|obey|apply|read|load|import|rules?|conventions?|guidelines?|standards?)\b/i;

/** People keep these up to date, and name them for that. */
const PAGE_TO_KEEP = /^(README|CHANGELOG|CLAUDE)\.md\b/;

/** Claude can follow "see @src/db.ts" or "logs are in @logs/" by itself, and few want code or a whole folder at launch. */
async function onlyPoints({ disk }: ClaudeLaunch, { source: { path }, cause }: Skipped, by: Import): Promise<boolean> {
  const words = wordsBeside(by);
  const isInSentence = /\p{L}/u.test(words);
  const isMention = isInSentence && !MEANS_TO_LOAD.test(words);
  if (cause.kind === 'import-mistake')
    return (isInSentence && SOURCE_FILE.test(path)) || (isMention && PAGE_TO_KEEP.test(by.mention.path));
  if (cause.kind !== 'folder') return false;
  return isMention || !!(await disk.list(path))?.some(({ name }) => name === 'src' || SOURCE_FILE.test(name));
}

function wordsBeside({ document: { source }, mention: { span } }: Import): string {
  const line = lineAround(source, span.start);
  return source.slice(line.start, span.start) + source.slice(span.end, line.end);
}

/** One step mends all imports of a file type, and all of one file's that share a mistake or a missing folder. */
function decisionOf(paths: Paths, { source: { path }, cause }: Skipped, importer: string): Occurrence['decision'] {
  if (cause.kind === 'file-type') return { key: paths.extension(path) };
  if (cause.kind === 'import-mistake') return { key: `${importer}\0${cause.mistake}` };
  return cause.kind === 'missing' ? { key: `${importer}\0${paths.parent(path)}` } : undefined;
}

async function checkDeadImport(skipped: Skipped, { launch, names }: ClaudeInput): Promise<Occurrence[]> {
  const { source, cause } = skipped;
  if (!source.import || !isMistake(cause) || cause.kind === 'undetermined' || cause.kind === 'added-folder') return [];
  const { by, document, mention } = source.import;
  const repair = cause.kind === 'import-mistake' ? cause.repair : undefined;
  // A space would tear the "'s" from its word.
  const isPossessive = !!repair && /^['’]s\b/.test(document.source.slice(repair.end, repair.end + 3));
  const intent = { loads: [{ path: source.path }] };
  const repairFix = (edit: TextEdit): Fix[] =>
    fix('repair-import', `Change to ${edit.text.trim()}`, by.path, document.source, [edit], intent);
  const isMissing = cause.kind === 'missing';
  const grade = isMissing ? await gradeOfMissing(launch, source.path, source.import) : undefined;
  // `@cases/<name>` only says where things lie.
  const isPattern = /^\S*\/<\w/.test(document.source.slice(mention.span.start, mention.span.end + 2));
  const isPointer = await onlyPoints(launch, skipped, source.import);
  const occurrence: Occurrence = {
    ...where(by.path, document, repair ?? mention.span),
    severity: isPattern || isPointer ? 'hint' : grade,
    mayBeRight: isPointer,
    message: `Claude Code does not load ${isMissing ? mention.path : names.paths.name(source.path)}: ${causeSentence(cause, names)}.`,
    decision: decisionOf(names.paths, skipped, by.path),
    fixes: repair && !isPossessive ? () => repairFix(repair) : undefined,
  };
  return [occurrence];
}

export const importNotLoaded: ClaudeCheck = {
  code: 'import-not-loaded',
  grade: 'warning',
  isAboutMissingFiles: true,
  summary: 'An import loads nothing.',
  help: 'The file is missing, is of a type that does not import, is more than four imports deep, or needs approval. Or the path breaks [the rules for imports](how-memory-loads.md#imports), as in `@docs/*.md` or `@$HOME/a.md`. A missing file is a hint if it is personal (`@~/…`) or git ignores it. So is a sentence that points to source code, a folder or the README, such as "see @src/db.ts" in a rule. Prose such as `@types/node` is not reported.',
  fixes: [{ id: 'repair-import', safe: false, summary: 'Rewrites the import to lead to the file that was meant.' }],
  find: (input) => inEach(input.deadImports, input, checkDeadImport),
};

async function isImporter(launch: ClaudeLaunch, { source, document }: Readable, path: string): Promise<boolean> {
  const folder = launch.disk.paths.parent((await launch.disk.locate(source.path)).realPath);
  return document.mentions.some((mention) => !mention.flaw && importTarget(launch, folder, mention.path) === path);
}

/** A file has one list of paths, so it gets those of every rule that imports it. */
async function samePaths(input: ClaudeInput, { source, document }: Readable): Promise<Fix[]> {
  const { paths } = input.launch.disk;
  if (document.frontMatter || paths.extension(source.path) !== '.md') return [];
  const rules = await filterAsync(loadingFiles(input), (file) => isImporter(input.launch, file, source.path));
  if (rules.some((rule) => rule.when !== 'pattern' || rule.source.folder !== source.folder)) return [];
  const patterns = new Set(rules.flatMap((rule) => rule.document.patterns.map(({ text }) => text)));
  const start = Number(document.source.startsWith(BOM));
  const text = withLineEnding(writeFields({ paths: [...patterns] }), lineEndingOf(document.source));
  const whose = rules.length > 1 ? `the paths of the ${rules.length} rules that import it` : 'the same paths';
  const intent = { loads: [{ path: source.path, alongside: rules.map((rule) => rule.source.path) }] };
  const title = `Give ${paths.name(source.path)} ${whose}`;
  return fix('same-paths', title, source.path, document.source, [{ start, end: start, text }], intent);
}

function checkEscape(file: Readable, input: ClaudeInput): Occurrence[] {
  const { source, when } = file;
  if (!source.viaRules || when === 'pattern' || !source.import?.document.patterns.length) return [];
  const { by, document: rule, mention } = source.import;
  const how = when === 'launch' ? 'at every launch' : 'with every file in this folder';
  const message = `${input.names.paths.name(source.path)} loads ${how}: an import does not take on the paths of its rule.`;
  return [{ ...where(by.path, rule, mention.span), message, fixes: () => samePaths(input, file) }];
}

export const importEscapesScope: ClaudeCheck = {
  code: 'import-escapes-scope',
  grade: 'warning',
  summary: "A scoped rule's import loads at every launch.",
  help: 'The rule waits for a matching file, but the file that it imports does not. That file needs `paths:` of its own.',
  fixes: [{ id: 'same-paths', safe: false, summary: "Gives the imported file its rules' paths." }],
  find: (input) => loadingFiles(input).flatMap((file) => checkEscape(file, input)),
};

/** A line that holds only the import goes. In a sentence the path stays, without its `@`. */
function withoutImport(imported: Import): TextEdit {
  const { span } = imported.mention;
  const line = lineAround(imported.document.source, span.start);
  return wordsBeside(imported).trim()
    ? { start: span.start, end: span.start + 1, text: '' }
    : { start: line.start, end: line.next, text: '' };
}

function checkUnscoping(file: Readable, { names }: ClaudeInput): Occurrence[] {
  const { source, when } = file;
  if (!source.import || !isUnscopedByImport(file)) return [];
  const { by, document, mention } = source.import;
  const name = names.paths.name(source.path);
  const occasion =
    when === 'launch' ? 'at every launch' : `with every file under ${names.path(rootOf(source).folder)}/`;
  const drop: Fix = {
    id: 'drop-import',
    title: `Stop importing ${name}`,
    changes: [editOf(by.path, document.source, [withoutImport(source.import)])],
    intent: { loads: [{ path: source.path }], mayChange: [by.path], drops: [{ path: by.path, span: mention.span }] },
  };
  const message = `${name} now loads ${occasion}: an import takes no notice of a rule's paths.`;
  return [{ ...where(by.path, document, mention.span), message, fixes: () => [drop] }];
}

export const importUnscopesRule: ClaudeCheck = {
  code: 'import-unscopes-rule',
  grade: 'warning',
  summary: 'A CLAUDE.md imports a scoped rule, so its paths are ignored.',
  help: 'A rule needs no import. Once a CLAUDE.md imports it, it loads whenever that file does.',
  fixes: [{ id: 'drop-import', safe: false, summary: 'Takes the import out.' }],
  find: (input) => loadingFiles(input).flatMap((file) => checkUnscoping(file, input)),
};
