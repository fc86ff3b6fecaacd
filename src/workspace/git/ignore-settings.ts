import { ReadCache } from '../../base/cache';
import { isOn } from '../../base/environment';
import type { Disk } from '../disk';
import type { Site } from '../site';
import { TEXT } from '../text-reader';
import { asFailure, type Git, GitFailure, type GitSettings } from './port';
import { dependOn, type GitRoots } from './roots';

/** With git's defaults filled in, and an absolute path. */
export type IgnoreSettings = Required<Omit<GitSettings, 'files'>>;

const IGNORE_CASE_LINE = /^[ \t]*ignorecase[ \t]*=[ \t]*"?(\w+)/im;
const FILE_MODE_LINE = /^[ \t]*filemode[ \t]*=[ \t]*"?(\w+)/im;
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
async function readWithoutGit(site: Site, git: GitRoots): Promise<GitSettings> {
  const files = usualConfigurationFiles(site, git);
  const texts = await Promise.all(files.map(async (file) => (await site.disk.read(file, TEXT)).value?.source ?? ''));
  const valueOf = (line: RegExp): string | undefined => line.exec(texts.join('\n'))?.[1]?.trim();
  return {
    excludesFile: valueOf(EXCLUDES_FILE_LINE)?.replace(/^~(?=\/)/, () => site.home),
    ignoreCase: isOn(valueOf(IGNORE_CASE_LINE)),
    fileMode: isOn(valueOf(FILE_MODE_LINE) ?? 'true'),
    files,
  };
}

async function askGit(site: Site, git: GitRoots, port: Git): Promise<GitSettings> {
  const { disk } = site;
  await dependOn(disk, usualConfigurationFiles(site, git));
  const settings = await port.settings(git.checkout);
  const included = settings.files.map((file) => disk.paths.resolve(git.checkout, file));
  await dependOn(disk, included);
  return settings;
}

async function findSettings(site: Site, git: GitRoots): Promise<IgnoreSettings> {
  const { paths } = site.disk;
  const answer = git.port && (await askGit(site, git, git.port).catch(asFailure));
  const settings = !answer || answer instanceof GitFailure ? await readWithoutGit(site, git) : answer;
  const { excludesFile = paths.child(userGitFolder(site), 'ignore'), ignoreCase = false, fileMode = true } = settings;
  return { excludesFile: paths.resolve(git.checkout, excludesFile), ignoreCase, fileMode };
}

const answers = new ReadCache<Disk, IgnoreSettings>();

export function ignoreSettingsOf(site: Site, git: GitRoots): Promise<IgnoreSettings> {
  const slot = { owner: git.port ?? site.environment, key: `${git.checkout}\0${userGitFolder(site)}` };
  return answers.get(site.disk, slot, (disk) => findSettings({ ...site, disk }, git));
}
