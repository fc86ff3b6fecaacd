import { filterAsync } from '../../base/collections';
import { Refusal } from '../../base/refusal';
import type { FileChange } from '../../model/plan';
import { sharingOf } from '../../workspace/git/sharing';
import type { Site } from '../../workspace/site';
import { appendTo, isLink, rewrite } from './file-changes';

/** The `.gitignore` lines for those of `files` that git would add. `owner` is a folder above them all. */
export async function keepOutOfGit(site: Site, files: readonly string[], owner: string): Promise<FileChange[]> {
  const { disk } = site;
  const addable = await filterAsync(files, async (file) => (await sharingOf(site, file)) === 'addable');
  const lines = addable.map((file) => disk.paths.relative(owner, file).replace(/[[\]*?\\]|^[#!]/g, '\\$&'));
  if (!lines.length) return [];
  const ignoreFile = disk.paths.child(owner, '.gitignore');
  if (await isLink(disk, ignoreFile)) {
    const { realPath } = await disk.locate(ignoreFile);
    throw new Refusal(
      `.gitignore is a link to ${realPath}. Git does not follow it, so the private file would be committed.`,
    );
  }
  return [await rewrite(disk, ignoreFile, (text) => appendTo(text, lines.join('\n')))];
}
