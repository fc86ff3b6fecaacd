import { LIMITS, MAX_FILE_BYTES } from '../base/limits';
import type { Disk, Reader } from '../workspace/disk';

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

export interface MarkdownFile {
  readonly path: string;
  readonly isLink: boolean;
}

/** The `.md` files at any depth of a folder of notes or agents, in name order. */
export async function findMarkdownFiles(disk: Disk, top: string, followFolderLinks = false): Promise<MarkdownFile[]> {
  const files: MarkdownFile[] = [];
  const entered = new Set<string>();
  const enter = async (folder: string): Promise<void> => {
    const { realPath } = await disk.locate(folder);
    if (entered.has(realPath) || entered.size >= LIMITS.folders) return;
    entered.add(realPath);
    for (const { name, kind } of (await disk.list(folder)) ?? []) {
      const path = disk.paths.child(folder, name);
      if (kind !== 'folder' && name.endsWith('.md')) files.push({ path, isLink: kind === 'link' });
      else if (name !== '.git' && (kind === 'folder' || (kind === 'link' && followFolderLinks))) await enter(path);
    }
  };
  await enter(top);
  return files.slice(0, LIMITS.folderEntries);
}
