import { MAX_FILE_BYTES } from '../base/limits';
import type { Disk, Reader } from '../workspace/disk';
import { type FolderWalk, type FoundFile, walkFolder } from '../workspace/folder-walk';

export interface FileWithFields {
  readonly source: string;
  readonly fields: Readonly<Record<string, unknown>>;
  /** The front matter is past our limits, so `fields` is empty whatever it says. */
  readonly undetermined: boolean;
}

export const FIELDS: Reader<FileWithFields> = {
  maxBytes: MAX_FILE_BYTES,
  async parse({ source }) {
    const fields = (await import('./fields')).readFieldsWithinLimits(source);
    return { source, fields: fields ?? {}, undetermined: !fields };
  },
};

/** The `.md` files at any depth of a folder of notes or agents. */
export const walkMarkdownFiles = (disk: Disk, top: string, followFolderLinks = false): Promise<FolderWalk> =>
  walkFolder(disk, top, { takesFile: (name) => name.endsWith('.md'), followFolderLinks });

export async function findMarkdownFiles(disk: Disk, top: string, followFolderLinks = false): Promise<FoundFile[]> {
  return (await walkMarkdownFiles(disk, top, followFolderLinks)).files;
}
