import type { Configuration } from '../../assistants/claude-code/settings/configuration';
import { Refusal } from '../../base/refusal';
import type { FileChange } from '../../model/plan';
import { isShared } from '../../workspace/git/sharing';
import { appendTo, rewrite } from './file-changes';

/** The `.gitignore` line that keeps `path` out of git, unless something already does. `owner` is a folder above it. */
export async function keepOutOfGit(configuration: Configuration, path: string, owner: string): Promise<FileChange[]> {
  const { disk } = configuration;
  if (!(await isShared(configuration, path))) return [];
  const ignoreFile = disk.paths.child(owner, '.gitignore');
  if ((await disk.list(owner))?.some(({ name, kind }) => name === '.gitignore' && kind === 'link')) {
    throw new Refusal(`${ignoreFile} is a link, which git does not follow, so the private file would be committed.`);
  }
  const line = disk.paths.relative(owner, path).replace(/[[\]*?\\]/g, '\\$&');
  return [await rewrite(disk, ignoreFile, (text) => appendTo(text, line))];
}
