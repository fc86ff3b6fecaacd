// Keeps each file's instructions after files and folders were renamed.
import type { Inventory, Launch } from '../../assistants/assistant';
import type { Engine } from '../../assistants/engine';
import type { Parsed, PatternDialect } from '../../assistants/inventory';
import { flatMapAsync, getOrMake, groupBy, uniqueBy } from '../../base/collections';
import type { Pacer } from '../../base/pacer';
import type { Paths } from '../../base/paths';
import type { WrittenPattern } from '../../formats/memory-document';
import { backwards, type Draft, type FileChange, type Move, movedPath } from '../../model/plan';
import { instructionFoldersOf, type Project, type ProjectFolder } from '../../workspace/scan';
import { TEXT } from '../../workspace/text-reader';
import type { Feature } from '../feature';
import { matchingPattern, searchOf } from '../matching-files';
import { listInstructionTexts } from '../references/instruction-texts';
import { followReferences, outside } from '../references/moved-references';
import { referringFiles } from '../references/referring-files';
import { editOf } from './file-changes';
import { describeLeftovers, type Leftover } from './follow-draft';
import { earlierEngine } from './judge/engines';
import { followPattern, type PatternMove } from './moved-pattern';
import type { FileEdits, Past, PastMove } from './past';
import { replacePatterns } from './replace-patterns';
import { spellEachForAll, spellForAll } from './spelling';

/** The scan with each file under the name that it had before `move`. */
function projectBefore(paths: Paths, project: Project, move: Move): Project {
  const back = backwards([move]);
  const root = movedPath(paths, back, project.root);
  const folderAt = (path: string, files: readonly string[]): ProjectFolder => {
    const relative = paths.same(root, path) ? '' : `${paths.relative(root, path)}/`;
    return { path, relative, files, unscanned: [], instructionFolder: root };
  };
  const [newFolder, newName] = [paths.parent(move.to), paths.name(move.to)];
  const folders = project.folders.flatMap(({ path, files }) => {
    if (!paths.same(path, newFolder) || !files.includes(newName)) return folderAt(movedPath(paths, back, path), files);
    const others = files.filter((name) => name !== newName);
    return [folderAt(path, others), folderAt(paths.parent(move.from), [paths.name(move.from)])];
  });
  return { ...project, root, folders };
}

async function retrace({ disk }: Launch, project: Project, moves: readonly Move[]): Promise<PastMove[]> {
  const retraced: PastMove[] = [];
  for (const move of moves.toReversed()) {
    const after = retraced[0]?.before ?? project;
    const { kind } = await disk.locate(movedPath(disk.paths, retraced, move.to));
    retraced.unshift({ ...move, isFolder: kind === 'folder', before: projectBefore(disk.paths, after, move), after });
  }
  return retraced;
}

/** The moves inside the folder that patterns start at. Patterns cannot say anything about the others. */
function movesBelow({ launch, moves, pacer }: Past, dialect: PatternDialect, folder: string): PatternMove[] {
  const { paths } = launch.disk;
  return moves.flatMap((move, index): PatternMove | [] => {
    const base = movedPath(paths, moves.slice(0, index), folder);
    if (paths.contains(move.from, base) || !paths.contains(base, move.from) || !paths.contains(base, move.to))
      return [];
    const matchIn = (project: Project) => async (pattern: string) =>
      (await matchingPattern(searchOf(launch, project, pacer), base, pattern)).files;
    const to = paths.relative(base, move.to);
    return {
      from: paths.relative(base, move.from),
      to,
      place: dialect.anchored(dialect.literal(to)),
      isFolder: move.isFolder,
      dialect,
      matchBefore: matchIn(move.before),
      matchAfter: matchIn(move.after),
    };
  });
}

/** A pattern that every assistant understood stays such a one. */
async function followAndSpell(
  { launch, pacer, moves: pastMoves }: Past,
  base: string,
  pattern: string,
  moves: readonly PatternMove[],
): Promise<string[]> {
  const followed = await followPattern(pattern, moves);
  const project = pastMoves.at(-1)?.after;
  if (!project || followed.join() === pattern || (await spellForAll(launch, pattern)) !== pattern) return followed;
  return spellEachForAll(launch, followed, { search: searchOf(launch, project, pacer), base });
}

/** Rewrites the patterns of the project's own files. The user's serve other projects too, and stay. */
export async function followPatterns(past: Past, scoped: readonly Parsed[]): Promise<FileEdits[]> {
  const { disk, patterns: dialect } = past.launch;
  if (!dialect) return [];
  const ofProject = scoped.filter(({ source }) => source.scope === 'project');
  const files: FileEdits[] = [];
  for (const [base, rules] of groupBy(ofProject, ({ source }) => source.folder)) {
    const moves = movesBelow(past, dialect, base);
    const followed = new Map<string, Promise<string[]>>();
    for (const { source, document } of rules) {
      const replacements = new Map<WrittenPattern, string[]>();
      for (const pattern of document.patterns) {
        const sign = pattern.text.startsWith('!') ? '!' : '';
        const bare = pattern.text.slice(sign.length);
        const followers = await getOrMake(followed, bare, () => followAndSpell(past, base, bare, moves));
        const texts = followers.map((it) => sign + it);
        if (texts.join() !== pattern.text) replacements.set(pattern, texts);
      }
      const { realPath } = await disk.locate(source.path);
      files.push({ path: realPath, source: document.source, edits: replacePatterns(document, replacements) });
    }
  }
  return files;
}

async function follow(feature: Feature, past: Past): Promise<FileEdits[]> {
  const rules = past.instructions.flatMap(({ source, when, document }) =>
    when === 'pattern' && document ? [{ source, document }] : [],
  );
  const files = [...(await followPatterns(past, rules)), ...((await feature.followMoves?.(past)) ?? [])];
  for (const file of await referringFiles(past, past.folders)) {
    const followed = await followReferences(past.launch.disk, file, past.moved);
    files.push({ path: file.path, source: file.text.source, ...followed });
  }
  return files;
}

/** Moves that have happened, in order, with a launch and a scan of the files as they are now. */
export interface Renaming {
  readonly launch: Launch;
  readonly project: Project;
  readonly moves: readonly Move[];
  readonly pacer: Pacer;
}

async function takeEarlierInventory(
  earlier: Engine,
  { assistant }: Feature,
  { launch, project, moves, pacer }: Renaming,
): Promise<Inventory & Pick<Past, 'folders'>> {
  const { disk } = launch;
  const formerly = (path: string): string => movedPath(disk.paths, backwards(moves), path);
  const folders = [...instructionFoldersOf(project).map(formerly), ...moves.map(({ from }) => disk.paths.parent(from))];
  const take = async (): Promise<Inventory> =>
    assistant.inventory(await earlier.launch(assistant, formerly(launch.folder)), { folders, pacer });
  // Unsaved text has gone along with its file.
  const saved = await take();
  const texts = [
    ...saved.instructions.map(({ source }) => source),
    ...(await listInstructionTexts(saved.launch, folders)),
  ];
  for (const { path } of texts) {
    const present = movedPath(disk.paths, moves, path);
    const text = present === path ? undefined : (await disk.read(present, TEXT)).value;
    if (!text || text.bytes || text.source === (await earlier.disk.read(path, TEXT)).value?.source) continue;
    await earlier.disk.setBuffer(path, text.source);
  }
  return { ...(await take()), folders };
}

/** One draft for all these assistants. Where two of them would edit the same place, the first one does. */
export async function planFollowMove(engine: Engine, features: readonly Feature[], renaming: Renaming): Promise<Draft> {
  const { launch, project, moves, pacer } = renaming;
  const moved = (path: string): string => movedPath(engine.disk.paths, moves, path);
  const earlier = await earlierEngine(engine, moves);
  const retraced = await retrace(launch, project, moves);
  const files = await flatMapAsync(features, async (feature) => {
    const inventory = await takeEarlierInventory(earlier, feature, renaming);
    return follow(feature, { ...inventory, moves: retraced, moved, pacer });
  });
  const changes: FileChange[] = [];
  const leftovers: Leftover[] = [];
  for (const [path, parts] of groupBy(files, (file) => file.path)) {
    const [{ source }] = parts;
    const allEdits = parts.flatMap((part) => part.edits);
    const edits = uniqueBy(allEdits, ({ start }) => start);
    const allSpans = parts.flatMap((part) => part.leftovers ?? []);
    if (edits.length) changes.push(editOf(moved(path), source, edits));
    leftovers.push(...outside(allSpans, edits).map((span) => ({ path: moved(path), source, span })));
  }
  const rewords = changes.map(({ path }) => ({ path }));
  const sideEffects = describeLeftovers(launch, leftovers);
  return { title: 'Follow the rename', changes, sideEffects, intent: { follows: moves, rewords } };
}
