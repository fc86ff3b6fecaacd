// Paths of one person's machine in a file that everyone gets. Git's index decides, never this machine's disk.
import { groupBy } from '../../base/collections';
import { lineAround } from '../../base/text';
import { mayBeShell } from '../../formats/code-snippets';
import { findMachinePaths, findWorkPaths, type MachinePath } from '../../formats/machine-paths';
import { forbids, givesExample, sentenceAround, tellsOfRemoval } from '../../formats/removal-words';
import { isShared } from '../../workspace/git/sharing';
import { trackedFiles } from '../../workspace/git/tracked';
import { type Site, topFolderOf } from '../../workspace/site';
import { type DeadReference, isProjectName, MADE_UP_NAME } from './dead-reference';
import type { ReferringFile } from './referring-files';

const OF_ANOTHER_MACHINE = /\b(ssh|scp|rsync|clone|docker|kubectl|container|server|remote|vps|deploy\w*|production)\b/i;

const KNOWS_ITS_MACHINE = /\bon\s+(this|my|the \w+'s)\s+(machine|laptop|computer)\b/i;

function isMeant({ text: { source }, references }: ReferringFile, { span }: MachinePath): boolean {
  const snippet = references.snippetAround(span);
  if (snippet && !mayBeShell(snippet)) return false;
  const lead = Math.min(snippet?.start ?? span.start, lineAround(source, span.start).start);
  if (OF_ANOTHER_MACHINE.test(source.slice(lead, span.start))) return false;
  return (
    !givesExample(source, span) &&
    !forbids(source, span) &&
    !KNOWS_ITS_MACHINE.test(sentenceAround(source, span)) &&
    !tellsOfRemoval(source, span)
  );
}

/** The longest end of the path that the project has. */
async function findInProject(site: Site, path: MachinePath): Promise<string | undefined> {
  const { parts } = path;
  // What lies in `~/.config` is the machine's own, whatever it is called.
  if (parts[0]?.startsWith('.')) return undefined;
  const { paths } = site.disk;
  const tracked = await trackedFiles(site);
  const has = (name: string): boolean => tracked.has(paths.resolve(topFolderOf(site), `./${name}`));
  const endings = parts.slice(1).map((_, index) => parts.slice(index + 1).join('/'));
  // The project's own name stands for its top, even if a folder in it has that name too.
  const isOwn = (name: string): boolean => has(name) && !isProjectName(site, name);
  // Many a project has a `docs` or a `CLAUDE.md`.
  return endings.find((it) => isOwn(it) && (it.includes('/') || namesProject(site, path)));
}

const describe = (file: ReferringFile, places: readonly MachinePath[], { path }: MachinePath): DeadReference => ({
  file,
  spans: places.map(({ span }) => span),
  // A project of one person often means them.
  isDoubtful: true,
  message: `${path} is a path of one person's machine.`,
});

const namesProject = (site: Site, { parts }: MachinePath): boolean =>
  !parts[0]?.startsWith('.') && parts.some((part) => isProjectName(site, part));

async function judgeInHome(site: Site, path: MachinePath, dead: DeadReference): Promise<DeadReference[]> {
  const inProject = await findInProject(site, path);
  // No fix: the path may be of another project that has a file of the same name.
  if (inProject) return [{ ...dead, message: `${dead.message} The project has ${inProject}.` }];
  return path.isOfDesktop || (namesProject(site, path) && !path.isOfServer) ? [dead] : [];
}

/** Without a person's name in it, it has to stand for this project. Anyone may keep a checkout below `~`. */
async function judgeInWorkFolder(site: Site, path: MachinePath, dead: DeadReference): Promise<DeadReference[]> {
  const isOnDrive = path.home !== '~';
  const isNamed = namesProject(site, path);
  if (isOnDrive && isNamed) return [dead];
  if (!(isOnDrive || isNamed) || MADE_UP_NAME.test(path.path)) return [];
  const isEntered = dead.file.text.source.endsWith('cd ', path.span.start);
  return isEntered || (await findInProject(site, path)) ? [dead] : [];
}

const KINDS = [
  { find: findMachinePaths, judge: judgeInHome },
  { find: findWorkPaths, judge: judgeInWorkFolder },
];

export async function findMachineReferences(site: Site, file: ReferringFile): Promise<DeadReference[]> {
  if (!file.bases.length || file.isNote || file.path.endsWith('.local.md')) return [];
  const dead: DeadReference[] = [];
  for (const { find, judge } of KINDS) {
    const meant = find(file.text.source).filter((it) => isMeant(file, it));
    for (const places of groupBy(meant, ({ path }) => path).values()) {
      if (places[0]) dead.push(...(await judge(site, places[0], describe(file, places, places[0]))));
    }
  }
  return dead.length && (await isShared(site, file.path)) ? dead : [];
}
