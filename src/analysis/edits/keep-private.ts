import { Refusal } from '../../base/refusal';
import type { FileChange } from '../../model/plan';
import { sharingOf } from '../../workspace/git/sharing';
import type { Site } from '../../workspace/site';
import { appendTo, rewrite } from './file-changes';

/** The `.gitignore` lines for those of `files` that git would add. `owner` is a folder above them all. */
export async function keepAllOutOfGit(site: Site, files: readonly string[], owner: string): Promise<FileChange[]> {
  const { disk } = site;
  const lines: string[] = [];
  for (const file of files) {
    if ((await sharingOf(site, file)) !== 'addable') continue;
    lines.push(disk.paths.relative(owner, file).replace(/[[\]*?\\]|^[#!]/g, '\\$&'));
  }
  if (!lines.length) return [];
  const ignoreFile = disk.paths.child(owner, '.gitignore');
  if ((await disk.list(owner))?.some(({ name, kind }) => name === '.gitignore' && kind === 'link')) {
    const { realPath } = await disk.locate(ignoreFile);
    throw new Refusal(
      `.gitignore is a link to ${realPath}. Git does not follow it, so the private file would be committed.`,
    );
  }
  return [await rewrite(disk, ignoreFile, (text) => appendTo(text, lines.join('\n')))];
}

export const keepOutOfGit = (site: Site, file: string, owner: string): Promise<FileChange[]> =>
  keepAllOutOfGit(site, [file], owner);
