import { getOrMake, groupBy } from '../../../base/collections';
import { tellsOfRemoval } from '../../../formats/removal-words';
import { type Reference, writeReference } from '../../../formats/references';
import { fatesOf } from '../../../workspace/git/history';
import { ignoreStatus } from '../../../workspace/git/ignore';
import type { Removal } from '../../../workspace/git/port';
import { type Tracked, trackedFiles } from '../../../workspace/git/tracked';
import type { Site } from '../../../workspace/site';
import { type Reading, readingsOf, type ReferringFile, referringFiles } from '../../references/referring-files';
import { type Check, fix, type Occurrence, type Subject, where } from '../finding';

/** A reference that leads nowhere, however it is read. */
interface DeadEnd {
  readonly file: ReferringFile;
  readonly reference: Reference;
  readonly readings: readonly Reading[];
}

const namesByLastPart = new WeakMap<Tracked, Map<string, Set<string>>>();

function indexByLastPart({ entries }: Tracked): Map<string, Set<string>> {
  const index = new Map<string, Set<string>>();
  for (const entry of entries) {
    for (let name = entry.name; name; name = name.slice(0, Math.max(0, name.lastIndexOf('/')))) {
      const names = getOrMake(index, name.slice(name.lastIndexOf('/') + 1), () => new Set());
      if (names.has(name)) break;
      names.add(name);
    }
  }
  return index;
}

/** People shorten paths: `utils/dates.ts` may well mean `src/utils/dates.ts`. */
function endsTrackedPath(tracked: Tracked, path: string): boolean {
  const ending = `/${path.replace(/^\.?\/|\/$/g, '')}`;
  const index = getOrMake(namesByLastPart, tracked, () => indexByLastPart(tracked));
  const names = index.get(ending.slice(ending.lastIndexOf('/') + 1)) ?? [];
  return [...names].some((name) => `/${name}`.endsWith(ending));
}

async function leadsNowhere(
  site: Site,
  tracked: Tracked,
  reference: Reference,
  readings: readonly Reading[],
): Promise<boolean> {
  if (reference.kind === 'code' && (!tracked.entries.length || endsTrackedPath(tracked, reference.path))) return false;
  for (const { target } of readings) {
    if (tracked.isKeptElsewhere(target) || (await site.disk.exists(target))) return false;
  }
  return readings.length > 0;
}

async function findDeadEnds(subject: Subject): Promise<DeadEnd[]> {
  const { launch, pacer } = subject;
  const tracked = await trackedFiles(launch);
  const deadEnds: DeadEnd[] = [];
  for (const file of await referringFiles(subject)) {
    await pacer.pause();
    for (const alike of groupBy(file.references.possible, ({ kind, path }) => `${kind} ${path}`).values()) {
      const [first] = alike;
      const readings = first ? readingsOf(launch.disk.paths, file, first) : [];
      if (!first || !(await leadsNowhere(launch, tracked, first, readings))) continue;
      deadEnds.push(...alike.map((reference) => ({ file, reference, readings })));
    }
  }
  return deadEnds;
}

/** What git ignores is made or fetched on each machine, and what lies outside the project may be on another. */
async function mayBeAbsent(site: Site, { file, reference }: DeadEnd, target: string): Promise<boolean> {
  const { paths } = site.disk;
  const top = site.git?.checkout ?? site.folder;
  if (!paths.contains(top, target)) return paths.contains(top, file.path);
  return (await ignoreStatus(site, target, reference.path.endsWith('/') || !paths.extension(target))).ignored;
}

function renamed({ file, reference }: DeadEnd, newPath: string): Pick<Occurrence, 'message' | 'fixes'> {
  const edit = { ...reference.span, text: writeReference(reference, newPath) };
  return {
    message: `${reference.path} was renamed to ${newPath}.`,
    fixes: () => fix('use-new-path', `Change to ${newPath}`, file.path, file.text.source, [edit]),
  };
}

async function judge(site: Site, deadEnd: DeadEnd, fates: ReadonlyMap<string, Removal>): Promise<Occurrence[]> {
  const { file, reference, readings } = deadEnd;
  const onceTracked = readings.find(({ target }) => fates.has(target));
  const isRelativeLink = reference.kind === 'link' && !reference.path.startsWith('/');
  const reading = onceTracked ?? (isRelativeLink ? readings[0] : undefined);
  if (!reading || (await mayBeAbsent(site, deadEnd, reading.target))) return [];
  const { renamedTo, ranEmpty } = fates.get(reading.target) ?? {};
  const isMeant = (ranEmpty && !renamedTo) || tellsOfRemoval(file.text.source, reference.span);
  if ((reference.kind === 'code' && isMeant) || !file.references.isReal(reference)) return [];

  const place = where(file.path, file.text, reference.span);
  if (renamedTo) return [{ ...place, ...renamed(deadEnd, site.disk.paths.relative(reading.base, renamedTo)) }];
  const message = onceTracked ? `${reference.path} was removed.` : `There is no ${reference.path}.`;
  return [{ ...place, message }];
}

export const staleReference: Check = {
  code: 'stale-reference',
  grade: 'information',
  summary: 'An instruction or a note names a file that is gone.',
  help: [
    'A relative Markdown link leads nowhere, or a code span holds a path that git once tracked and no longer does.',
    'After a rename, the fix writes the new path.',
    'Nothing is said where the sentence tells of the removal, where git ignores the path, or where a code span is the end of a path that exists.',
    'Without history, as in a shallow clone or in Restricted Mode, only links are checked.',
  ].join(' '),
  fixes: [{ id: 'use-new-path', safe: false, summary: 'Writes the path that the file was renamed to.' }],
  async find(subject) {
    const { launch } = subject;
    const deadEnds = await findDeadEnds(subject);
    const targets = deadEnds.flatMap(({ readings }) => readings.map(({ target }) => target));
    const fates = await fatesOf(launch, targets);
    const occurrences: Occurrence[] = [];
    for (const deadEnd of deadEnds) occurrences.push(...(await judge(launch, deadEnd, fates)));
    return occurrences;
  },
};
