// What Claude Code has to keep right after a rename, besides its rules: imports, skills and `claudeMdExcludes`.
import { followPatterns } from '../../../analysis/edits/follow-move';
import { replaceInList } from '../../../analysis/edits/json-edits';
import { followPattern, type PatternMove } from '../../../analysis/edits/moved-pattern';
import type { FileEdits, Past } from '../../../analysis/edits/past';
import { referringFiles } from '../../../analysis/references/referring-files';
import type { ClaudeInventory } from '../../../assistants/claude-code/inventory';
import { scopedSkills } from '../../../assistants/claude-code/listings/inventory';
import { CLAUDE_PATTERNS } from '../../../assistants/claude-code/patterns';
import { type Layer, stringsIn } from '../../../assistants/claude-code/settings/layers';
import type { Parsed } from '../../../assistants/inventory';
import { smallestEdit } from '../../../base/text';
import { DOCUMENT } from '../../../formats/document-reader';
import { movedPath } from '../../../model/plan';
import { topFolderOf } from '../../../workspace/site';
import { definitionImportEdits, importEdits } from './moved-imports';
import { excluderOf, EXCLUDES } from './settings';

export type ClaudePast = Omit<Past, keyof ClaudeInventory> & ClaudeInventory;

/** The moves as an entry of `claudeMdExcludes` sees them. A shared entry must not get a path of this machine. */
function movesOfExclude({ launch, instructions, moves }: ClaudePast, layer: Layer, isAbsolute: boolean): PatternMove[] {
  const { paths } = launch.disk;
  const excludedAmong = (files: readonly string[]) => async (pattern: string) =>
    files.map((file) => paths.withSlashes(file)).filter(await excluderOf(launch, layer, pattern));
  let files = instructions.map(({ source }) => source.path);
  return moves.map((move) => {
    const matchBefore = excludedAmong(files);
    files = files.map((file) => movedPath(paths, [move], file));
    const to = paths.withSlashes(move.to);
    return {
      from: paths.withSlashes(move.from),
      to,
      place: isAbsolute ? to : `**/${paths.relative(topFolderOf(launch), move.to)}`,
      isFolder: move.isFolder,
      dialect: CLAUDE_PATTERNS,
      matchBefore,
      matchAfter: excludedAmong(files),
    };
  });
}

async function followExcludes(past: ClaudePast, layer: Layer): Promise<FileEdits[]> {
  const source = layer.file?.source;
  if (source === undefined || layer.scope === 'managed') return [];
  let after = source;
  for (const { text } of stringsIn(layer, EXCLUDES)) {
    const isAbsolute = past.launch.disk.paths.isAbsolute(text);
    // A relative entry in the user's settings serves other projects too.
    if (layer.scope === 'user' && !isAbsolute) continue;
    const followed = await followPattern(text, movesOfExclude(past, layer, isAbsolute));
    if (followed.join() !== text) after = replaceInList(after, EXCLUDES, text, followed);
  }
  return after === source ? [] : [{ path: layer.path, source, edits: [smallestEdit(source, after)] }];
}

export async function followMoves(past: ClaudePast): Promise<FileEdits[]> {
  const { launch } = past;
  const files: FileEdits[] = [];
  const scoped: Parsed[] = await scopedSkills(launch);
  for (const { source, when } of past.instructions) {
    if (source.kind === 'index' || source.kind === 'setting' || source.scope === 'managed') continue;
    // A file that this user has excluded is read all the same: it loads for teammates.
    const document = (await launch.disk.read(source.path, DOCUMENT)).value;
    if (!document) continue;
    const { realPath } = await launch.disk.locate(source.path);
    files.push({ path: realPath, source: document.source, edits: await importEdits(past, realPath, document) });
    if (source.viaRules && when !== 'pattern') scoped.push({ source, document });
  }
  for (const file of await referringFiles(past, past.folders))
    files.push({ path: file.path, source: file.text.source, edits: await definitionImportEdits(past, file) });
  for (const layer of launch.layers) files.push(...(await followExcludes(past, layer)));
  return [...files, ...(await followPatterns(past, scoped))];
}
