// Skills, commands and subagents that lie where Claude Code does not look.
import { contentOf } from '../../../../analysis/edits/file-changes';
import { mayComeLater } from '../../../../analysis/findings/expected-places';
import { firstLine, type Fix, inEach, type Occurrence } from '../../../../analysis/findings/finding';
import { type Examined, isUnlisted, type Unlisted } from '../../../../assistants/claude-code/listings/definition';
import { explainCause } from '../../../../assistants/claude-code/listings/words';
import { loadingFiles } from '../../../../assistants/inventory';
import { memoize } from '../../../../base/cache';
import { filterAsync } from '../../../../base/collections';
import type { FileChange, Move } from '../../../../model/plan';
import { kindNoun } from '../../../../model/stack-words';
import type { Disk } from '../../../../workspace/disk';
import { trackedFiles } from '../../../../workspace/git/tracked';
import { withMovesFollowed } from '../../edits/moved-imports';
import type { ClaudeCheck, ClaudeInput } from '../check';
import { ownDefinitions } from './definitions';

const REPORTED: readonly Unlisted['cause']['kind'][] = ['wrong-name', 'dangling-link', 'link-loop', 'too-long'];

const MOST_FILES_TO_MOVE = 100;
const RELATIVE_LINK = /\]\((?![a-z]+:|[#/])/i;

/** Undefined if `from` holds a link, which undo could not bring back, or too much. */
async function movesOfFolder(disk: Disk, from: string, to: string): Promise<Move[] | undefined> {
  const moves: Move[] = [];
  for (const { name, kind } of (await disk.list(from)) ?? []) {
    const move = { from: disk.paths.child(from, name), to: disk.paths.child(to, name) };
    const inner = kind === 'folder' ? await movesOfFolder(disk, move.from, move.to) : kind === 'file' && [move];
    if (!inner || moves.push(...inner) > MOST_FILES_TO_MOVE) return undefined;
  }
  return moves;
}

const takesFolderAlong = ({ paths }: Disk, { kind, name, path }: Unlisted): boolean =>
  kind === 'skill' && paths.name(paths.parent(path)) === name;

/** A skill's folder goes with it. Undefined if that would break its links. */
async function movesOf(disk: Disk, misplaced: Unlisted, rightPath: string): Promise<Move[] | undefined> {
  const { path } = misplaced;
  const { paths } = disk;
  const from = paths.parent(path);
  const to = paths.parent(rightPath);
  const own = { from: path, to: rightPath };
  if (from === to) return [own];
  const content = await contentOf(disk, path);
  const text = typeof content === 'string' ? content : '';
  if (!takesFolderAlong(disk, misplaced)) return RELATIVE_LINK.test(text) ? undefined : [own];
  if (text.includes('../') || (await disk.exists(to))) return undefined;
  return (await movesOfFolder(disk, from, to))?.map((move) => (move.from === path ? own : move));
}

/** New places come before removals. */
export async function changesOfMoves(disk: Disk, moves: readonly Move[]): Promise<FileChange[]> {
  const removals: FileChange[] = [];
  const creations: FileChange[] = [];
  for (const { from, to } of moves) {
    const content = await contentOf(disk, from);
    const { mode } = await disk.locate(from);
    creations.push({ path: to, after: content, mode });
    removals.push({ path: from, before: content, mode });
  }
  return [...creations, ...removals];
}

/** Also by a `skill.md`, which is the same file on most disks. */
async function isTaken(disk: Disk, path: string, mover: string): Promise<boolean> {
  const { paths } = disk;
  const siblings = (await disk.list(paths.parent(path)))?.map(({ name }) => paths.child(paths.parent(path), name));
  return (await disk.exists(path)) || !!siblings?.some((it) => it !== mover && it.toLowerCase() === path.toLowerCase());
}

async function moveFix(input: ClaudeInput, misplaced: Unlisted, rightPath: string): Promise<Fix[]> {
  const { disk } = input.launch;
  const isLinked = !disk.paths.same((await disk.locate(misplaced.path)).realPath, misplaced.path);
  const moves =
    isLinked || (await isTaken(disk, rightPath, misplaced.path))
      ? undefined
      : await movesOf(disk, misplaced, rightPath);
  if (!moves) return [];
  const title = `Move to ${input.names.path(rightPath)}`;
  const own = { from: misplaced.path, to: rightPath };
  const folder = { from: disk.paths.parent(own.from), to: disk.paths.parent(own.to) };
  const renames = takesFolderAlong(disk, misplaced) ? [own, folder] : [own];
  return [await withMovesFollowed({ id: 'move', title, changes: await changesOfMoves(disk, moves) }, input, renames)];
}

const notListed = (item: Unlisted, { names }: ClaudeInput): string =>
  `This ${kindNoun(item.kind)} is not listed: ${explainCause(item, names).sentence}.`;

/** The real paths that the project's symbolic links lead to. */
const linkTargets = memoize(async ({ launch }: ClaudeInput): Promise<Set<string>> => {
  const tracked = await trackedFiles(launch);
  const links = tracked.entries.filter(({ kind }) => kind === 'link');
  return new Set(await Promise.all(links.map(async (it) => (await launch.disk.locate(tracked.pathOf(it))).realPath)));
});

/** Claude gets there another way: an instruction names the file, or a link leads to the skill or to its group. */
async function isReachedOtherwise(input: ClaudeInput, path: string): Promise<boolean> {
  const { disk, folder } = input.launch;
  const { paths } = disk;
  if (paths.name(path) !== 'SKILL.md') {
    return loadingFiles(input).some(({ document }) => document.text.includes(paths.relative(folder, path)));
  }
  const skill = paths.parent((await disk.locate(path)).realPath);
  const targets = await linkTargets(input);
  return targets.has(skill) || targets.has(paths.parent(skill));
}

async function checkPlace(item: Examined, input: ClaudeInput): Promise<Occurrence[]> {
  const { launch, instructions } = input;
  const { disk } = launch;
  if (!item.cause || !REPORTED.includes(item.cause.kind)) return [];
  const { cause, path } = item;
  const isImported = instructions.some(({ source, when }) => source.path === path && when !== 'never');
  if (
    isImported ||
    (cause.kind === 'dangling-link' && (await mayComeLater(launch, (await disk.locate(path)).realPath)))
  )
    return [];
  const ownPlace = disk.paths.name(path).toUpperCase() === 'SKILL.MD' ? disk.paths.parent(path) : path;
  const decision = { key: `${cause.kind} ${disk.paths.parent(ownPlace)}` };
  const fixes = cause.kind === 'wrong-name' ? () => moveFix(input, item, cause.rightPath) : undefined;
  const severity = cause.kind === 'wrong-name' && (await isReachedOtherwise(input, path)) ? 'hint' : undefined;
  return [{ ...firstLine(path, item.document?.source), message: notListed(item, input), severity, decision, fixes }];
}

export const skillMisplaced: ClaudeCheck = {
  code: 'skill-misplaced',
  grade: 'warning',
  summary: 'Claude Code does not find this skill, command or subagent.',
  help: 'A skill must be `.claude/skills/<name>/SKILL.md`: not `skills/<name>.md`, `skill.md` or a deeper folder. The folders are `skills`, `commands` and `agents`, in the plural. Broken links and files over a megabyte are reported too. It is a hint if an instruction names the file, or a link elsewhere leads to its folder.',
  fixes: [
    {
      id: 'move',
      safe: false,
      summary: "Moves the file, or the skill's whole folder. It is not offered where that would break a link in it.",
    },
  ],
  find: async (input) => inEach(await ownDefinitions(input), input, checkPlace),
};

/** Someone with a folder of this kind in both places keeps two set-ups on purpose. */
async function isLikelyMistake(disk: Disk, { cause }: Unlisted): Promise<boolean> {
  if (cause.kind === 'left-behind') return !(await disk.exists(cause.usedFolder));
  return cause.kind === 'folder-not-added';
}

export const skillsOutOfReach: ClaudeCheck = {
  code: 'skill-out-of-reach',
  grade: 'information',
  summary: 'This skill, command or subagent lies in a folder that Claude Code does not look in.',
  help: "`permissions.additionalDirectories` gives access to a folder's files, but not its skills; use `--add-dir` for those. And once `CLAUDE_CONFIG_DIR` names another folder, skills in `~/.claude` no longer count; move or link them.",
  fixes: [],
  async find(input) {
    const unlisted = (await ownDefinitions(input)).filter(isUnlisted);
    const mistaken = await filterAsync(unlisted, (item) => isLikelyMistake(input.launch.disk, item));
    return mistaken.map((it) => ({
      ...firstLine(it.path),
      message: notListed(it, input),
      decision: { key: it.cause.kind },
    }));
  },
};
