// Which of the paths that are not there are mistakes, and on what evidence.
import { type Span } from '../../base/text';
import { isOfAnotherRepository } from '../../formats/other-repositories';
import { type Reference, writeReference } from '../../formats/references';
import {
  forbids,
  givesExample,
  isHedged,
  knowsItIsAbsent,
  standsBeside,
  tellsOfRemoval,
  tellsToCreate,
} from '../../formats/removal-words';
import { fatesOf, historyGap, removedNamesOf } from '../../workspace/git/history';
import type { Removal } from '../../workspace/git/port';
import { trackedFiles } from '../../workspace/git/tracked';
import { type Site, topFolderOf } from '../../workspace/site';
import { isMadeByCode, isNeededByCommand, isUsedByCode } from './command-arguments';
import { type DeadEnd, FILE_IN_FOLDER, mayBeAbsent } from './dead-ends';
import { type DeadReference, MADE_UP_NAME, mayBeGeneric } from './dead-reference';
import type { Reading } from './referring-files';
import { isPageToRead, isReliedOn } from './relied-on';
import { endsTrackedPath, formerEndings, type PathEndings, trackedEndings } from './shortened-paths';
import { findFolderInPlaceOf } from './split-files';

/** Why a path is taken for a mistake. */
interface Evidence extends Reading {
  readonly kind: 'history' | 'letter-case' | 'link' | 'page-to-read' | 'wording';
  /** The path of today. */
  readonly newTarget?: string;
}

interface NewName {
  readonly to: string;
  readonly shown: string;
  readonly leavesBase: boolean;
}

/** Such as `parse_dates.py` or `DatePicker.tsx`, as opposed to `index.ts`. */
const DISTINCT_NAME = /^(?!.*\d\d).*[a-z\d][-_.A-Z][\w-]+\.[a-z]+$/;

/** The reading that git once tracked. Failing that, the one former file that the path is short for. */
function findFormerReading(site: Site, former: PathEndings, deadEnd: DeadEnd): Reading | undefined {
  const { paths } = site.disk;
  const { kind, path, wholePath, readings, mayBeShort, file } = deadEnd;
  const top = topFolderOf(site);
  const exact = readings.find(({ target }) => former.has(paths.relative(top, target)));
  if (exact || kind === 'link' || mayBeShort || /^[./]/.test(path)) return exact;
  const isDistinct = DISTINCT_NAME.test(path.replace(/.*\//, ''));
  const isTelling = FILE_IN_FOLDER.test(wholePath)
    ? isDistinct || !mayBeGeneric(file)
    : isDistinct && !mayBeGeneric(file);
  if (!isTelling) return undefined;
  const [name] = former
    .endingIn(wholePath)
    .filter((it) => paths.contains(file.bases[0] ?? top, paths.resolve(top, it)));
  if (!name) return undefined;
  return { base: paths.resolve(top, `./${name.slice(0, -path.length)}`), target: paths.resolve(top, name) };
}

function isGone({ kind, mayBeShort }: DeadEnd, fate: Removal): boolean {
  return kind === 'link' || !!fate.renamedTo || !(fate.ranEmpty || mayBeShort);
}

async function findOtherCase(site: Site, { kind, wholePath, readings }: DeadEnd): Promise<Evidence | undefined> {
  if (kind !== 'link' && !FILE_IN_FOLDER.test(wholePath)) return undefined;
  const { paths } = site.disk;
  const top = topFolderOf(site);
  const tracked = trackedEndings(await trackedFiles(site));
  for (const reading of readings) {
    const name = tracked.inOtherCase(paths.relative(top, reading.target));
    if (name) return { ...reading, kind: 'letter-case', newTarget: paths.resolve(top, name) };
  }
  return undefined;
}

/** Only in or near a folder that is there. Any other path may be of another project. */
async function findByWording(site: Site, deadEnd: DeadEnd): Promise<Evidence | undefined> {
  const { paths } = site.disk;
  const { file, path, readings, mayBeShort, references } = deadEnd;
  if (mayBeShort || MADE_UP_NAME.test(path)) return undefined;
  const isToRead = references.some((it) => isPageToRead(file, it));
  const isNeeded = isToRead || references.some((it) => isReliedOn(deadEnd, it) || isNeededByCommand(file, it));
  if (!isNeeded || (await isMadeByCode(file, references))) return undefined;
  const tracked = await trackedFiles(site);
  const isOwn = (name: string): boolean => topFolderOf(site).endsWith(name) || endsTrackedPath(tracked, name);
  if (references.some(({ span }) => isOfAnotherRepository(file.text.source, span, isOwn))) return undefined;
  for (const reading of readings) {
    const folder = paths.parent(reading.target);
    // Under a made-up top such as `feature/`, a file is not one of the project's own top.
    if (deadEnd.kind === 'tree' && file.bases.includes(folder)) continue;
    const isDeep = paths.below(reading.base, folder).length > 2;
    if (tracked.has(isDeep ? paths.parent(folder) : folder))
      return { ...reading, kind: isToRead ? 'page-to-read' : 'wording' };
  }
  return undefined;
}

async function findWithoutHistory(site: Site, deadEnd: DeadEnd): Promise<Evidence | undefined> {
  const { kind, path, readings } = deadEnd;
  const otherCase = await findOtherCase(site, deadEnd);
  if (otherCase) return otherCase;
  // A link that starts with a slash is often a page of a site.
  if (kind === 'link') return readings[0] && !path.startsWith('/') ? { ...readings[0], kind } : undefined;
  return findByWording(site, deadEnd);
}

/** The places that take the path for one of today. */
export async function findMistakenPlaces({ kind, references, file }: DeadEnd, isRenamed = false): Promise<Reference[]> {
  const { source } = file.text;
  const isExplained = ({ span }: Reference): boolean =>
    knowsItIsAbsent(source, span) || (!isRenamed && tellsToCreate(source, span));
  if (kind !== 'link' && references.some(isExplained)) return [];
  const places: Reference[] = [];
  for (const reference of references) {
    const { span } = reference;
    // A ban on what is gone does no harm. One on what was renamed guards nothing.
    if (kind !== 'link' && (tellsOfRemoval(source, span) || (!isRenamed && forbids(source, span)))) continue;
    if (reference.kind === 'word' && !(await isUsedByCode(file, reference))) continue;
    if (file.references.isReal(reference)) places.push(reference);
  }
  return places;
}

const NAME_IN_ANY_PROJECT =
  /(^|\/)((index|main|lib|app|page|layout|route)\.\w+|Cargo\.toml|go\.mod|(package|tsconfig)\.json|pyproject\.toml|requirements\.txt)$/;

const SAMPLE_LANGUAGES = new Set<string | undefined>(['', 'text', 'txt', 'markdown', 'md']);

/** Whether a text for any project could hold it by chance: a usual name, a drawn tree, or a line of sample output. */
function mayBeChance({ kind, path, file, references }: DeadEnd): boolean {
  const isInSample = ({ span }: Reference): boolean =>
    SAMPLE_LANGUAGES.has(file.references.snippetAround(span)?.language);
  if (DISTINCT_NAME.test(path.replace(/.*\//, ''))) return false;
  return kind === 'tree' || NAME_IN_ANY_PROJECT.test(path) || references.every(isInSample);
}

function isDoubtful({ disk: { paths } }: Site, deadEnd: DeadEnd, evidence: Evidence, spans: readonly Span[]): boolean {
  const { kind, path, file, isAmongLivePaths } = deadEnd;
  // What git never had may be a plan, an example, or short for a longer path.
  if (evidence.kind === 'wording') return true;
  if (evidence.kind === 'link' || evidence.kind === 'page-to-read') {
    const isOfSkill = !!file.skillFolder && paths.contains(file.skillFolder, evidence.target);
    return mayBeGeneric(file) && !isOfSkill && !isAmongLivePaths;
  }
  if (kind === 'link') return false;
  if (mayBeGeneric(file) && !isAmongLivePaths && mayBeChance(deadEnd)) return true;
  // Any project may have a `docs/`, so it tells little that a folder far above once had one.
  const isBareFolder =
    kind !== 'tree' && /^[^/]+\/$/.test(path) && (mayBeGeneric(file) || evidence.base !== file.bases[0]);
  return isBareFolder || spans.every((span) => givesExample(file.text.source, span));
}

const isUnproven = ({ file }: DeadEnd, { kind }: Evidence): boolean =>
  kind === 'wording' || kind === 'page-to-read' || (kind === 'link' && !!file.place);

/** How the text would name `target`, and how a message does. */
function nameInText(site: Site, { kind, path }: DeadEnd, base: string, target: string): NewName {
  const { paths } = site.disk;
  const fromBase = paths.relative(base, target);
  const fromTop = paths.relative(topFolderOf(site), target);
  // A short path or a line of a tree cannot name a file outside its folder.
  const leavesBase = kind !== 'link' && fromBase.startsWith('../') && !path.startsWith('../');
  const to = leavesBase ? fromTop : fromBase;
  // The top of a tree may be a made-up name.
  return { to, shown: kind === 'tree' ? fromTop : to, leavesBase };
}

function renameTo(to: string, places: readonly Reference[]): DeadReference['rename'] {
  const edits = places.map((place) => ({ ...place.span, text: writeReference(place, to) }));
  return edits.length ? { to, edits } : undefined;
}

async function describe(
  site: Site,
  deadEnd: DeadEnd,
  { kind, base, target, newTarget }: Evidence,
  places: readonly Reference[],
): Promise<Pick<DeadReference, 'message' | 'rename'>> {
  const { wholePath } = deadEnd;
  const folder = kind === 'history' ? await findFolderInPlaceOf(site, target, newTarget) : undefined;
  const successor = folder ?? newTarget;
  if (!successor) return { message: kind === 'history' ? `${wholePath} was removed.` : `There is no ${wholePath}.` };
  const { to, shown, leavesBase } = nameInText(site, deadEnd, base, successor);
  const editable = places.filter((place) => !(leavesBase && place.kind === 'tree'));
  if (folder) {
    // A command that ran the file cannot run a folder.
    const outsideCommands = editable.filter((place) => place.kind !== 'word');
    return { message: `${wholePath} became the folder ${shown}/.`, rename: renameTo(`${to}/`, outsideCommands) };
  }
  const message = `${wholePath} ${kind === 'history' ? 'was renamed to' : 'is spelled'} ${shown}.`;
  return { message, rename: renameTo(to, editable) };
}

async function judge(site: Site, deadEnd: DeadEnd, evidence: Evidence): Promise<DeadReference[]> {
  const { paths } = site.disk;
  const { file } = deadEnd;
  const { base, target, newTarget } = evidence;
  if (await mayBeAbsent(site, deadEnd, target)) return [];
  const places = await findMistakenPlaces(deadEnd, !!newTarget);
  const spans = places.map(({ span }) => span);
  const hedged = spans.filter((span) => isUnproven(deadEnd, evidence) && isHedged(file.text.source, span));
  if (2 * hedged.length >= spans.length) return [];
  const top = topFolderOf(site);
  const tracked = await trackedFiles(site);
  const cause = paths.contains(top, target) ? paths.below(top, target).find((it) => !tracked.has(it)) : undefined;
  const dead = { file, spans, cause, isDoubtful: isDoubtful(site, deadEnd, evidence, spans) };
  const newName = newTarget && nameInText(site, deadEnd, base, newTarget);
  if (newName && spans.every((span) => standsBeside(file.text.source, span, newName.to))) return [];
  return [{ ...dead, ...(await describe(site, deadEnd, evidence, places)) }];
}

/** Git is asked once for all that it ever removed, and later about the few of those that a text names. */
async function findFormerReadings(site: Site, deadEnds: readonly DeadEnd[]): Promise<(Reading | undefined)[]> {
  const former = formerEndings(await removedNamesOf(site));
  return deadEnds.map((deadEnd) => findFormerReading(site, former, deadEnd));
}

const targetsOf = (readings: readonly (Reading | undefined)[]): string[] => readings.flatMap((it) => it?.target ?? []);

/** Why git cannot tell what became of these paths. */
export const findHistoryGap = async (site: Site, deadEnds: readonly DeadEnd[]): Promise<string | undefined> =>
  (await historyGap(site)) ?? historyGap(site, targetsOf(await findFormerReadings(site, deadEnds)));

export async function findDeadPaths(site: Site, deadEnds: readonly DeadEnd[]): Promise<DeadReference[]> {
  if (!deadEnds.length) return [];
  const formerReadings = await findFormerReadings(site, deadEnds);
  const fates = await fatesOf(site, targetsOf(formerReadings));
  const dead: DeadReference[] = [];
  for (const [index, deadEnd] of deadEnds.entries()) {
    const reading = formerReadings[index];
    const fate = reading && fates.get(reading.target);
    if (fate && !isGone(deadEnd, fate)) continue;
    const evidence = fate
      ? { ...reading, kind: 'history' as const, newTarget: fate.renamedTo }
      : await findWithoutHistory(site, deadEnd);
    if (evidence) dead.push(...(await judge(site, deadEnd, evidence)));
  }
  return dead;
}
