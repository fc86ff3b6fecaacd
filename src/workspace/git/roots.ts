import type { Paths } from '../../base/paths';
import type { Disk } from '../disk';
import { TEXT } from '../text-reader';
import type { Git } from './port';

export interface GitRoots {
  /** The nearest folder with a `.git`. */
  readonly checkout: string;
  /** For a worktree its main checkout or bare repository, else the checkout itself. */
  readonly main: string;
  /** The git folder that all worktrees share. */
  readonly commonDir: string;
  /** The git folder of this checkout, with its index and HEAD. */
  readonly gitDir: string;
  /** Absent where git must not run. */
  readonly port?: Git;
}

async function pointerIn(disk: Disk, folder: string, name: string, prefix = ''): Promise<string | undefined> {
  const text = (await disk.read(disk.paths.child(folder, name), TEXT)).value?.source.trim();
  if (!text?.startsWith(prefix)) return undefined;
  return (await disk.locate(disk.paths.resolve(folder, text.slice(prefix.length).trim()))).realPath;
}

/** On Windows Claude Code compares a worktree's pointer as text, but for the drive letter. */
const isSpeltAlike = (paths: Paths, a: string, b: string): boolean =>
  paths.platform === 'win32' ? paths.withLargeDrive(a) === paths.withLargeDrive(b) : paths.same(a, b);

async function rootsOf(disk: Disk, checkout: string): Promise<GitRoots> {
  const { paths } = disk;
  const dotGit = paths.child(checkout, '.git');
  const gitDir = (await pointerIn(disk, checkout, '.git', 'gitdir:')) ?? dotGit;
  const commonDir = gitDir === dotGit ? undefined : await pointerIn(disk, gitDir, 'commondir');
  if (!commonDir) return { checkout, main: checkout, commonDir: gitDir, gitDir };
  const backPointer = await pointerIn(disk, gitDir, 'gitdir');
  const pointsBack =
    backPointer &&
    isSpeltAlike(paths, backPointer, dotGit) &&
    paths.same(paths.parent(gitDir), paths.child(commonDir, 'worktrees'));
  if (!pointsBack) return { checkout, main: checkout, commonDir, gitDir };
  const main = paths.name(commonDir) === '.git' ? paths.parent(commonDir) : commonDir;
  return { checkout, main, commonDir, gitDir };
}

/** The folders of the repository's linked worktrees. */
export async function findWorktrees(disk: Disk, { commonDir }: GitRoots): Promise<string[]> {
  const { paths } = disk;
  const folder = paths.child(commonDir, 'worktrees');
  const entries = (await disk.list(folder)) ?? [];
  const pointers = await Promise.all(entries.map(({ name }) => pointerIn(disk, paths.child(folder, name), 'gitdir')));
  return pointers.flatMap((dotGit) => (dotGit ? [paths.parent(dotGit)] : []));
}

/** Reads git's pointer files; never runs git. `folder` is a real path. */
export async function findGitRoots(disk: Disk, folder: string, port?: Git): Promise<GitRoots | undefined> {
  for (const candidate of disk.paths.lineage(folder).reverse()) {
    const { kind } = await disk.locate(disk.paths.child(candidate, '.git'));
    if (kind === 'folder' || kind === 'file') return { ...(await rootsOf(disk, candidate)), port };
  }
  return undefined;
}

/** Git reads these files itself. Looking at them makes a cached answer end with their change, and has them watched. */
export async function dependOn(disk: Disk, files: readonly string[]): Promise<void> {
  await Promise.all(files.map((file) => disk.locate(file)));
}
