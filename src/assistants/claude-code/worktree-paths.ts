// Rules see a file of a worktree that Claude Code made as the same file of the checkout around it.
import type { ClaudeLaunch } from './launch';

const WORKTREES = /\/\.claude\/worktrees$/;

/**
 * The folder that the patterns of a rule in `base` take `folder` for: `app/src` for `app/.claude/worktrees/fix/src`.
 * That holds neither for a launch among those worktrees, nor for a rule inside one.
 */
export function folderAsMatched(
  { disk: { paths }, folder: launched }: ClaudeLaunch,
  base: string,
  folder: string,
): string {
  if (!folder.includes('worktrees')) return folder;
  const lineage = paths.lineage(folder);
  const depth = lineage.findIndex((it) => WORKTREES.test(paths.withSlashes(it)) && !paths.contains(it, launched));
  const [checkout, worktree] = [lineage[depth - 2], lineage[depth + 1]];
  if (!checkout || !worktree || paths.contains(worktree, base)) return folder;
  return paths.resolve(checkout, paths.relative(worktree, folder));
}
