import type { ProjectFolder } from '../workspace/scan';
import type { Site } from '../workspace/site';

/** The files that instructions are about, as opposed to the assistants' own. */
export const withoutMemoryFiles = (
  { disk: { assistantFiles } }: Site,
  folders: readonly ProjectFolder[],
): ProjectFolder[] =>
  folders
    .filter(({ relative }) => !assistantFiles.isOwn(relative))
    .map((folder) => ({
      ...folder,
      files: folder.files.filter((name) => !assistantFiles.isOwn(folder.relative + name)),
    }));
