// The files that a scan of the disk does not show: ignored, linked, outside a sparse checkout, or gone.
import { getOrMake } from '../../../base/collections';
import type { Paths } from '../../../base/paths';
import { byCodeUnit } from '../../../base/text';
import { formerFiles } from '../../../workspace/git/history';
import { ignoreStatus } from '../../../workspace/git/ignore';
import { trackedFiles } from '../../../workspace/git/tracked';
import { parentOf } from '../../../workspace/project-folders';
import type { Project, ProjectFolder } from '../../../workspace/scan';
import type { Site } from '../../../workspace/site';
import type { ProjectSearch } from '../../matching-files';
import { exampleOf, firstMatch } from './scoped-files';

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
  readonly entries: ProjectSearch;
  /** The names, in small letters, of those that may be folders. */
  readonly folderNames: ReadonlySet<string>;
}

export class FilesOutOfSight {
  private unseen?: Promise<Unseen>;
  private former?: Promise<ProjectSearch>;

  constructor(
    private readonly site: Site,
    private readonly search: ProjectSearch,
  ) {}

  /** Whether `line` may match a file that the scan did not see, or one that git ignores and a build would make. */
  async mayMatch(base: string, line: string): Promise<boolean> {
    const { entries, folderNames } = await (this.unseen ??= this.findUnseen());
    const steps = line.toLowerCase().split('/');
    if (steps.some((step) => folderNames.has(step)) || (await firstMatch(entries, base, [line]))) return true;
    for (const example of new Set([exampleOf(line), exampleOf(line, '')])) {
      const path = this.search.paths.resolve(base, example);
      if (this.search.paths.contains(base, path) && (await ignoreStatus(this.site, path, true)).ignored) return true;
    }
    return false;
  }

  /** A file that `line` matched, and that is gone. */
  async formerMatch(base: string, line: string): Promise<string | undefined> {
    return firstMatch(await (this.former ??= this.findFormer()), base, [line]);
  }

  async hasHistory(): Promise<boolean> {
    return (await trackedFiles(this.site)).entries.length > 0;
  }

  private over(files: readonly string[]): ProjectSearch {
    const { paths, project } = this.search;
    return { ...this.search, project: asProject(paths, project.root, files) };
  }

  private async findUnseen(): Promise<Unseen> {
    const { paths, project } = this.search;
    const tracked = await trackedFiles(this.site);
    const submodules = tracked.entries.filter(({ kind }) => kind === 'submodule').map((it) => tracked.pathOf(it));
    const unscanned = project.folders.flatMap(({ path, unscanned: names }) => names.map((name) => ({ path, name })));
    const folders = [
      ...unscanned.filter(({ name }) => name.endsWith('/')).map(({ name }) => name.slice(0, -1)),
      ...submodules.map((path) => paths.name(path)),
    ];
    return {
      entries: this.over([...unscanned.map(({ path, name }) => paths.resolve(path, name)), ...tracked.skippedFiles()]),
      folderNames: new Set(folders.map((name) => name.toLowerCase())),
    };
  }

  /** A file that was moved or deleted without telling git is still in its index. */
  private async findFormer(): Promise<ProjectSearch> {
    const tracked = await trackedFiles(this.site);
    const indexed = tracked.entries.map((entry) => tracked.pathOf(entry));
    return this.over([...(await formerFiles(this.site)), ...indexed]);
  }
}
