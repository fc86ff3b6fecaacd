import { refusedIgnoreFiles } from '../../workspace/git/ignore';
import { trackedFiles } from '../../workspace/git/tracked';
import { PathNames } from '../../workspace/path-names';
import type { Site } from '../../workspace/site';
import { type Check, firstLine, type Occurrence } from './finding';

/** `what` completes a sentence that starts with the file's name. */
export const notChecked = (site: Site, path: string, what: string): Occurrence => ({
  ...firstLine(path),
  message: `${new PathNames(site).path(path)} ${what}. It was not fully checked.`,
});

/** Without git's index, it is not known which files are shared, nor which are gone. */
async function refusedByGit(site: Site): Promise<Occurrence[]> {
  const reason = site.git?.port && (await trackedFiles(site)).unknownBecause;
  if (!reason) return [];
  const message = `Git did not answer, so what is tracked, moved or removed was not checked. ${reason}`;
  return [{ ...firstLine(site.folder), about: 'git', message }];
}

/** What was not checked must not pass for clean. */
export const undetermined: Check = {
  code: 'undetermined',
  grade: 'warning',
  summary: 'A file or folder could not be checked.',
  help: 'It cannot be read, it is past one of [our limits](limits.md), or git does not answer. This is a warning so that `check` never passes what it did not check. History that a [shallow clone](ci.md#shallow-clones) lacks is only information.',
  fixes: [],
  async find({ launch, search }) {
    if (!search) return [];
    const { root, complete, folders, unreadableFolders } = search.project;
    const ignoreFiles = await refusedIgnoreFiles(launch, folders);
    return [
      ...(await refusedByGit(launch)),
      ...(complete ? [] : [notChecked(launch, root, 'has too many files to look at them all')]),
      ...unreadableFolders.map((path) => notChecked(launch, path, 'cannot be read')),
      ...ignoreFiles.map((path) => notChecked(launch, path, 'is too large to follow')),
    ];
  },
};
