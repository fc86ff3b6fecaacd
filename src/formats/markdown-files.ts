import { MAX_FILE_BYTES } from '../base/limits';
import type { Disk, Reader } from '../workspace/disk';
import { type FolderWalk, type FoundFile, walkFolder } from '../workspace/folder-walk';

export interface FileWithFields {
  readonly source: string;
  /** Empty past our limits. */
  readonly fields: Readonly<Record<string, unknown>>;
}

export const FIELDS: Reader<FileWithFields> = {
  maxBytes: MAX_FILE_BYTES,
  parse: async ({ source }) => ({ source, fields: (await import('./fields')).readFields(source) }),
};

/** The `.md` files at any depth of a folder of notes or agents. */
export const walkMarkdownFiles = (disk: Disk, top: string, followFolderLinks = false): Promise<FolderWalk> =>
  walkFolder(disk, top, { takesFile: (name) => name.endsWith('.md'), followFolderLinks });

export async function findMarkdownFiles(disk: Disk, top: string, followFolderLinks = false): Promise<FoundFile[]> {
  return (await walkMarkdownFiles(disk, top, followFolderLinks)).files;
}
