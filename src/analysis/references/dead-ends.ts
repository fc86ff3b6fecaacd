// The paths in a text that are not there, before the history is asked about them.
import { findAsync, groupBy } from '../../base/collections';
import type { Reference } from '../../formats/references';
import { ignoreStatus } from '../../workspace/git/ignore';
import type { Tracked } from '../../workspace/git/tracked';
import { type Site, topFolderOf } from '../../workspace/site';
import { mayComeLater } from '../findings/expected-places';
import { isRunInPlace } from './command-arguments';
import { MAX_GUESSES, submoduleNames } from './dead-reference';
import { findFormerWords } from './former-words';
import { withListedFolders } from './listed-names';
import type { Company } from './neighbours';
import { type Reading, readingsOf, type ReferringFile } from './referring-files';
import { endsTrackedPath } from './shortened-paths';

/** A path in one file that leads nowhere, however it is read. */
export interface DeadEnd extends Pick<Reference, 'kind' | 'path'> {
  readonly file: ReferringFile;
  /** In a tree or a list, with the folders named above it. */
  readonly wholePath: string;
  /** Each place where it stands. Whole code spans come first, since a baseline knows the finding by those. */
  readonly references: readonly Reference[];
  readonly readings: readonly Reading[];
  /** It may be short for a path that exists. */
  readonly mayBeShort: boolean;
  /** Most paths that its text names exist, so the text is about this project. */
  readonly isAmongLivePaths: boolean;
  readonly company: Company;
  readonly isOneOfTooMany: boolean;
  /** Nothing in the text marks it as a path, so it counts only if git once had it. */
  readonly needsHistory?: boolean;
}

async function leadsSomewhere({ disk }: Site, tracked: Tracked, readings: readonly Reading[]): Promise<boolean> {
  for (const { target } of readings) if (tracked.isKeptElsewhere(target) || (await disk.exists(target))) return true;
  return false;
}

/** A tree may start with a name that stands for any folder, such as `my-package/`. */
function isShortForTracked(tracked: Tracked, { path, under = '' }: Reference): boolean {
  const top = under.slice(0, under.indexOf('/') + 1);
  const folders = top && !endsTrackedPath(tracked, top) ? under.slice(top.length) : under;
  if (submoduleNames(tracked).has(`${folders}${path}`.replace(/\/.*/, ''))) return true;
  // Some trees repeat the whole path on each line.
  return (
    endsTrackedPath(tracked, `${folders}${path}`) || (!!top && path.startsWith(top) && endsTrackedPath(tracked, path))
  );
}

/** A path with a folder, a page to open, or a file in a tree. It misleads once the file has moved further down. */
const saysWhereItLies = ({ kind, path }: Reference): boolean =>
  kind === 'tree' ? /\w\.\w+$/.test(path) : kind === 'code' && /[^.]\/.|\.md$/.test(path);

/** A file or a folder in a folder. */
const isNested = ({ path, under = '' }: Reference): boolean => /[^/.]\/[^/]+(\.\w+|\/)$/.test(`${under}${path}`);

const keyOf = ({ kind, path, under = '' }: Reference): string => [kind === 'link', under, path].join('\0');

const countNested = (references: readonly Reference[]): number => new Set(references.filter(isNested).map(keyOf)).size;

interface Sorted {
  readonly deadEnds: Omit<DeadEnd, 'isAmongLivePaths' | 'company' | 'isOneOfTooMany'>[];
  readonly live: Reference[];
}

async function sortOut(site: Site, tracked: Tracked, file: ReferringFile, named: Reference[]): Promise<Sorted> {
  const { deadEnds, live }: Sorted = { deadEnds: [], live: [] };
  const candidates = named.filter(({ kind }) => kind === 'link' || tracked.entries.length > 0);
  for (const group of groupBy(candidates, keyOf).values()) {
    const references = group.toSorted((a, b) => Number(b.kind === 'code') - Number(a.kind === 'code'));
    const [first] = references;
    if (!first) continue;
    const { kind, path, under = '' } = first;
    const wholePath = `${under}${path}`;
    const endsLivePath = kind !== 'link' && isShortForTracked(tracked, first);
    if (endsLivePath) live.push(...references);
    // Nobody leaves out the folders above one such as `.claude/plans/`.
    const mayBeShort = endsLivePath && !/^\.\w+\/.+\/$/.test(path);
    if (mayBeShort && !saysWhereItLies(first) && !isRunInPlace(file, references)) continue;
    const readings = readingsOf(site.disk.paths, file, first);
    if (!readings.length || (await leadsSomewhere(site, tracked, readings))) continue;
    deadEnds.push({ kind, path, wholePath, file, references, readings, mayBeShort });
  }
  return { deadEnds, live };
}

export async function findDeadEnds(site: Site, tracked: Tracked, file: ReferringFile): Promise<DeadEnd[]> {
  // The imports of a memory file have a finding of their own.
  const imports = file.place ? file.references.findImports() : [];
  const named = [...file.references.possible, ...file.references.findLoose()];
  const marked = [...withListedFolders(tracked, file, named), ...imports];
  const { deadEnds, live } = await sortOut(site, tracked, file, marked);
  const dead = deadEnds.flatMap(({ mayBeShort, references }) => (mayBeShort ? [] : references));
  const isAmongLivePaths = countNested(live) >= Math.max(countNested(dead), 2);
  const shared = { isAmongLivePaths, company: { live, dead }, isOneOfTooMany: deadEnds.length > MAX_GUESSES };
  return deadEnds.map((deadEnd) => ({ ...deadEnd, ...shared }));
}

const ALONE = { isAmongLivePaths: false, company: { live: [], dead: [] }, isOneOfTooMany: false };

/** Those among the plain words of a text, beyond the `known` ones. */
export async function findUnmarkedDeadEnds(
  site: Site,
  tracked: Tracked,
  file: ReferringFile,
  known: readonly DeadEnd[],
): Promise<DeadEnd[]> {
  const marked = known.flatMap(({ references }) => references);
  const { deadEnds } = await sortOut(site, tracked, file, await findFormerWords(site, file, marked));
  return deadEnds.map((deadEnd) => ({ ...deadEnd, ...ALONE, needsHistory: true }));
}

/** Also a folder all of whose files are ignored, as by `out/*`. */
export async function isIgnored(site: Site, target: string): Promise<boolean> {
  const { paths } = site.disk;
  if ((await ignoreStatus(site, target, !paths.extension(target))).ignored) return true;
  return (await ignoreStatus(site, paths.child(target, 'any file'))).ignored;
}

/**
 * The ignored folder that the text was added to by force. Its pattern excuses no path that leads elsewhere,
 * and nothing in a skill, which came whole.
 */
async function findForcedFolder(site: Site, file: ReferringFile, target: string): Promise<string | undefined> {
  const { paths } = site.disk;
  const home = file.skillFolder ?? paths.parent(file.path);
  if (!(await isIgnored(site, home))) return undefined;
  if (file.skillFolder) return paths.parent(home);
  return paths.contains(home, target) ? undefined : home;
}

async function isLinkToUnfetched(site: Site, path: string): Promise<boolean> {
  const { kind, realPath } = await site.disk.locate(path);
  return kind === 'dangling-link' && mayComeLater(site, realPath);
}

/** What git ignores or is named `.local` is made or fetched on each machine, and what lies outside the project may be on another. */
export async function mayBeAbsent(site: Site, { file, readings }: DeadEnd, target: string): Promise<boolean> {
  const { paths } = site.disk;
  const top = topFolderOf(site);
  if (!paths.contains(top, target)) return paths.contains(top, file.path);
  if (/(^|\/)node_modules(\/|$)|\.local\.\w+$/.test(paths.relative(top, target))) return true;
  if (await findAsync(paths.below(top, paths.parent(target)), (step) => isLinkToUnfetched(site, step))) return true;
  const forced = await findForcedFolder(site, file, target);
  for (const it of new Set([target, ...readings.map((reading) => reading.target)])) {
    if (!paths.contains(top, it) || (forced && paths.contains(forced, it))) continue;
    if (await isIgnored(site, it)) return true;
  }
  return false;
}
