import type { FileText } from '../../../workspace/file-system';
import { type Site, topFolderOf } from '../../../workspace/site';
import { TEXT } from '../../../workspace/text-reader';

export interface NearestFile {
  readonly path: string;
  readonly folder: string;
  /** Absent if the file cannot be read. */
  readonly text?: FileText;
}

/** The first file of this name from the launch folder up to the root of the checkout. */
export async function nearestFile(site: Site, name: string): Promise<NearestFile | undefined> {
  const { paths } = site.disk;
  const root = topFolderOf(site);
  for (const folder of [root, ...paths.below(root, site.folder)].reverse()) {
    const path = paths.child(folder, name);
    const { value, fault } = await site.disk.read(path, TEXT);
    if (fault !== 'missing') return { path, folder, text: value };
  }
  return undefined;
}
