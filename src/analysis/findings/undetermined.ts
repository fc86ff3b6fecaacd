import { refusedIgnoreFiles } from '../../workspace/git/ignore';
import { PathNames } from '../../workspace/path-names';
import type { Site } from '../../workspace/site';
import { type Check, firstLine, type Occurrence } from './finding';

/** `what` completes a sentence that starts with the file's name. */
export const notChecked = (site: Site, path: string, what: string): Occurrence => ({
  ...firstLine(path),
  message: `${new PathNames(site).path(path)} ${what}. It was not fully checked.`,
});

/** What was not checked must not pass for clean. */
export const undetermined: Check = {
  code: 'undetermined',
  grade: 'warning',
  summary: 'A file or folder could not be checked.',
  help: 'It cannot be read, or it is past one of [our limits](limits.md). It is a warning, so that `check` never passes what it did not check.',
  fixes: [],
  async find({ launch, search }) {
    if (!search) return [];
    const { root, complete, folders, unreadableFolders } = search.project;
    const ignoreFiles = await refusedIgnoreFiles(launch, folders);
    return [
      ...(complete ? [] : [notChecked(launch, root, 'has too many files to look at them all')]),
      ...unreadableFolders.map((path) => notChecked(launch, path, 'cannot be read')),
      ...ignoreFiles.map((path) => notChecked(launch, path, 'is too large to follow')),
    ];
  },
};
