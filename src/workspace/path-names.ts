import type { Paths } from '../base/paths';
import type { Site } from './site';

/** Paths as a person in the launch folder would write them. */
export class PathNames {
  readonly paths: Paths;
  private readonly home: string;
  protected readonly launchFolder: string;

  constructor({ disk, home, folder }: Pick<Site, 'disk' | 'home' | 'folder'>) {
    this.paths = disk.paths;
    this.home = home;
    this.launchFolder = folder;
  }

  absolute(path: string): string {
    const { paths, home } = this;
    return paths.contains(home, path) ? `~/${paths.relative(home, path)}`.replace(/\/$/, '') : path;
  }

  /** Relative where that is inside the launch folder, or a short way up in the same project. */
  path(path: string): string {
    const { paths, launchFolder, home } = this;
    if (!paths.isAbsolute(path)) return path;
    const relative = paths.relative(launchFolder, path) || '.';
    if (paths.contains(launchFolder, path)) return relative;
    const absolute = this.absolute(path);
    const isInProjectAbove = paths.contains(home, path) && /^~\/[^./][^/]*\//.test(absolute);
    return isInProjectAbove && relative.length < absolute.length ? relative : absolute;
  }
}
