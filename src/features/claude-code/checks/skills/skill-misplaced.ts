import { contentOf } from '../../../../analysis/edits/file-changes';
import { mayComeLater } from '../../../../analysis/findings/expected-places';
import { firstLine, type Fix, type Occurrence } from '../../../../analysis/findings/finding';
import type { Unlisted } from '../../../../assistants/claude-code/listings/definition';
import { explainCause } from '../../../../assistants/claude-code/listings/words';
import type { FileChange, Move } from '../../../../model/plan';
import { kindNoun } from '../../../../model/stack-words';
import type { Disk } from '../../../../workspace/disk';
import { PathNames } from '../../../../workspace/path-names';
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

async function moveFix(input: ClaudeInput, misplaced: Unlisted, rightPath: string): Promise<Fix[]> {
  const { launch } = input;
  const { disk } = launch;
  const isLinked = !disk.paths.same((await disk.locate(misplaced.path)).realPath, misplaced.path);
  const moves = isLinked || (await disk.exists(rightPath)) ? undefined : await movesOf(disk, misplaced, rightPath);
  if (!moves) return [];
  const created: FileChange[] = [];
  const removed: FileChange[] = [];
  for (const { from, to } of moves) {
    const content = await contentOf(disk, from);
    const { mode } = await disk.locate(from);
    created.push({ path: to, after: content, mode });
    removed.push({ path: from, before: content, mode });
  }
  const title = `Move to ${new PathNames(launch).path(rightPath)}`;
  const own = { from: misplaced.path, to: rightPath };
  const folder = { from: disk.paths.parent(own.from), to: disk.paths.parent(own.to) };
  const renames = takesFolderAlong(disk, misplaced) ? [own, folder] : [own];
  return [await withMovesFollowed({ id: 'move', title, changes: [...created, ...removed] }, input, renames)];
}

export const skillMisplaced: ClaudeCheck = {
  code: 'skill-misplaced',
  grade: 'warning',
  summary: 'Claude Code does not find this skill, command or subagent.',
  help: 'A skill must be `.claude/skills/<name>/SKILL.md`: not `skills/<name>.md`, `skill.md` or a deeper folder. The folders are `skills`, `commands` and `agents`, in the plural. Broken links and files over a megabyte are reported too.',
  fixes: [
    {
      id: 'move',
      safe: false,
      summary: "Moves the file, or the skill's whole folder. It is not offered where that would break a link in it.",
    },
  ],
  async find(input) {
    const { launch, instructions } = input;
    const names = new PathNames(launch);
    const imported = new Set(instructions.filter(({ when }) => when !== 'never').map(({ source }) => source.path));
    const found: Occurrence[] = [];
    for (const item of await ownDefinitions(input)) {
      if (!item.cause || !REPORTED.includes(item.cause.kind) || imported.has(item.path)) continue;
      const { cause, path } = item;
      const { paths } = launch.disk;
      if (cause.kind === 'dangling-link' && (await mayComeLater(launch, (await launch.disk.locate(path)).realPath)))
        continue;
      const ownPlace = paths.name(path).toUpperCase() === 'SKILL.MD' ? paths.parent(path) : path;
      found.push({
        ...firstLine(path, item.document?.source),
        message: `This ${kindNoun(item.kind)} is not listed: ${explainCause(item, names).sentence}.`,
        decision: { key: `${cause.kind} ${paths.parent(ownPlace)}` },
        fixes: cause.kind === 'wrong-name' ? () => moveFix(input, item, cause.rightPath) : undefined,
      });
    }
    return found;
  },
};
