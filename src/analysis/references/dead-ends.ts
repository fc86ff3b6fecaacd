// The paths in a text that are not there, before the history is asked about them.
import { groupBy } from '../../base/collections';
import type { Reference } from '../../formats/references';
import { ignoreStatus } from '../../workspace/git/ignore';
import type { Tracked } from '../../workspace/git/tracked';
import { type Site, topFolderOf } from '../../workspace/site';
import { MAX_GUESSES } from './dead-reference';
import { type Reading, readingsOf, type ReferringFile } from './referring-files';
import { endsTrackedPath } from './shortened-paths';

export const FILE_IN_FOLDER = /[^/.]\/[^/]+\.\w+$/;

/** A path in one file that leads nowhere, however it is read. */
export interface DeadEnd extends Pick<Reference, 'kind' | 'path'> {
  readonly file: ReferringFile;
  /** In a tree, with the folders drawn above it. */
  readonly wholePath: string;
  /** Each place where it stands. Whole code spans come first, since a baseline knows the finding by those. */
  readonly references: readonly Reference[];
  readonly readings: readonly Reading[];
  /** It may be short for a path that exists. */
  readonly mayBeShort: boolean;
  /** Most files that its text names exist, so the text is about this project. */
  readonly isAmongLivePaths: boolean;
  /** A third of the tree that draws it exists, and it is not just a name for their top. */
  readonly isInLiveTree: boolean;
  /** Few of the many paths in its block exist. */
  readonly isInDeadBlock: boolean;
  readonly isOneOfTooMany: boolean;
}

async function leadsSomewhere({ disk }: Site, tracked: Tracked, readings: readonly Reading[]): Promise<boolean> {
  for (const { target } of readings) if (tracked.isKeptElsewhere(target) || (await disk.exists(target))) return true;
  return false;
}

/** A tree may start with a name that stands for any folder, such as `my-package/`. */
function isShortForTracked(tracked: Tracked, { path, under = '' }: Reference): boolean {
  const top = under.slice(0, under.indexOf('/') + 1);
  const folders = top && !endsTrackedPath(tracked, top) ? under.slice(top.length) : under;
  // Some trees repeat the whole path on each line.
  return (
    endsTrackedPath(tracked, `${folders}${path}`) || (!!top && path.startsWith(top) && endsTrackedPath(tracked, path))
  );
}

const isFile = ({ path, under = '' }: Reference): boolean => FILE_IN_FOLDER.test(`${under}${path}`);

const keyOf = ({ kind, path, under = '' }: Reference): string => [kind === 'link', under, path].join('\0');

export async function findDeadEnds(site: Site, tracked: Tracked, file: ReferringFile): Promise<DeadEnd[]> {
  const deadEnds: Omit<DeadEnd, 'isAmongLivePaths' | 'isInLiveTree' | 'isInDeadBlock' | 'isOneOfTooMany'>[] = [];
  const live: Reference[] = [];
  const named = [...file.references.possible, ...file.references.findLoose()];
  const candidates = named.filter(({ kind }) => kind === 'link' || tracked.entries.length > 0);
  for (const group of groupBy(candidates, keyOf).values()) {
    const references = group.toSorted((a, b) => Number(b.kind === 'code') - Number(a.kind === 'code'));
    const [first] = references;
    if (!first) continue;
    const { kind, path, under = '' } = first;
    const wholePath = `${under}${path}`;
    const endsLivePath = kind !== 'link' && isShortForTracked(tracked, first);
    if (endsLivePath) live.push(first);
    // Nobody leaves out the folders above one such as `.claude/plans/`.
    const mayBeShort = endsLivePath && !/^\.\w+\/.+\/$/.test(path);
    if (mayBeShort && (kind !== 'code' || !/[^.]\//.test(path))) continue;
    const readings = readingsOf(site.disk.paths, file, first);
    if (!readings.length || (await leadsSomewhere(site, tracked, readings))) continue;
    deadEnds.push({ kind, path, wholePath, file, references, readings, mayBeShort });
  }
  const dead = deadEnds.flatMap(({ mayBeShort, references }) => (mayBeShort ? [] : references.slice(0, 1)));
  const isAmongLivePaths = live.filter(isFile).length >= Math.max(dead.filter(isFile).length, 3);
  const [liveByBlock, deadByBlock] = [groupBy(live, ({ block }) => block), groupBy(dead, ({ block }) => block)];
  const aboveLive = new Set(live.map(({ under = '' }) => under.slice(0, under.indexOf('/') + 1)));
  return deadEnds.map((deadEnd) => {
    const block = deadEnd.references[0]?.block;
    const [alive = 0, gone = 0] = [liveByBlock.get(block)?.length, deadByBlock.get(block)?.length];
    const isInLiveTree = 2 * alive >= Math.max(gone, 4) && !aboveLive.has(deadEnd.wholePath);
    const isInDeadBlock = block !== undefined && gone > Math.max(2 * alive, 3);
    return { ...deadEnd, isAmongLivePaths, isInLiveTree, isInDeadBlock, isOneOfTooMany: dead.length > MAX_GUESSES };
  });
}

/** Also a folder all of whose files are ignored, as by `out/*`. */
export async function isIgnored(site: Site, target: string): Promise<boolean> {
  const { paths } = site.disk;
  if ((await ignoreStatus(site, target, !paths.extension(target))).ignored) return true;
  return (await ignoreStatus(site, paths.child(target, 'any file'))).ignored;
}

/** What git ignores or is named `.local` is made or fetched on each machine, and what lies outside the project may be on another. */
export async function mayBeAbsent(site: Site, { file, readings }: DeadEnd, target: string): Promise<boolean> {
  const { paths } = site.disk;
  const top = topFolderOf(site);
  if (!paths.contains(top, target)) return paths.contains(top, file.path);
  if (/(^|\/)node_modules(\/|$)|\.local\.\w+$/.test(paths.relative(top, target))) return true;
  const fromBases = readings.filter(({ base }) => file.bases.includes(base)).map((reading) => reading.target);
  for (const it of new Set([target, ...fromBases])) {
    if (paths.contains(top, it) && (await isIgnored(site, it))) return true;
  }
  return false;
}
