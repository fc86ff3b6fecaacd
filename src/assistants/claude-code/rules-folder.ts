import { LIMITS } from '../../base/limits';
import { byCodeUnit } from '../../base/text';
import type { Disk, Location } from '../../workspace/disk';
import type { FolderEntry } from '../../workspace/file-system';
import type { Cause, Skipped, Source } from './entries';

/** A file to load as a rule, or something in a rules folder that Claude Code passes over. */
export type RuleCandidate = Skipped | { readonly source: Source; readonly cause?: undefined };

export interface RulesOwner extends Pick<Source, 'scope' | 'folder'> {
  /** Only a symbolic link below this folder makes a rule count as linked. */
  readonly top: string;
  /** What keeps a link to this real path from being followed, if anything does. */
  linkBarrier(realPath: string): Cause | undefined;
}

const MEANT_AS_RULE = /\.(md|mdc|mdx|markdown)$/i;

/** Windows lists names as if they were in capitals. Elsewhere the order is the disk's own, and name order stands in. */
function inDiskOrder({ paths }: Disk, listing: readonly FolderEntry[]): readonly FolderEntry[] {
  if (paths.platform !== 'win32') return listing;
  return listing.toSorted((a, b) => byCodeUnit(a.name.toUpperCase(), b.name.toUpperCase()));
}

class RuleSearch {
  readonly candidates: RuleCandidate[] = [];
  hasMetLink = false;
  private readonly entered = new Set<string>();
  private entries = 0;

  constructor(
    private readonly disk: Disk,
    private readonly owner: RulesOwner,
    private readonly realTop: string,
  ) {}

  get isPastLimits(): boolean {
    return this.entries > LIMITS.folderEntries || this.entered.size > LIMITS.folders;
  }

  async take(path: string, isLink: boolean): Promise<void> {
    const { kind, realPath } = await this.disk.locate(path);
    if (kind === 'missing') return;
    if (kind !== 'folder' && !path.endsWith('.md')) return this.takeOtherName(path, kind, isLink);
    if (kind !== 'file' && kind !== 'folder') return this.skip(path, { kind });
    const isLinked = this.isLinked(path, realPath);
    this.hasMetLink ||= isLinked;
    const barrier = isLinked ? this.owner.linkBarrier(realPath) : undefined;
    if (barrier) return this.skip(path, barrier);
    if (kind === 'folder') return this.enter(path, realPath);
    const source = this.sourceAt(realPath);
    this.candidates.push({ source: realPath === path ? source : { ...source, linkPath: path } });
  }

  skip(path: string, cause: Cause): void {
    this.candidates.push({ source: this.sourceAt(path), cause });
  }

  private takeOtherName(path: string, kind: Location['kind'], isLink: boolean): void {
    // Another ending would not mend a broken link.
    if (kind !== 'file' && (isLink || kind === 'unreadable')) this.skip(path, { kind });
    else if (MEANT_AS_RULE.test(path))
      this.skip(path, { kind: 'wrong-name', rightPath: path.replace(MEANT_AS_RULE, '.md') });
  }

  private async enter(path: string, realPath: string): Promise<void> {
    if (this.entered.has(realPath)) return;
    this.entered.add(realPath);
    const listing = await this.disk.list(path);
    if (!listing) return this.skip(path, { kind: 'unreadable' });
    for (const { name, kind } of inDiskOrder(this.disk, listing)) {
      this.entries += 1;
      if (this.isPastLimits) return;
      if (kind !== 'file' || MEANT_AS_RULE.test(name))
        await this.take(this.disk.paths.child(path, name), kind === 'link');
    }
  }

  private isLinked(path: string, realPath: string): boolean {
    const { paths } = this.disk;
    return (
      realPath !== path && !paths.same(realPath, paths.resolve(this.realTop, paths.relative(this.owner.top, path)))
    );
  }

  private sourceAt(path: string): Source {
    return { path, scope: this.owner.scope, kind: 'rule', folder: this.owner.folder, viaRules: true };
  }
}

/** Every `.md` file at any depth of `rulesFolder`, in name order. A rule goes by its real path. */
export type RuleFinder = (rulesFolder: string, owner: RulesOwner) => Promise<readonly RuleCandidate[]>;

/** For one launch. Walks differ only in which symbolic links they follow, so a folder without links is cached. */
export function ruleFinder(disk: Disk): RuleFinder {
  const withoutLinks = new Map<string, readonly RuleCandidate[]>();
  return async (rulesFolder, owner) => {
    const key = `${owner.scope} ${owner.folder}\0${rulesFolder}`;
    const known = withoutLinks.get(key);
    if (known) return known;
    const search = new RuleSearch(disk, owner, (await disk.locate(owner.top)).realPath);
    await search.take(rulesFolder, false);
    if (search.isPastLimits) search.skip(rulesFolder, { kind: 'undetermined', limit: 'folder' });
    if (!search.hasMetLink) withoutLinks.set(key, search.candidates);
    return search.candidates;
  };
}
