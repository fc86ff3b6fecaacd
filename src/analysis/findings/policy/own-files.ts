// Memory Stack's own files, the policy and the baseline: where they are, and the finding for a mistake in one.
import type { FindingKind } from '../../../model/finding';
import type { FileText } from '../../../workspace/file-system';
import { type Site, topFolderOf } from '../../../workspace/site';
import { TEXT } from '../../../workspace/text-reader';
import type { Graded, Occurrence } from '../finding';

interface NearestFile {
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

export const invalidConfiguration: FindingKind = {
  code: 'invalid-configuration',
  grade: 'error',
  summary: 'A file of Memory Stack itself has a mistake.',
  help: '`.memory-stack.json` or the baseline is not JSON, has an unknown key or code, or has a value of the wrong type. The rest of the file still applies. A pattern of `launchFolders` that matches no folder is a warning. This code cannot be turned off or silenced.',
  fixes: [{ id: 'correct-key', safe: false, summary: 'Changes a key or code to the nearest known one.' }],
};

export const asInvalidConfiguration = (occurrence: Occurrence): Graded => ({
  ...occurrence,
  code: invalidConfiguration.code,
  severity: occurrence.severity ?? invalidConfiguration.grade,
});
