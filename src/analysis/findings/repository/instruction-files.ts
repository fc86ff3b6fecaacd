import { findMarkdownFiles } from '../../../formats/markdown-files';
import { trackedFiles } from '../../../workspace/git/tracked';
import type { Subject } from '../finding';

const MAIN_NAME = /^(claude(\.local)?|agents(\.override)?)\.md$/i;

const INSTRUCTION_FOLDERS: Readonly<Record<string, readonly string[]>> = {
  '.claude': ['rules', 'skills', 'commands', 'agents', 'agent-memory', 'agent-memory-local', 'output-styles'],
  '.agents': ['skills'],
  '.codex': ['skills', 'prompts'],
};

const INSTRUCTION_NAME = /(^|\/)(\.(claude|agents|codex)\/.+|claude(\.local)?|agents(\.override)?)\.md$/i;

async function filesAt({ launch: { disk } }: Subject, folder: string): Promise<string[]> {
  const { paths } = disk;
  const files: string[] = [];
  for (const { name } of (await disk.list(folder)) ?? []) {
    if (MAIN_NAME.test(name)) files.push(paths.child(folder, name));
    if (!Object.hasOwn(INSTRUCTION_FOLDERS, name)) continue;
    for (const inner of INSTRUCTION_FOLDERS[name] ?? []) {
      const found = await findMarkdownFiles(disk, paths.resolve(folder, name, inner), true);
      files.push(...found.map(({ path }) => path));
    }
  }
  return files;
}

/** The project's files that are written for an assistant, whether or not they load, and whether or not git ignores them. */
export async function instructionFiles(subject: Subject): Promise<string[]> {
  const { launch, instructions, folders, pacer } = subject;
  const { paths } = launch.disk;
  const top = launch.git?.checkout ?? launch.folder;
  const files = new Set(instructions.map(({ source }) => source.path));

  for (const folder of new Set([top, ...paths.below(top, launch.folder), ...folders])) {
    await pacer.pause();
    for (const file of await filesAt(subject, folder)) files.add(file);
  }

  // The scan does not look deep into what git ignores.
  const tracked = await trackedFiles(launch);
  for (const entry of tracked.entries.filter(({ name }) => INSTRUCTION_NAME.test(name))) {
    const path = tracked.pathOf(entry);
    if (paths.contains(launch.folder, path)) files.add(path);
  }
  return [...files];
}
