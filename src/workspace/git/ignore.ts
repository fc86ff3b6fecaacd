import { filterAsync, getOrMake } from '../../base/collections';
import { LIMITS, MAX_FILE_BYTES } from '../../base/limits';
import { withoutBom } from '../../base/text';
import type { Read, Reader } from '../disk';
import { gitExpressionOf } from '../patterns/git-line';
import { isPatternLine } from '../patterns/gitignore-line';
import { GitignoreList, isMatch } from '../patterns/gitignore-list';
import { type Site, topFolderOf } from '../site';
import { ignoreSettingsOf } from './ignore-settings';

/** The ignore files in force in one folder, the most binding first. */
export type IgnoreChain = readonly { readonly base: string; readonly list: GitignoreList<undefined> }[];

// A pattern with a CR of its own, such as macOS's `Icon\r`, is meant for no file of ours.
const LINE_WITHOUT_CR = /(?<![^\n])[^\r\n]+(?=\r?(?:\n|$))/g;

/** Of a repeated pattern only the last can decide. It stops at one more than a list can hold. */
function patternsIn(source: string): string[] {
  const patterns = new Set<string>();
  for (const [line] of withoutBom(source).matchAll(LINE_WITHOUT_CR)) {
    if (!isPatternLine(line)) continue;
    patterns.delete(line);
    if (patterns.add(line).size > LIMITS.linesPerList) break;
  }
  return [...patterns];
}

const ignoreFileReader = (ignoreCase: boolean): Reader<GitignoreList<undefined>> => ({
  maxBytes: MAX_FILE_BYTES,
  savedOnly: true,
  parse({ source }) {
    const lines = patternsIn(source).map((text) => ({ text, owner: undefined }));
    return new GitignoreList(lines, ignoreCase, gitExpressionOf);
  },
});

const IN_ANY_CASE = ignoreFileReader(true);
const IN_EXACT_CASE = ignoreFileReader(false);

async function readIgnoreFile(site: Site, file: string): Promise<Read<GitignoreList<undefined>>> {
  const ignoreCase = site.git && (await ignoreSettingsOf(site, site.git)).ignoreCase;
  return site.disk.read(file, ignoreCase ? IN_ANY_CASE : IN_EXACT_CASE);
}

async function prepend(site: Site, chain: IgnoreChain, file: string, base: string): Promise<IgnoreChain> {
  const list = (await readIgnoreFile(site, file)).value;
  return list && !list.isPastLimits ? [{ base, list }, ...chain] : chain;
}

export async function enterFolder(site: Site, chain: IgnoreChain, folder: string): Promise<IgnoreChain> {
  const { disk } = site;
  const file = disk.paths.child((await disk.locate(folder)).realPath, '.gitignore');
  // Git does not follow a .gitignore that is a link.
  const isLink = (await disk.locate(file)).realPath !== file;
  return isLink ? chain : prepend(site, chain, file, folder);
}

/** The user's and the repository's own, the most binding last. */
async function excludeFiles(site: Site): Promise<string[]> {
  const { git, disk } = site;
  if (!git) return [];
  return [(await ignoreSettingsOf(site, git)).excludesFile, disk.paths.resolve(git.commonDir, 'info/exclude')];
}

/** Looks at `path` alone, not at the folders above it. */
export function ignoresEntry({ disk }: Site, chain: IgnoreChain, path: string, isFolder: boolean): boolean {
  for (const { base, list } of chain) {
    const verdict = list.decideEntry(disk.paths.relative(base, path) + (isFolder ? '/' : ''));
    if (verdict) return isMatch(verdict);
  }
  return false;
}

/** The chains found so far, by folder. For many questions at one site, while nothing changes. */
export type KnownChains = Map<string, Promise<IgnoreChain>>;

async function excludeChain(site: Site): Promise<IgnoreChain> {
  let chain: IgnoreChain = [];
  for (const file of await excludeFiles(site)) chain = await prepend(site, chain, file, topFolderOf(site));
  return chain;
}

/** The chain in force for the entries of the folder that holds `path`, and whether git ignores `path`. */
export async function ignoreStatus(
  site: Site,
  path: string,
  isFolder = false,
  known: KnownChains = new Map(),
): Promise<{ chain: IgnoreChain; ignored: boolean }> {
  const { paths } = site.disk;
  let chain = await getOrMake(known, '', () => excludeChain(site));
  let ignored = false;
  for (const step of paths.below(topFolderOf(site), path)) {
    const folder = paths.parent(step);
    chain = await getOrMake(known, folder, () => enterFolder(site, chain, folder));
    ignored ||= ignoresEntry(site, chain, step, isFolder || step !== path);
  }
  return { chain, ignored };
}

interface ScannedFolder {
  readonly path: string;
  readonly files: readonly string[];
  readonly unscanned: readonly string[];
}

/** The ignore files that bear on `folders` and are past our limits. What they would ignore counts as not ignored. */
export async function refusedIgnoreFiles(site: Site, folders: readonly ScannedFolder[]): Promise<string[]> {
  const { disk } = site;
  const top = topFolderOf(site);
  const holders = folders.filter(({ files, unscanned }) => [files, unscanned].some((it) => it.includes('.gitignore')));
  const owners = new Set([top, ...disk.paths.below(top, site.folder), ...holders.map(({ path }) => path)]);
  const inFolders = [...owners].map((folder) => disk.paths.child(folder, '.gitignore'));
  return filterAsync([...(await excludeFiles(site)), ...inFolders], async (file) => {
    const { value, fault } = await readIgnoreFile(site, file);
    return fault === 'too-large' || value?.isPastLimits;
  });
}
