// Which of the paths that are not there are mistakes, and on what evidence.
import { findFrontMatter } from '../../formats/front-matter';
import type { Reference } from '../../formats/references';
import {
  allowsAbsence,
  explainsAbsence,
  knowsItIsAbsent,
  mayExplainAbsence,
  standsBeside,
  tellsToCreate,
  tellsToRead,
} from '../../formats/removal-words';
import { fatesOf, historyGap, removedNamesOf } from '../../workspace/git/history';
import { trackedFiles } from '../../workspace/git/tracked';
import { type Site, topFolderOf } from '../../workspace/site';
import { isNeededByCommand, isRunInPlace, isUsedByCode } from './command-arguments';
import { type DeadEnd, mayBeAbsent } from './dead-ends';
import { type DeadReference, FILE_IN_FOLDER, mayBeGeneric, mayNameItsOutput } from './dead-reference';
import { isDoubtful } from './doubtful-paths';
import { findMisspelling } from './misspelled-paths';
import { isEntry } from './neighbours';
import { describe, nameInText } from './new-names';
import {
  type Evidence,
  holdsForHalf,
  isDistinct,
  isLooseMatch,
  isUnproven,
  NAME_IN_ANY_PROJECT,
} from './path-evidence';
import type { Reading } from './referring-files';
import { SOURCE_FILE } from './relied-on';
import { formerEndings, type PathEndings, trackedEndings } from './shortened-paths';
import { findByWording } from './unproven-paths';

/** Whether a former file in any folder that has this name is likely the one that is meant. */
function isTellingName({ kind, path, wholePath, file, references }: DeadEnd): boolean {
  if (FILE_IN_FOLDER.test(wholePath)) return isDistinct(path) || !mayBeGeneric(file);
  if (kind === 'tree' || NAME_IN_ANY_PROJECT.test(path)) return isDistinct(path) && !mayBeGeneric(file);
  if (isDistinct(path) || /\/.+\/$/.test(path) || (SOURCE_FILE.test(path) && !mayBeGeneric(file))) return true;
  if (/\.ya?ml$/.test(path) && !mayBeGeneric(file) && references.some((it) => isEntry(file, it))) return true;
  const isToRead = path.endsWith('.md') && references.some(({ span }) => tellsToRead(file.text.source, span));
  return isToRead && !mayNameItsOutput(file);
}

/** The reading that git once tracked. Failing that, a former file that the path is short for. `named`: all dead paths. */
function findFormerReading(site: Site, former: PathEndings, named: Set<string>, deadEnd: DeadEnd): Reading | undefined {
  const { paths } = site.disk;
  const { kind, path, wholePath, readings, mayBeShort, file } = deadEnd;
  // Git never had a file of most names, in any folder.
  if (!readings.some(({ target }) => former.hasName(paths.name(target)))) return undefined;
  const top = topFolderOf(site);
  const exact = readings.find(({ target }) => former.has(paths.relative(top, target)));
  // In a text for any project, such a name is of whatever project it is used in. Not so `Shop.xcodeproj`.
  const isUsual = (kind === 'prose' || kind === 'word') && /^[^/]+(\.\w{1,6}|file)$/.test(path) && !isDistinct(path);
  if (exact && isUsual && mayBeGeneric(file)) return undefined;
  if (exact || kind === 'link' || mayBeShort || /^[./]/.test(path)) return exact;
  const names = former.endingIn(wholePath).filter((it) => paths.contains(file.bases[0] ?? top, paths.resolve(top, it)));
  const name = names.find((it) => named.has(it) || isTellingName(deadEnd));
  if (!name) return undefined;
  return { base: paths.resolve(top, `./${name.slice(0, -path.length)}`), target: paths.resolve(top, name) };
}

/** As in "Paths below are relative to `py/`". */
const STATED_START = /\bpaths?\b[^.]{0,150}?\b(?:relative to|under|inside)[\s*]{1,9}`[^`]{1,99}`/gi;

/** In a rule for `packages/cli/**`, under a heading that names that folder, or where the text says so, `src/a.ts` starts there. */
function startsAtItsScope(
  site: Site,
  { path, file, references }: DeadEnd,
  { base }: Reading,
  successor: string,
): boolean {
  const { source } = file.text;
  const today = site.disk.paths.relative(base, successor);
  if (!today.endsWith(`/${path}`)) return false;
  const folder = today.slice(0, -path.length);
  const frontMatter = source.slice(0, findFrontMatter(source)?.bodyStart ?? 0);
  const headings = references.flatMap(({ span }) => file.references.headingsAbove(span));
  return [frontMatter, ...headings, ...(source.match(STATED_START) ?? [])].some((it) => it.includes(folder));
}

/** The one file further down that a guide's path fits today. Git may have lost track of it on its way there. */
async function findOnlyLongerPath(site: Site, { path, file }: DeadEnd): Promise<string | undefined> {
  if (mayBeGeneric(file) || !FILE_IN_FOLDER.test(path)) return undefined;
  const [name, ...others] = trackedEndings(await trackedFiles(site)).endingIn(path);
  return name && !others.length ? site.disk.paths.resolve(topFolderOf(site), name) : undefined;
}

/** Whether it is short for a path of today. In `crates/shop/AGENTS.md`, `till/src/a.rs` names a crate wherever it is. */
async function isShorthand(site: Site, deadEnd: DeadEnd, reading: Reading, renamedTo?: string): Promise<boolean> {
  const { kind, path, mayBeShort, file, references } = deadEnd;
  if (!mayBeShort) return false;
  const isFromOwnBase = reading.base === file.bases[0];
  if (isFromOwnBase && isRunInPlace(file, references)) return false;
  // A tree draws where a file lies, so a namesake further down does not stand in for it.
  if (!renamedTo && kind === 'tree') return !isFromOwnBase;
  const today = renamedTo ?? (isFromOwnBase ? await findOnlyLongerPath(site, deadEnd) : undefined);
  const isUsualBase = isFromOwnBase || (reading.base === file.bases.at(-1) && FILE_IN_FOLDER.test(path));
  return !today || !isUsualBase || startsAtItsScope(site, deadEnd, reading, today);
}

async function findWithoutHistory(site: Site, deadEnd: DeadEnd): Promise<Evidence | undefined> {
  const { kind, path, readings } = deadEnd;
  const misspelled = await findMisspelling(site, deadEnd);
  if (misspelled || kind !== 'link') return misspelled ?? findByWording(site, deadEnd);
  const [reading] = readings;
  // A link that starts with a slash is often a page of a site.
  return reading && !path.startsWith('/') ? { ...reading, kind } : undefined;
}

/** The places that take the path for one of today. Where git once had it, only plain words excuse a place. */
export async function findMistakenPlaces(deadEnd: DeadEnd, evidence?: Evidence): Promise<Reference[]> {
  const { kind, references, file } = deadEnd;
  const { source } = file.text;
  const isRenamed = !!evidence?.newTarget;
  const excuses = evidence?.kind === 'history' || evidence?.isInFormerFolder ? explainsAbsence : mayExplainAbsence;
  const isExplained = (it: Reference): boolean =>
    knowsItIsAbsent(source, it.span) || (!isRenamed && tellsToCreate(source, it.span) && !isNeededByCommand(file, it));
  if (kind !== 'link' && references.some(isExplained)) return [];
  const places: Reference[] = [];
  for (const reference of references) {
    if (kind !== 'link' && excuses(source, reference.span, isRenamed)) continue;
    if (reference.kind === 'word' && !(await isUsedByCode(file, reference))) continue;
    if (file.references.isReal(reference)) places.push(reference);
  }
  return places;
}

async function judge(site: Site, deadEnd: DeadEnd, evidence: Evidence): Promise<DeadReference[]> {
  const { paths } = site.disk;
  const { file } = deadEnd;
  const { base, target, newTarget, lastCommit } = evidence;
  if (await mayBeAbsent(site, deadEnd, target)) return [];
  const places = await findMistakenPlaces(deadEnd, evidence);
  const spans = places.map(({ span }) => span);
  if (holdsForHalf(places, (span) => isUnproven(deadEnd, evidence) && allowsAbsence(file.text.source, span))) return [];
  const top = topFolderOf(site);
  const tracked = await trackedFiles(site);
  const cause = paths.contains(top, target) ? paths.below(top, target).find((it) => !tracked.has(it)) : undefined;
  const dead = { file, spans, cause, lastCommit, isDoubtful: await isDoubtful(site, deadEnd, evidence, places) };
  const newName = newTarget ? nameInText(site, deadEnd, base, newTarget) : undefined;
  const described = await describe(site, deadEnd, evidence, places);
  const isBeside = (name?: string): boolean => !!name && spans.every((it) => standsBeside(file.text.source, it, name));
  return isBeside(newName?.to) || isBeside(described.rename?.to) ? [] : [{ ...dead, ...described }];
}

/** Git is asked once for all that it ever removed, and later about the few of those that a text names. */
async function findFormerReadings(site: Site, deadEnds: readonly DeadEnd[]): Promise<(Reading | undefined)[]> {
  const former = formerEndings(await removedNamesOf(site));
  const named = new Set(deadEnds.map(({ wholePath }) => wholePath));
  return deadEnds.map((deadEnd) => findFormerReading(site, former, named, deadEnd));
}

const targetsOf = (readings: readonly (Reading | undefined)[]): string[] => readings.flatMap((it) => it?.target ?? []);

/** Why git cannot tell what became of these paths. */
export const findHistoryGap = async (site: Site, deadEnds: readonly DeadEnd[]): Promise<string | undefined> =>
  (await historyGap(site)) ?? historyGap(site, targetsOf(await findFormerReadings(site, deadEnds)));

/** By dead end. One that the history shows to be no mistake is left out. */
async function findEvidence(site: Site, deadEnds: readonly DeadEnd[]): Promise<Map<DeadEnd, Evidence | undefined>> {
  const formerReadings = await findFormerReadings(site, deadEnds);
  const fates = await fatesOf(site, targetsOf(formerReadings));
  // Without the whole history, one finding says so in place of many guesses.
  const mayGuess = !(await findHistoryGap(site, deadEnds));
  const found = new Map<DeadEnd, Evidence | undefined>();
  for (const [index, deadEnd] of deadEnds.entries()) {
    const reading = formerReadings[index];
    const fate = reading && fates.get(reading.target);
    if (!fate && deadEnd.needsHistory) continue;
    if (fate && (await isShorthand(site, deadEnd, reading, fate.renamedTo))) continue;
    const newTarget = fate && !isLooseMatch(deadEnd, reading) ? fate.renamedTo : undefined;
    const evidence = fate
      ? { ...reading, kind: 'history' as const, newTarget, ranEmpty: fate.ranEmpty, lastCommit: fate.lastCommit }
      : await findWithoutHistory(site, deadEnd);
    if (mayGuess || (evidence && evidence.kind !== 'wording')) found.set(deadEnd, evidence);
  }
  return found;
}

export async function findDeadPaths(site: Site, deadEnds: readonly DeadEnd[]): Promise<DeadReference[]> {
  if (!deadEnds.length) return [];
  const evidenceFor = await findEvidence(site, deadEnds);
  const dead: DeadReference[] = [];
  const reported = new Set<string>();
  for (const [deadEnd, evidence] of evidenceFor) {
    const found = evidence ? await judge(site, deadEnd, evidence) : [];
    if (found.length && FILE_IN_FOLDER.test(deadEnd.wholePath)) reported.add(deadEnd.wholePath);
    dead.push(...found);
  }
  // What is dead in one file is dead in those that repeat it.
  for (const [deadEnd, own] of evidenceFor) {
    const evidence = !own && reported.has(deadEnd.wholePath) && (await findByWording(site, deadEnd, true));
    if (evidence) dead.push(...(await judge(site, deadEnd, evidence)));
  }
  return dead;
}
