import { MAX_FILE_BYTES } from '../../base/limits';
import { withoutBom } from '../../base/text';
import type { Reader } from '../disk';
import { GitignoreList, isMatch } from '../patterns/gitignore-list';
import type { Site } from '../site';
import { excludesFileOf } from './excludes-file';

/** The ignore files in force in one folder, the most binding first. */
export type IgnoreChain = readonly { readonly base: string; readonly list: GitignoreList<undefined> }[];

const IGNORE_FILE: Reader<GitignoreList<undefined>> = {
  maxBytes: MAX_FILE_BYTES,
  parse: ({ source }) =>
    new GitignoreList(
      withoutBom(source)
        .split(/\r?\n/)
        .map((text) => ({ text, owner: undefined })),
      false,
    ),
};

async function prepend({ disk }: Site, chain: IgnoreChain, file: string, base: string): Promise<IgnoreChain> {
  const list = (await disk.read(file, IGNORE_FILE)).value;
  return list ? [{ base, list }, ...chain] : chain;
}

export async function enterFolder(site: Site, chain: IgnoreChain, folder: string): Promise<IgnoreChain> {
  const { disk } = site;
  const file = disk.paths.child((await disk.locate(folder)).realPath, '.gitignore');
  // Git does not follow a .gitignore that is a link.
  const isLink = (await disk.locate(file)).realPath !== file;
  return isLink ? chain : prepend(site, chain, file, folder);
}

/** The user's and the repository's own exclude files. */
async function outermostChain(site: Site): Promise<IgnoreChain> {
  const { git, disk } = site;
  if (!git) return [];
  const global = await prepend(site, [], await excludesFileOf(site, git), git.checkout);
  return prepend(site, global, disk.paths.resolve(git.commonDir, 'info/exclude'), git.checkout);
}

/** Looks at `path` alone, not at the folders above it. */
export function ignoresEntry({ disk }: Site, chain: IgnoreChain, path: string, isFolder: boolean): boolean {
  for (const { base, list } of chain) {
    const verdict = list.decideEntry(disk.paths.relative(base, path) + (isFolder ? '/' : ''));
    if (verdict) return isMatch(verdict);
  }
  return false;
}

/** The chain in force for the entries of the folder that holds `path`, and whether git ignores `path`. */
export async function ignoreStatus(
  site: Site,
  path: string,
  isFolder = false,
): Promise<{ chain: IgnoreChain; ignored: boolean }> {
  const { paths } = site.disk;
  let chain = await outermostChain(site);
  let ignored = false;
  for (const step of paths.below(site.git?.checkout ?? site.folder, path)) {
    chain = await enterFolder(site, chain, paths.parent(step));
    ignored ||= ignoresEntry(site, chain, step, isFolder || step !== path);
  }
  return { chain, ignored };
}

export { isShared } from './sharing';
