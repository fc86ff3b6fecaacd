// The files that a scan of the disk does not show: ignored, linked, outside a sparse checkout, or gone.
import { ReadCache } from '../../../base/cache';
import { getOrMake } from '../../../base/collections';
import type { Paths } from '../../../base/paths';
import { byCodeUnit } from '../../../base/text';
import type { Disk } from '../../../workspace/disk';
import { formerFiles } from '../../../workspace/git/history';
import { ignoreStatus } from '../../../workspace/git/ignore';
import { trackedFiles } from '../../../workspace/git/tracked';
import { parentOf } from '../../../workspace/project-folders';
import type { Project, ProjectFolder } from '../../../workspace/scan';
import type { Site } from '../../../workspace/site';
import { exampleOf, firstMatch, type PatternCase } from './scoped-files';

/** Paths below `root` in the form of a scan, so that patterns are matched against them in the same way. */
function asProject(paths: Paths, root: string, files: readonly string[]): Project {
  const names = new Map<string, string[]>([['', []]]);
  const namesIn = (folder: string): string[] => {
    if (!names.has(folder)) namesIn(parentOf(folder));
    return getOrMake(names, folder, () => []);
  };
  const inside = files.filter((file) => file !== root && paths.contains(root, file));
  for (const relative of inside.map((file) => paths.relative(root, file))) {
    const nameStart = relative.lastIndexOf('/') + 1;
    namesIn(relative.slice(0, nameStart)).push(relative.slice(nameStart));
  }
  const folders = [...names]
    .sort(([a], [b]) => byCodeUnit(a, b))
    .map(([relative, own]): ProjectFolder => {
      return { path: paths.resolve(root, relative), relative, files: own, unscanned: [], instructionFolder: root };
    });
  return { root, folders, fileCount: inside.length, complete: true, unreadableFolders: [] };
}

interface Unseen {
  /** Entries that are there, or would be in a full checkout. */
  readonly entries: Project;
  /** The names, in small letters, of those that may be folders. */
  readonly folderNames: ReadonlySet<string>;
}

async function findUnseen(site: Site, project: Project): Promise<Unseen> {
  const { paths } = site.disk;
  const tracked = await trackedFiles(site);
  const submodules = tracked.entries.filter(({ kind }) => kind === 'submodule').map((it) => tracked.pathOf(it));
  const unscanned = project.folders.flatMap(({ path, unscanned: names }) => names.map((name) => ({ path, name })));
  const folders = [
    ...unscanned.filter(({ name }) => name.endsWith('/')).map(({ name }) => name.slice(0, -1)),
    ...submodules.map((path) => paths.name(path)),
  ];
  const entries = [...unscanned.map(({ path, name }) => paths.resolve(path, name)), ...tracked.skippedFiles()];
  const folderNames = new Set(folders.map((name) => name.toLowerCase()));
  return { entries: asProject(paths, project.root, entries), folderNames };
}

/** A file that was moved or deleted without telling git is still in its index. */
async function findFormer(site: Site, { root }: Project): Promise<Project> {
  const tracked = await trackedFiles(site);
  const indexed = tracked.entries.map((entry) => tracked.pathOf(entry));
  return asProject(site.disk.paths, root, [...(await formerFiles(site)), ...indexed]);
}

/** Keeps what `find` gives for a scan, until git's answers change. */
function perScan<Value>(find: (site: Site, project: Project) => Promise<Value>): typeof find {
  const cache = new ReadCache<Disk, Value>();
  return (site, project) => cache.get(site.disk, { owner: project }, (disk) => find({ ...site, disk }, project));
}

const loadUnseen = perScan(findUnseen);
const loadFormer = perScan(findFormer);

/** Whether `line` may match a file that the scan did not see, or one that git ignores and a build would make. */
export async function mayMatchUnseen({ launch, search, base }: PatternCase, line: string): Promise<boolean> {
  const { entries, folderNames } = await loadUnseen(launch, search.project);
  const steps = line.toLowerCase().split('/');
  if (steps.some((step) => folderNames.has(step))) return true;
  if (await firstMatch({ ...search, project: entries }, base, [line])) return true;
  for (const example of new Set([exampleOf(line), exampleOf(line, '')])) {
    const path = search.paths.resolve(base, example);
    if (search.paths.contains(base, path) && (await ignoreStatus(launch, path, true)).ignored) return true;
  }
  return false;
}

/** A file that `line` matched, and that is gone. */
export async function formerMatch({ launch, search, base }: PatternCase, line: string): Promise<string | undefined> {
  return firstMatch({ ...search, project: await loadFormer(launch, search.project) }, base, [line]);
}
