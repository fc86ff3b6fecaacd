import { MAX_FILE_BYTES } from '../../base/limits';
import { withoutBom } from '../../base/text';
import type { Reader } from '../disk';
import { GitignoreList, isMatch } from '../patterns/gitignore-list';
import type { Site } from '../site';
import { TEXT } from '../text-reader';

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

export const enterFolder = (site: Site, chain: IgnoreChain, folder: string): Promise<IgnoreChain> =>
  prepend(site, chain, site.disk.paths.child(folder, '.gitignore'), folder);

async function globalIgnoreFile({ disk, home, environment }: Site): Promise<string> {
  const { paths } = disk;
  const gitFolder = paths.resolve(home, environment.variables.XDG_CONFIG_HOME || '.config', 'git');
  for (const file of [paths.child(home, '.gitconfig'), paths.child(gitFolder, 'config')]) {
    const named = /^[ \t]*excludesfile[ \t]*=[ \t]*"?([^"\r\n]+)/im.exec(
      (await disk.read(file, TEXT)).value?.source ?? '',
    )?.[1];
    if (named) return paths.resolve(home, named.trim().replace(/^~\//, ''));
  }
  return paths.child(gitFolder, 'ignore');
}

/** The user's and the repository's own exclude files. */
async function outermostChain(site: Site): Promise<IgnoreChain> {
  const { git, disk } = site;
  if (!git) return [];
  const global = await prepend(site, [], await globalIgnoreFile(site), git.checkout);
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

/** Whether `path` would be committed with the project. */
export async function isShared(site: Site, path: string): Promise<boolean> {
  const { git, disk } = site;
  return !!git && disk.paths.contains(git.checkout, path) && !(await ignoreStatus(site, path)).ignored;
}
