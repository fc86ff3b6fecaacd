import { getOrMake } from '../base/collections';
import { LIMITS } from '../base/limits';
import type { Paths } from '../base/paths';
import type { Entries } from './entries';
import { type FileFault, isUnchanged, MISSING, type Probe } from './file-system';

/** Where a path leads once every link is followed. */
export interface Location extends Omit<Probe, 'kind'> {
  readonly kind: 'file' | Exclude<FileFault, 'too-large'>;
  readonly realPath: string;
}

const at = (kind: Location['kind'], realPath: string): Location => ({ ...MISSING, kind, realPath });

/** A folder's times say nothing of the folder itself. */
export const isSameLocation = (a: Location, b: Location): boolean =>
  a === b || (a.realPath === b.realPath && a.kind === b.kind && (a.kind === 'folder' || isUnchanged(a, b)));

/** Follows symbolic links, and keeps away from network paths. */
export class Locations {
  private readonly known = new Map<string, Promise<Location>>();
  private readonly allowedHosts = new Set<string | undefined>([undefined]);

  constructor(
    private readonly entries: Entries,
    private readonly paths: Paths,
  ) {}

  allowHostOf(path: string): void {
    this.allowedHosts.add(this.paths.networkHost(path));
  }

  locate(path: string): Promise<Location> {
    return getOrMake(this.known, path, () => this.follow(path, { hops: 0 }));
  }

  forget(): void {
    this.known.clear();
  }

  /** One name at a time, so that each link on the way is probed, and so watched. */
  private async follow(path: string, walk: { hops: number }): Promise<Location> {
    if (!this.allowedHosts.has(this.paths.networkHost(path))) return at('network', path);
    const parent = this.paths.parent(path);
    if (parent === path) return at('folder', path);
    // Inside a link the shared results cannot be awaited: in a loop they would wait for each other.
    const folder = await (walk.hops ? this.follow(parent, walk) : this.locate(parent));
    const realPath = this.paths.child(folder.realPath, this.paths.name(path));
    if (folder.kind !== 'folder')
      return at(folder.kind === 'network' || folder.kind === 'unreadable' ? folder.kind : 'missing', realPath);
    const probe = await this.entries.probe(realPath);
    if (probe.kind !== 'link') return { ...probe, kind: probe.kind, realPath };
    if (++walk.hops > LIMITS.linkHops) return at('link-loop', realPath);
    const target = await this.follow(this.paths.resolve(folder.realPath, probe.linkTarget ?? ''), walk);
    return target.kind === 'missing' ? { ...target, kind: 'dangling-link' } : target;
  }
}
