// What a search could not look through, in words.
import type { FileFault } from '../../workspace/file-system';
import type { FolderWalk } from '../../workspace/folder-walk';
import type { PathNames } from '../../workspace/path-names';

type Names = Pick<PathNames, 'path'>;

export const describeGaps = (names: Names, { gaps }: Pick<FolderWalk, 'gaps'>): string[] =>
  gaps.map(({ folder, reason }) => `${names.path(folder)}/: ${reason}`);

/** Nothing for a fault that means there is no text, such as a missing file. */
export function describeFault(names: Names, path: string, fault: FileFault | undefined): string[] {
  if (fault === 'too-large') return [`${names.path(path)}: it is over 4 MiB`];
  return fault === 'unreadable' ? [`${names.path(path)}: cannot be read`] : [];
}
