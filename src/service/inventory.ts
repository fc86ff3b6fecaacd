// An assistant's instructions in a whole project, for the questions that need them.
import { type ProjectSearch, searchOf as searchIn } from '../analysis/matching-files';
import type { Assistant, Inventory, Launch } from '../assistants/assistant';
import { memoize } from '../base/cache';
import { filterAsync } from '../base/collections';
import { Pacer } from '../base/pacer';
import { instructionFoldersOf, type Project } from '../workspace/scan';
import { type Context, fileIn } from './context';

interface Taken {
  readonly project: Project | undefined;
  readonly key: string;
  readonly inventory: Promise<Inventory>;
}

const latestOf = memoize<Launch, { taken?: Taken }>(() => ({}));

/** The folders with instructions that these files lie in, which a scan may have passed over. */
export async function instructionFoldersAround(launch: Launch, files: readonly string[]): Promise<string[]> {
  const { disk } = launch;
  const { paths, assistantFiles } = disk;
  const parents = files.map((file) => paths.parent(fileIn(launch, file)));
  const onTheWay = parents.flatMap((it) => (paths.contains(launch.folder, it) ? paths.below(launch.folder, it) : []));
  const hasInstructions = async (folder: string): Promise<boolean | undefined> =>
    (await disk.list(folder))?.some(({ name }) => assistantFiles.leadsToInstructions(name));
  return (await filterAsync(new Set(onTheWay), hasInstructions)).sort();
}

/** Covers the launch, the folders of `project`, and those of the open files and of `files`. */
export async function inventoryOf(
  { openFiles }: Context,
  assistant: Assistant,
  launch: Launch,
  project: Project | undefined,
  files: readonly string[] = [],
): Promise<Inventory> {
  const scanned = new Set(project && instructionFoldersOf(project));
  const around = await instructionFoldersAround(launch, [...openFiles, ...files]);
  const others = around.filter((folder) => !scanned.has(folder));
  const key = others.join('\0');
  const { taken } = latestOf(launch);
  if (taken && taken.project === project && taken.key === key) return taken.inventory;
  // Other questions share it, so this one's cancellation must not end it.
  const inventory = assistant.inventory(launch, { folders: [...scanned, ...others], project, pacer: new Pacer() });
  latestOf(launch).taken = { project, key, inventory };
  return inventory;
}

export const searchOf = ({ pacer }: Context, launch: Launch, project: Project): ProjectSearch =>
  searchIn(launch, project, pacer);
