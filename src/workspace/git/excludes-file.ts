import { getOrMake } from '../../base/collections';
import type { Site } from '../site';
import { TEXT } from '../text-reader';
import { Answers, stampOf } from './answers';
import { asFailure, type Git, GitFailure, type GitSettings } from './port';
import type { GitRoots } from './roots';

const EXCLUDES_FILE_LINE = /^[ \t]*excludesfile[ \t]*=[ \t]*"?([^"\r\n]+)/im;

const userGitFolder = ({ disk, home, environment }: Site): string =>
  disk.paths.resolve(home, environment.variables.XDG_CONFIG_HOME || '.config', 'git');

/** The most binding first. */
function usualConfigurationFiles(site: Site, { gitDir, commonDir }: GitRoots): string[] {
  const { paths } = site.disk;
  return [
    paths.child(gitDir, 'config.worktree'),
    paths.child(commonDir, 'config'),
    paths.child(site.home, '.gitconfig'),
    paths.child(userGitFolder(site), 'config'),
  ];
}

/** Where git may not run. It follows no `include`. */
async function readWithoutGit(site: Site, git: GitRoots): Promise<string | undefined> {
  for (const file of usualConfigurationFiles(site, git)) {
    const text = (await site.disk.read(file, TEXT)).value?.source ?? '';
    const named = EXCLUDES_FILE_LINE.exec(text)?.[1];
    if (named) return named.trim().replace(/^~(?=\/)/, () => site.home);
  }
  return undefined;
}

interface Known {
  readonly settings: GitSettings;
  /** Of the files that git read, such as included ones. */
  readonly stamp: string;
}

const answers = new Answers<{ known?: Promise<Known> }>();

async function askGit(site: Site, git: GitRoots, port: Git): Promise<string | undefined> {
  const { disk } = site;
  const { checkout } = git;
  const stampOfFiles = ({ files }: GitSettings): Promise<string> =>
    stampOf(
      disk,
      files.map((file) => disk.paths.resolve(checkout, file)),
    );
  const ask = async (): Promise<Known> => {
    const settings = await port.settings(checkout);
    return { settings, stamp: await stampOfFiles(settings) };
  };
  const slot = answers.get(port, checkout, await stampOf(disk, usualConfigurationFiles(site, git)), () => ({}));
  const { settings, stamp } = await (slot.known ??= ask());
  if (stamp !== (await stampOfFiles(settings))) slot.known = ask();
  return (await slot.known).settings.excludesFile;
}

async function findExcludesFile(site: Site, git: GitRoots): Promise<string> {
  const answer = git.port && (await askGit(site, git, git.port).catch(asFailure));
  const named = !git.port || answer instanceof GitFailure ? await readWithoutGit(site, git) : answer;
  return site.disk.paths.resolve(git.checkout, named ?? site.disk.paths.child(userGitFolder(site), 'ignore'));
}

const excludesFiles = new WeakMap<GitRoots, Promise<string>>();

/** The file that `core.excludesFile` names, or git's default. */
export const excludesFileOf = (site: Site, git: GitRoots): Promise<string> =>
  getOrMake(excludesFiles, git, () => findExcludesFile(site, git));
