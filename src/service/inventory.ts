// Claude Code's instructions in a whole project, for the questions that need them.
import { type ProjectSearch, searchOf as searchIn } from '../analysis/matching-files';
import { folderSpokenFor } from '../assistants/claude-code/folder-files';
import { type ClaudeInventory, takeInventory } from '../assistants/claude-code/inventory';
import type { ClaudeLaunch } from '../assistants/claude-code/launch';
import { findInstructionFolder } from '../assistants/claude-code/read-candidates';
import { Pacer } from '../base/pacer';
import { instructionFoldersOf, type Project } from '../workspace/scan';
import { type Context, fileIn } from './context';

interface Taken {
  readonly project: Project | undefined;
  readonly key: string;
  readonly inventory: Promise<ClaudeInventory>;
}

const inventories = new WeakMap<ClaudeLaunch, Taken>();

/** The folders with instructions that these files lie in, which a scan may have passed over. */
async function instructionFoldersAround(launch: ClaudeLaunch, files: readonly string[]): Promise<string[]> {
  const { paths } = launch.disk;
  const folders = new Set<string>();
  for (const file of files) {
    const folder = folderSpokenFor(paths, fileIn(launch, file));
    if (paths.contains(launch.folder, folder)) folders.add(await findInstructionFolder(launch, folder));
  }
  folders.delete(launch.folder);
  return [...folders].sort();
}

/** Covers the launch, the folders of `project`, and those of the open files and of `files`. */
export async function inventoryOf(
  { openFiles }: Context,
  launch: ClaudeLaunch,
  project: Project | undefined,
  files: readonly string[] = [],
): Promise<ClaudeInventory> {
  const scanned = new Set(project && instructionFoldersOf(project));
  const around = await instructionFoldersAround(launch, [...openFiles, ...files]);
  const others = around.filter((folder) => !scanned.has(folder));
  const key = others.join('\0');
  const taken = inventories.get(launch);
  if (taken && taken.project === project && taken.key === key) return taken.inventory;
  // Other questions share it, so this one's cancellation must not end it.
  const inventory = takeInventory(launch, [...scanned, ...others], new Pacer());
  inventories.set(launch, { project, key, inventory });
  return inventory;
}

export const searchOf = ({ pacer }: Context, launch: ClaudeLaunch, project: Project): ProjectSearch =>
  searchIn(launch, project, pacer);
