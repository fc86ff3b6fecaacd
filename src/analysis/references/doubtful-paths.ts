// When the evidence against a missing path is too weak for more than a hint.
import type { Reference } from '../../formats/references';
import {
  isAwaited,
  isHedged,
  isIllustration,
  isTitleOfSample,
  namesItsOrigin,
  softensAbsence,
  tellsToRead,
} from '../../formats/removal-words';
import { removedNamesBelow } from '../../workspace/git/history';
import { trackedFiles } from '../../workspace/git/tracked';
import { type Site, topFolderOf } from '../../workspace/site';
import type { DeadEnd } from './dead-ends';
import { FILE_IN_FOLDER, hasSubmodules, isBesideSkill, MADE_UP_NAME, mayBeGeneric } from './dead-reference';
import { isKnownToTools } from './known-to-tools';
import { isListedAmongLive } from './neighbours';
import {
  type Evidence,
  hasDrained,
  holdsForHalf,
  isDistinct,
  isLooseMatch,
  isUnproven,
  NAME_IN_ANY_PROJECT,
} from './path-evidence';
import { SOURCE_FILE } from './relied-on';

const SAMPLE_LANGUAGES = new Set<string | undefined>(['', 'text', 'txt', 'markdown', 'md']);

/** Whether a text for any project could hold it by chance: a usual name, a drawn tree, or a line of sample output. */
function mayBeChance({ kind, path, file, references }: DeadEnd): boolean {
  const isInSample = ({ span }: Reference): boolean =>
    SAMPLE_LANGUAGES.has(file.references.snippetAround(span)?.language);
  if (isDistinct(path)) return false;
  return kind === 'tree' || NAME_IN_ANY_PROJECT.test(path) || references.every(isInSample);
}

/** A page beside a skill is mostly a library's manual, with the files and folders of any project that uses it. */
function mayBeOfManual({ kind, file, path, readings, isAmongLivePaths }: DeadEnd, { target }: Evidence): boolean {
  if (!isBesideSkill(file)) return false;
  if (kind === 'tree') return true;
  const isOfSample = kind === 'word' || path.endsWith('/');
  return !readings.some((it) => it.target === target) || (isOfSample && !isAmongLivePaths);
}

/** Git may have had a copy by mistake. */
const DATA_OF_A_RUN = /\.(jsonl?|log|db|sqlite3?|csv)$/;
const FOLDER_OF_A_RUN = /(^|\/)(dist|build|out|output|target|coverage|generated|reports|reviews|logs|tmp)\/$/;

/** A bare name may be that of a skill's or a run's output. It, or a whole folder, may have moved into a submodule. */
async function mayLieElsewhere(site: Site, { wholePath, file }: DeadEnd, evidence: Evidence): Promise<boolean> {
  const { paths } = site.disk;
  const tracked = await trackedFiles(site);
  const isBare = !wholePath.includes('/') && evidence.base !== paths.parent(file.path);
  const hasLostFolder = !evidence.newTarget && !tracked.has(paths.parent(evidence.target));
  const mayBeOutput = !wholePath.includes('/') && !evidence.newTarget && DATA_OF_A_RUN.test(wholePath);
  return mayBeOutput || (isBare && mayBeGeneric(file)) || ((isBare || hasLostFolder) && hasSubmodules(tracked));
}

const isWritten = (name: string): boolean => SOURCE_FILE.test(name) || /(?<!\/README)\.md[xc]?$/.test(name);

/** Git keeps no empty folder. One that held neither code nor pages is a place to put things, and may fill again. */
async function mayFillAgain(site: Site, { path }: DeadEnd, { target, newTarget }: Evidence): Promise<boolean> {
  if (newTarget || !path.endsWith('/')) return false;
  if (FOLDER_OF_A_RUN.test(path)) return true;
  const held = await removedNamesBelow(site, site.disk.paths.relative(topFolderOf(site), target));
  return held.length > 0 && !held.some(isWritten);
}

/** The text is then as right as the script or setting that it tells of. */
async function mayLiveOn(site: Site, { wholePath }: DeadEnd, { kind, newTarget }: Evidence): Promise<boolean> {
  const isFolderOrBareName = wholePath.endsWith('/') || !wholePath.includes('/');
  return kind === 'history' && !newTarget && isFolderOrBareName && isKnownToTools(site, wholePath);
}

/** Not a file in a folder that a tree draws, or that git saw move. */
const mayBeShorthand = ({ mayBeShort, kind, path }: DeadEnd, { newTarget }: Evidence): boolean =>
  mayBeShort && (kind === 'word' || !FILE_IN_FOLDER.test(path) || (kind === 'code' && !newTarget));

/** A name may be short for a path of today, and a folder that git no longer has may still be in use. */
const mayStillBeRight = async (site: Site, deadEnd: DeadEnd, evidence: Evidence): Promise<boolean> =>
  mayBeShorthand(deadEnd, evidence) ||
  hasDrained(site.disk.paths, deadEnd, evidence) ||
  (await mayFillAgain(site, deadEnd, evidence)) ||
  mayLiveOn(site, deadEnd, evidence);

/** Whether the text may mean another thing than the one that git once had. */
async function mayBeNamesake(site: Site, deadEnd: DeadEnd, reading: Evidence): Promise<boolean> {
  const { kind, path, file, references, company, isAmongLivePaths } = deadEnd;
  if (await mayStillBeRight(site, deadEnd, reading)) return true;
  if (mayBeGeneric(file) && !isAmongLivePaths && mayBeChance(deadEnd)) return true;
  if (mayBeOfManual(deadEnd, reading)) return true;
  // Any project may have a `docs/` or a `.github/prompts/`, so it tells little that a folder far above once had one.
  if (kind !== 'tree' && /^(\.\w+\/)?[^/]+\/$/.test(path)) return mayBeGeneric(file) || reading.base !== file.bases[0];
  if (!mayBeGeneric(file) && references.some((it) => isListedAmongLive(file, company, it))) return false;
  return isLooseMatch(deadEnd, reading) || mayLieElsewhere(site, deadEnd, reading);
}

/** Without history, a text for any project counts only for its own skill's files. */
function mayBeExample({ disk }: Site, { path, file }: DeadEnd, { target }: Evidence): boolean {
  const isOfSkill = !isBesideSkill(file) && !!file.skillFolder && disk.paths.contains(file.skillFolder, target);
  return MADE_UP_NAME.test(path) || (mayBeGeneric(file) && !isOfSkill);
}

export async function isDoubtful(
  site: Site,
  deadEnd: DeadEnd,
  evidence: Evidence,
  places: Reference[],
): Promise<boolean> {
  const { kind, file } = deadEnd;
  const { source } = file.text;
  // What git never had may be a plan, an example, or short for a longer path.
  if (evidence.kind === 'wording' || places.every((place) => place.kind === 'prose')) return true;
  if (isUnproven(deadEnd, evidence) && holdsForHalf(places, (span) => isHedged(source, span))) return true;
  const isOfOtherTime = ({ span }: Reference): boolean => isAwaited(source, span) || namesItsOrigin(source, span);
  if (evidence.kind === 'link' && places.every(isOfOtherTime)) return true;
  if (evidence.kind === 'link' || evidence.kind === 'page-to-read') return mayBeExample(site, deadEnd, evidence);
  if (kind === 'link') return isBesideSkill(file) && !FILE_IN_FOLDER.test(deadEnd.path);
  // In an example, the letter case does no harm.
  if (evidence.kind === 'letter-case' && mayBeGeneric(file))
    return !places.some(({ span }) => tellsToRead(source, span));
  const isExcused = ({ span, block }: Reference): boolean =>
    softensAbsence(source, span, !!evidence.newTarget) ||
    isIllustration(source, span, block) ||
    isTitleOfSample(source, span, block);
  return places.every(isExcused) || mayBeNamesake(site, deadEnd, evidence);
}
