import { findMarkdownFiles } from '../../../formats/markdown-files';
import { isInstructionOf } from '../../../workspace/assistant-files';
import type { Disk } from '../../../workspace/disk';
import { trackedFiles } from '../../../workspace/git/tracked';
import { topFolderOf } from '../../../workspace/site';
import type { CheckInput } from '../finding';

async function listFilesIn(disk: Disk, folder: string): Promise<string[]> {
  const { paths, assistantFiles } = disk;
  const files: string[] = [];
  for (const { name } of (await disk.list(folder)) ?? []) {
    if (assistantFiles.isInstruction(name)) files.push(paths.child(folder, name));
    for (const place of assistantFiles.instructionPlaces.filter((it) => it.startsWith(`${name}/`))) {
      const path = paths.resolve(folder, place);
      if (place.endsWith('/')) files.push(...(await findMarkdownFiles(disk, path, true)).map((file) => file.path));
      else if (await disk.exists(path)) files.push(path);
    }
  }
  return files;
}

/** Such a file gets its other findings only where the project is checked for its assistant. */
function isOnlyProofread({ assistant, launch: { disk }, instructions }: CheckInput, path: string): boolean {
  const isOfOther = disk.assistantFiles.layouts.some(
    ({ proofread, ...layout }) =>
      proofread &&
      proofread !== assistant.layout.proofread &&
      isInstructionOf({ ...layout, instructions: proofread }, disk.paths.withSlashes(path)),
  );
  return isOfOther && !instructions.some(({ source }) => source.path === path);
}

/** The project's files that are written for an assistant, whether or not they load, and whether or not git ignores them. */
export async function instructionFiles(input: CheckInput): Promise<string[]> {
  const { launch, instructions, folders, pacer } = input;
  const { disk } = launch;
  const { paths, assistantFiles } = disk;
  const top = topFolderOf(launch);
  const files = new Set(instructions.map(({ source }) => source.path));

  for (const folder of new Set([top, ...paths.below(top, launch.folder), ...folders])) {
    await pacer.pause();
    for (const file of await listFilesIn(disk, folder)) files.add(file);
  }

  // The scan does not look deep into what git ignores.
  const tracked = await trackedFiles(launch);
  for (const entry of tracked.entries.filter(({ name }) => /\.md$/i.test(name) && assistantFiles.isOwn(name))) {
    const path = tracked.pathOf(entry);
    if (paths.contains(launch.folder, path)) files.add(path);
  }
  return [...files].filter((path) => !isOnlyProofread(input, path));
}
