import { isInDotClaude, MEMORY_NAME } from '../assistants/claude-code/folder-files';
import type { ProjectFolder } from '../workspace/scan';

/** The files that instructions are about, as opposed to the instructions. */
export const withoutMemoryFiles = (folders: readonly ProjectFolder[]): ProjectFolder[] =>
  folders
    .filter(({ relative }) => !isInDotClaude(relative))
    .map((folder) => ({ ...folder, files: folder.files.filter((name) => !MEMORY_NAME.test(name)) }));
