import { memoize } from '../../../base/cache';
import { groupBy } from '../../../base/collections';
import { count } from '../../../base/display';
import { type Reference, writeReference } from '../../../formats/references';
import { tellsOfRemoval } from '../../../formats/removal-words';
import { fatesOf, historyGap } from '../../../workspace/git/history';
import { ignoreStatus } from '../../../workspace/git/ignore';
import type { Removal } from '../../../workspace/git/port';
import { type Tracked, trackedFiles } from '../../../workspace/git/tracked';
import { type Site, topFolderOf } from '../../../workspace/site';
import { type Reading, readingsOf, type ReferringFile, referringFiles } from '../../references/referring-files';
import { endsTrackedPath } from '../../references/shortened-paths';
import { type Check, type CheckInput, type Fix, fix, type Marked, type Occurrence, where } from '../finding';
import { undetermined } from '../undetermined';

const FILE_IN_FOLDER = /[^/.]\/[^/]+\.\w+$/;

/** A path in one file that leads nowhere, however it is read. */
interface DeadEnd extends Pick<Reference, 'kind' | 'path'> {
  readonly file: ReferringFile;
  /** Each place where it stands. */
  readonly references: readonly Reference[];
  readonly readings: readonly Reading[];
  /** It may be short for a path that exists. */
  readonly mayBeShort: boolean;
}

async function leadsSomewhere({ disk }: Site, tracked: Tracked, readings: readonly Reading[]): Promise<boolean> {
  for (const { target } of readings) if (tracked.isKeptElsewhere(target) || (await disk.exists(target))) return true;
  return false;
}

async function deadEndsIn(site: Site, tracked: Tracked, file: ReferringFile): Promise<DeadEnd[]> {
  const deadEnds: DeadEnd[] = [];
  const candidates = file.references.possible.filter(
    ({ kind }) => kind === 'link' || (kind === 'code' && tracked.entries.length > 0),
  );
  for (const references of groupBy(candidates, ({ kind, path }) => `${kind} ${path}`).values()) {
    const [first] = references;
    if (!first) continue;
    const { kind, path } = first;
    const mayBeShort = (): boolean => kind === 'code' && endsTrackedPath(tracked, path);
    if (!FILE_IN_FOLDER.test(path) && mayBeShort()) continue;
    const readings = readingsOf(site.disk.paths, file, first);
    if (await leadsSomewhere(site, tracked, readings)) continue;
    deadEnds.push({ kind, path, file, references, readings, mayBeShort: mayBeShort() });
  }
  return deadEnds;
}

/** What git ignores is made or fetched on each machine, and what lies outside the project may be on another. */
async function mayBeAbsent(site: Site, { file, path }: DeadEnd, target: string): Promise<boolean> {
  const { paths } = site.disk;
  const top = topFolderOf(site);
  if (!paths.contains(top, target)) return paths.contains(top, file.path);
  return (await ignoreStatus(site, target, path.endsWith('/') || !paths.extension(target))).ignored;
}

function isStale({ kind, path, mayBeShort }: DeadEnd, fate: Removal | undefined): boolean {
  // A link that starts with a slash is often a page of a site.
  if (!fate) return kind === 'link' && !path.startsWith('/');
  return kind === 'link' || !!fate.renamedTo || !(fate.ranEmpty || mayBeShort);
}

function mistakenPlaces({ kind, references, file }: DeadEnd): Reference[] {
  return references
    .filter(({ span }) => kind === 'link' || !tellsOfRemoval(file.text.source, span))
    .filter((reference) => file.references.isReal(reference));
}

async function judge(site: Site, deadEnd: DeadEnd, fates: ReadonlyMap<string, Removal>): Promise<Occurrence[]> {
  const { file, path, readings } = deadEnd;
  const reading = readings.find(({ target }) => fates.has(target)) ?? readings[0];
  const fate = reading && fates.get(reading.target);
  if (!reading || !isStale(deadEnd, fate) || (await mayBeAbsent(site, deadEnd, reading.target))) return [];
  const places = mistakenPlaces(deadEnd);
  if (!places[0]) return [];

  const marked = where(file.path, file.text, places[0].span);
  const others = places.length > 1 ? ` This file names it ${count(places.length, 'time')}.` : '';
  if (!fate) return [{ ...marked, message: `There is no ${path}.${others}` }];
  if (!fate.renamedTo) return [{ ...marked, message: `${path} was removed.${others}` }];
  const newPath = site.disk.paths.relative(reading.base, fate.renamedTo);
  const edits = places.map((reference) => ({ ...reference.span, text: writeReference(reference, newPath) }));
  const fixes = (): Fix[] => fix('use-new-path', `Change to ${newPath}`, file.path, file.text.source, edits);
  return [{ ...marked, message: `${path} was renamed to ${newPath}.${others}`, fixes }];
}

const findDeadEnds = memoize(async (input: CheckInput): Promise<readonly DeadEnd[]> => {
  const tracked = await trackedFiles(input.launch);
  const deadEnds: DeadEnd[] = [];
  for (const file of await referringFiles(input)) {
    if (file.place) continue;
    await input.pacer.pause();
    deadEnds.push(...(await deadEndsIn(input.launch, tracked, file)));
  }
  return deadEnds;
});

const targetsOf = (deadEnds: readonly DeadEnd[]): string[] =>
  deadEnds.flatMap(({ readings }) => readings.map(({ target }) => target));

export const staleReference: Check = {
  code: 'stale-reference',
  grade: 'information',
  isAboutMissingFiles: true,
  summary: 'An instruction or a note names a file that is gone.',
  help: [
    'A relative Markdown link leads nowhere, or a code span holds a path that git once tracked and no longer does.',
    'A path is reported once for each file. After a rename, the fix writes the new path in every place.',
    'Nothing is said about a path that git ignores. Nor about a code span whose sentence, list or table tells of the removal, that may be short for a path that exists, or that names a folder whose files left a few at a time.',
    'Instruction files and notes are checked; skills are not.',
    'Without history only links are checked. In a shallow clone, `undetermined` names the code spans that are left in doubt.',
  ].join(' '),
  fixes: [{ id: 'use-new-path', safe: false, summary: 'Writes the path that the file was renamed to.' }],
  async find(input) {
    const deadEnds = await findDeadEnds(input);
    const fates = await fatesOf(input.launch, targetsOf(deadEnds));
    const occurrences: Occurrence[] = [];
    for (const deadEnd of deadEnds) occurrences.push(...(await judge(input.launch, deadEnd, fates)));
    return occurrences;
  },
};

/** Where a code span names a path that is not there, and only the history could tell whether it once was. */
async function placeInDoubt(
  site: Site,
  deadEnd: DeadEnd,
  fates: ReadonlyMap<string, Removal>,
): Promise<Reference | undefined> {
  const { kind, path, mayBeShort, readings } = deadEnd;
  const [reading] = readings;
  const isClearlyPath = FILE_IN_FOLDER.test(path) || path.endsWith('/');
  if (!reading || kind !== 'code' || !isClearlyPath || mayBeShort) return undefined;
  if (readings.some(({ target }) => fates.has(target))) return undefined;
  if (!site.disk.paths.contains(topFolderOf(site), reading.target)) return undefined;
  return (await mayBeAbsent(site, deadEnd, reading.target)) ? undefined : mistakenPlaces(deadEnd)[0];
}

/** One finding speaks for all. It is information, as a stale reference is. */
export const referencesInDoubt: Check = {
  ...undetermined,
  isAboutMissingFiles: true,
  async find(input) {
    const { launch } = input;
    const deadEnds = await findDeadEnds(input);
    const targets = targetsOf(deadEnds);
    const gap = targets.length > 0 && (await historyGap(launch, targets));
    if (!gap) return [];
    const fates = await fatesOf(launch, targets);
    const places: Marked[] = [];
    for (const deadEnd of deadEnds) {
      const place = await placeInDoubt(launch, deadEnd, fates);
      if (place) places.push(where(deadEnd.file.path, deadEnd.file.text, place.span));
    }
    const [first, ...others] = places;
    if (!first) return [];
    const more = others.length ? `, as for ${count(others.length, 'other path')}` : '';
    const message = `There is no ${first.about}. Whether it was moved or removed could not be checked${more}. ${gap}`;
    return [{ ...first, severity: 'information', message }];
  },
};
