// Which of the paths that are not there are mistakes, and on what evidence.
import { memoize } from '../../base/cache';
import { mayBeShell } from '../../formats/code-snippets';
import { type Reference, writeReference } from '../../formats/references';
import { forbids, isHedged, tellsOfRemoval, tellsToCreate, tellsToRead } from '../../formats/removal-words';
import { readCommands } from '../../formats/snippet-commands';
import { fatesOf, removedNamesOf } from '../../workspace/git/history';
import type { Removal } from '../../workspace/git/port';
import { trackedFiles } from '../../workspace/git/tracked';
import { type Site, topFolderOf } from '../../workspace/site';
import { type DeadEnd, FILE_IN_FOLDER, mayBeAbsent } from './dead-ends';
import { type DeadReference, mayBeGeneric } from './dead-reference';
import type { Reading, ReferringFile } from './referring-files';
import { PathEndings, trackedEndings } from './shortened-paths';

/** Why a path is taken for a mistake. */
interface Evidence extends Reading {
  readonly kind: 'history' | 'letter-case' | 'link' | 'page';
  /** The path of today. */
  readonly newTarget?: string;
}

const formerEndings = memoize((removed: readonly string[]) => new PathEndings(removed));

/** Such as `parse_dates.py` or `DatePicker.tsx`, as opposed to `index.ts`. */
const DISTINCT_NAME = /^\w+([-_.]\w+|[a-z][A-Z]\w*)[\w.-]*\.[a-z]+$/;

/** The reading that git once tracked. Failing that, the one former file that the path is short for. */
function findFormerReading(site: Site, former: PathEndings, deadEnd: DeadEnd): Reading | undefined {
  const { paths } = site.disk;
  const { kind, path, wholePath, readings, mayBeShort, file } = deadEnd;
  const top = topFolderOf(site);
  const exact = readings.find(({ target }) => former.has(paths.relative(top, target)));
  if (exact || kind === 'link' || mayBeShort || /^[./]/.test(path)) return exact;
  if (!FILE_IN_FOLDER.test(wholePath) && !DISTINCT_NAME.test(path)) return undefined;
  const [name] = former.endingIn(wholePath).filter((it) => paths.contains(file.bases[0] ?? top, paths.resolve(top, it)));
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

/** A page counts only in a folder that is there. Any other may be of another project. */
async function findMissingPage({ disk }: Site, deadEnd: DeadEnd): Promise<Evidence | undefined> {
  const { kind, path, readings, mayBeShort, references, file } = deadEnd;
  if (kind !== 'code' || mayBeShort || !FILE_IN_FOLDER.test(path) || !/\.mdx?$/.test(path)) return undefined;
  if (!references.some(({ span }) => tellsToRead(file.text.source, span))) return undefined;
  for (const reading of readings) {
    if (await disk.exists(disk.paths.parent(reading.target))) return { ...reading, kind: 'page' };
  }
  return undefined;
}

async function findWithoutHistory(site: Site, deadEnd: DeadEnd): Promise<Evidence | undefined> {
  const { kind, path, readings } = deadEnd;
  const otherCase = await findOtherCase(site, deadEnd);
  if (otherCase) return otherCase;
  // A link that starts with a slash is often a page of a site.
  if (kind === 'link') return readings[0] && !path.startsWith('/') ? { ...readings[0], kind } : undefined;
  return findMissingPage(site, deadEnd);
}

const MAKES_OR_REMOVES = /^(mkdir|touch|tee|rm|rmdir|mv|git|cp|test|\[)$/;

/** Whether a command needs the path to be there. Other code has paths of its own kind, as in `import './a.js'`. */
async function isUsedByCode(file: ReferringFile, { span, path }: Reference): Promise<boolean> {
  const snippet = file.references.snippetAround(span);
  if (!snippet || !mayBeShell(snippet)) return !path.startsWith('.') && FILE_IN_FOLDER.test(path);
  for (const { words, outputs } of await readCommands(snippet)) {
    const index = [...words, ...outputs].findIndex(({ start, end }) => start <= span.start && span.end <= end);
    if (index < 0) continue;
    const isOutput = index >= words.length || /^(-o|--out\S*)$/.test(words[index - 1]?.value ?? '');
    return !isOutput && !MAKES_OR_REMOVES.test(words[0]?.value ?? '');
  }
  return true;
}

/** The places that take the path for one of today. */
export async function findMistakenPlaces({ kind, references, file }: DeadEnd, isRenamed = false): Promise<Reference[]> {
  const { source } = file.text;
  const isMadeByText = kind !== 'link' && !isRenamed && references.some(({ span }) => tellsToCreate(source, span));
  const places: Reference[] = [];
  for (const reference of isMadeByText ? [] : references) {
    const { span } = reference;
    // A ban on what is gone does no harm. One on what was renamed guards nothing.
    if (kind !== 'link' && (tellsOfRemoval(source, span) || (!isRenamed && forbids(source, span)))) continue;
    if (reference.kind === 'word' && !(await isUsedByCode(file, reference))) continue;
    if (file.references.isReal(reference)) places.push(reference);
  }
  return places;
}

async function judge(site: Site, deadEnd: DeadEnd, evidence: Evidence): Promise<DeadReference[]> {
  const { paths } = site.disk;
  const { file, wholePath } = deadEnd;
  const { kind, base, target, newTarget } = evidence;
  if (await mayBeAbsent(site, deadEnd, target)) return [];
  const places = await findMistakenPlaces(deadEnd, !!newTarget);
  const spans = places.map(({ span }) => span);
  const isUnproven = kind === 'page' || (kind === 'link' && !!file.place);
  if (isUnproven && spans.some((span) => isHedged(file.text.source, span))) return [];
  if (kind === 'history' && !newTarget) return [{ file, spans, message: `${wholePath} was removed.` }];
  if (!newTarget) {
    const isDoubtful = mayBeGeneric(file) && !(file.skillFolder && paths.contains(file.skillFolder, target));
    return [{ file, spans, isDoubtful, message: `There is no ${wholePath}.` }];
  }

  const fromBase = paths.relative(base, newTarget);
  // A short path or a line of a tree cannot name a file outside its folder.
  const leavesBase = deadEnd.kind !== 'link' && fromBase.startsWith('../') && !deadEnd.path.startsWith('../');
  const to = leavesBase ? paths.relative(topFolderOf(site), newTarget) : fromBase;
  const editable = places.filter((place) => !(leavesBase && place.kind === 'tree'));
  const edits = editable.map((place) => ({ ...place.span, text: writeReference(place, to) }));
  const message = kind === 'history' ? `${wholePath} was renamed to ${to}.` : `${wholePath} is spelled ${to}.`;
  return [{ file, spans, message, rename: edits.length ? { to, edits } : undefined }];
}

/** Git is asked once for all that it ever removed, and then about the few of those that a text names. */
export async function findDeadPaths(site: Site, deadEnds: readonly DeadEnd[]): Promise<DeadReference[]> {
  if (!deadEnds.length) return [];
  const former = formerEndings(await removedNamesOf(site));
  const formerReadings = deadEnds.map((deadEnd) => findFormerReading(site, former, deadEnd));
  const fates = await fatesOf(
    site,
    formerReadings.flatMap((reading) => reading?.target ?? []),
  );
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
