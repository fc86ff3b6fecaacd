// Keeps each file's instructions after files and folders were renamed.
import { claudeCode } from '../../assistants/claude-code/assistant';
import { importTarget } from '../../assistants/claude-code/import-target';
import { type ClaudeInventory, takeInventory } from '../../assistants/claude-code/inventory';
import type { ClaudeLaunch } from '../../assistants/claude-code/launch';
import { scopedSkills } from '../../assistants/claude-code/listings/inventory';
import { type Layer, stringsIn } from '../../assistants/claude-code/settings/layers';
import type { Engine } from '../../assistants/engine';
import { getOrMake, uniqueBy } from '../../base/collections';
import { Pacer } from '../../base/pacer';
import type { Paths } from '../../base/paths';
import type { TextEdit } from '../../base/text';
import { DOCUMENT } from '../../formats/document-reader';
import type { MemoryDocument, WrittenPattern } from '../../formats/memory-document';
import { pathSpan, writeImport } from '../../formats/mentions';
import { typedPatterns } from '../../formats/pattern-flaws';
import { listOf, literalPattern } from '../../formats/scope';
import { backwards, type Draft, type FileChange, type Move, movedPath } from '../../model/plan';
import { isMatch } from '../../workspace/patterns/gitignore-list';
import { instructionFoldersOf } from '../../workspace/scan';
import { TEXT } from '../../workspace/text-reader';
import { movedReferenceEdits } from '../references/moved-references';
import { referringFiles } from '../references/referring-files';
import { editOf } from './file-changes';
import { replaceInList } from './json-edits';
import type { JudgeOptions } from './judge';
import { earlierEngine, projectOf } from './judge/trial';
import { followedPattern, type Matcher, type PatternMove } from './moved-pattern';
import { replacePatterns } from './rules';
import { EXCLUDES, excluderOf } from '../../features/claude-code/edits/settings';

/** One of the moves, with the files of the project as they were named just before it. */
interface Step extends Move {
  readonly isFolder: boolean;
  readonly files: () => string[];
}

/** The project before the moves. */
interface Past extends ClaudeInventory {
  readonly steps: readonly Step[];
  readonly moved: (path: string) => string;
}

function importSpelling(
  { disk: { paths }, home }: ClaudeLaunch,
  written: string,
  folder: string,
  target: string,
): string {
  if (written.startsWith('~/')) return `~/${paths.relative(home, target)}`;
  if (written.startsWith('/')) return paths.withSlashes(target);
  const relative = paths.relative(folder, target);
  return written.startsWith('./') && !relative.startsWith('../') ? `./${relative}` : relative;
}

async function importEdits(
  { launch, moved }: Past,
  realPath: string,
  { mentions }: MemoryDocument,
): Promise<TextEdit[]> {
  const { disk } = launch;
  const newFolder = disk.paths.parent(moved(realPath));
  const edits: TextEdit[] = [];
  for (const mention of mentions.filter(({ flaw }) => !flaw)) {
    const target = importTarget(launch, disk.paths.parent(realPath), mention.path);
    const stillLeadsThere = importTarget(launch, newFolder, mention.path) === moved(target);
    if (stillLeadsThere || (await disk.locate(target)).kind !== 'file') continue;
    edits.push({
      ...pathSpan(mention),
      text: writeImport(importSpelling(launch, mention.path, newFolder, moved(target))),
    });
  }
  return edits;
}

function gitignoreMatcher(pattern: string): Matcher {
  const list = listOf(typedPatterns(pattern));
  return (file) => isMatch(list.decide(file));
}

/** The steps as the patterns of one base folder see them. Those that take the base along, or leave it, change nothing that a pattern could say. */
function movesBelow(paths: Paths, folder: string, steps: readonly Step[]): PatternMove[] {
  let base = folder;
  return steps.flatMap((step): PatternMove[] => {
    const old = base;
    base = movedPath(paths, [step], base);
    if (paths.contains(step.from, old) || !paths.contains(old, step.from) || !paths.contains(old, step.to)) return [];
    const to = paths.relative(old, step.to);
    const files = step.files().flatMap((file) => (paths.contains(old, file) ? paths.relative(old, file) : []));
    const place = `${to.includes('/') ? '' : '/'}${literalPattern(to)}`;
    return [{ from: paths.relative(old, step.from), to, place, isFolder: step.isFolder, files }];
  });
}

async function followedThrough(
  pattern: string,
  moves: readonly PatternMove[],
  matcherOf: (pattern: string) => Matcher | Promise<Matcher>,
): Promise<string[]> {
  let patterns = [pattern];
  for (const move of moves) {
    patterns = (await Promise.all(patterns.map((it) => followedPattern(it, move, matcherOf)))).flat();
  }
  return patterns;
}

async function patternEdits(document: MemoryDocument, moves: readonly PatternMove[]): Promise<TextEdit[]> {
  const replacements = new Map<WrittenPattern, string[]>();
  for (const pattern of document.patterns) {
    const sign = pattern.text.startsWith('!') ? '!' : '';
    const followed = await followedThrough(pattern.text.slice(sign.length), moves, gitignoreMatcher);
    const texts = followed.map((it) => sign + it);
    if (texts.join() !== pattern.text) replacements.set(pattern, texts);
  }
  return replacePatterns(document, replacements);
}

/** The steps as an entry of `claudeMdExcludes` sees them. A shared entry must not get a path of this machine. */
function movesOfExclude({ launch, instructions, steps }: Past, isAbsolute: boolean): PatternMove[] {
  const { paths } = launch.disk;
  let files = instructions.map(({ source }) => source.path);
  return steps.map((step) => {
    const to = paths.withSlashes(step.to);
    const place = isAbsolute ? to : `**/${paths.relative(launch.git?.checkout ?? launch.folder, step.to)}`;
    const named = files.map((file) => paths.withSlashes(file));
    files = files.map((file) => movedPath(paths, [step], file));
    return { from: paths.withSlashes(step.from), to, place, isFolder: step.isFolder, files: named };
  });
}

async function excludeChanges(past: Past, layer: Layer): Promise<FileChange[]> {
  const { launch, moved } = past;
  const before = layer.file?.source;
  if (before === undefined || layer.scope === 'managed') return [];
  let after = before;
  for (const { text } of stringsIn(layer, EXCLUDES)) {
    const isAbsolute = launch.disk.paths.isAbsolute(text);
    // Any other entry of the user's serves other projects too.
    if (layer.scope === 'user' && !isAbsolute) continue;
    const followed = await followedThrough(text, movesOfExclude(past, isAbsolute), (it) =>
      excluderOf(launch, layer, it),
    );
    if (followed.join() !== text) after = replaceInList(after, EXCLUDES, text, followed);
  }
  return after === before ? [] : [{ path: moved(layer.path), before, after }];
}

/** By the real path that each file had. Excluded files count: they load for teammates. */
async function markdownEdits(past: Past): Promise<Map<string, TextEdit[]>> {
  const { launch, instructions, steps, moved } = past;
  const { disk } = launch;
  const edits = new Map<string, TextEdit[]>();
  const add = (path: string, more: readonly TextEdit[]): void => void getOrMake(edits, path, () => []).push(...more);
  const scoped = await scopedSkills(launch);
  for (const { source } of instructions) {
    if (source.kind === 'index' || source.kind === 'setting' || source.scope === 'managed') continue;
    const document = (await disk.read(source.path, DOCUMENT)).value;
    if (!document) continue;
    const { realPath } = await disk.locate(source.path);
    add(realPath, await importEdits(past, realPath, document));
    if (source.viaRules && document.patterns.length) scoped.push({ source, document });
  }
  const movesByBase = new Map<string, PatternMove[]>();
  // The user's own rules and skills serve other projects too, and keep their patterns.
  for (const { source, document } of scoped.filter((it) => it.source.scope === 'project')) {
    const moves = getOrMake(movesByBase, source.folder, () => movesBelow(disk.paths, source.folder, steps));
    add((await disk.locate(source.path)).realPath, await patternEdits(document, moves));
  }
  for (const file of await referringFiles(past)) add(file.path, await movedReferenceEdits(disk, file, moved));
  return edits;
}

async function pastOf(
  engine: Engine,
  launch: ClaudeLaunch,
  moves: readonly Move[],
  options: JudgeOptions,
): Promise<Past> {
  const { disk } = launch;
  const { paths } = disk;
  const { pacer = new Pacer() } = options;
  const moved = (path: string): string => movedPath(paths, moves, path);
  const formerly = (path: string, since = moves): string => movedPath(paths, backwards(since), path);
  const project = await projectOf(launch, pacer, options.project);
  const earlier = await earlierEngine(engine, moves);
  const earlierLaunch = await earlier.launch(claudeCode, formerly(launch.folder));
  const folders = [
    ...instructionFoldersOf(project).map((it) => formerly(it)),
    ...moves.map(({ from }) => paths.parent(from)),
  ];
  const inventory = await takeInventory(earlierLaunch, folders, pacer);
  // Unsaved text has gone along with its file.
  for (const { source } of inventory.instructions.filter((it) => moved(it.source.path) !== it.source.path)) {
    const text = (await disk.read(moved(source.path), TEXT)).value;
    if (text && !text.bytes) await earlier.disk.setBuffer(source.path, text.source);
  }
  const steps: Step[] = [];
  for (const [index, move] of moves.entries()) {
    const back = backwards(moves.slice(index));
    const files = (): string[] =>
      project.folders.flatMap((folder) =>
        folder.files.map((name) => movedPath(paths, back, paths.child(folder.path, name))),
      );
    const present = movedPath(paths, moves.slice(index), move.from);
    steps.push({ ...move, files, isFolder: (await disk.locate(present)).kind === 'folder' });
  }
  return { ...inventory, steps, moved };
}

/** For moves that have happened, in that order. `launch` and `options.project` are of the files as they are now. */
export async function planFollowMove(
  engine: Engine,
  launch: ClaudeLaunch,
  moves: readonly Move[],
  options: JudgeOptions = {},
): Promise<Draft> {
  const past = await pastOf(engine, launch, moves, options);
  const changes: FileChange[] = [];
  for (const [path, edits] of await markdownEdits(past)) {
    const source = edits.length ? (await past.launch.disk.read(path, TEXT)).value?.source : undefined;
    if (source !== undefined)
      changes.push(
        editOf(
          past.moved(path),
          source,
          uniqueBy(edits, ({ start }) => start),
        ),
      );
  }
  for (const layer of past.launch.layers) changes.push(...(await excludeChanges(past, layer)));
  return { title: 'Follow the rename', changes, intent: { follows: moves } };
}
