// Whether a text needs a path to be there. A path that git never had may still be a plan or an example.
import type { Reference } from '../../formats/references';
import {
  comesFromRun,
  isHedged,
  isIllustration,
  isStillToBeMade,
  isExampleHeading,
  isTitleOfSample,
  tellsToRead,
} from '../../formats/removal-words';
import { isNeededByCommand, worksElsewhere } from './command-arguments';
import type { DeadEnd } from './dead-ends';
import { FILE_IN_FOLDER, mayBeGeneric, mayNameItsOutput } from './dead-reference';
import { isEntry, isListedAmongLive, leadOf, tallyAround } from './neighbours';
import type { ReferringFile } from './referring-files';

/** How much of a path the project has: its folder, a folder further up, or nothing. */
export type Footing = 'folder' | 'above' | 'none';

const POINTS_TO = /\b(in|from|via|by|see|update) [*`]{0,3}$/i;

export const SOURCE_FILE =
  /[^./]\.([cm]?[jt]sx?|py|rb|go|rs|java|kts?|swift|cs|[ch](pp)?|cc|php|exs?|dart|lua|scala|zig|tf|vue|svelte|astro|s?css|sql|prisma|proto|graphql|sh|ps1|bat|rake|erb|a?xaml|razor|sol|gd|nix|cmake|hs|clj[sc]?|jl|mm)$/;

const PAGE = /[^./]\.md[xc]?$/;

/** Other data, and logs, mostly come from a run. */
const SETTINGS_FILE =
  /[^./]\.(ya?ml|toml|json|ini|conf|xml|gradle|properties|html|j2|ejs|hbs|(go)?tmpl|template|rst|in)$/;

/** Its last name has no dot and no capital, unlike `log.Setup` and `app/Mailer`. Those are names in code. */
const FOLDER = /(\/|\/[^./A-Z]+)$/;

/** A tool looks for it by this name, so it needs no folder. */
const FILE_OF_A_TOOL =
  /^(requirements[\w-]*\.txt|pyproject\.toml|package\.json|Cargo\.toml|docker-compose[\w.-]*\.ya?ml|\w+\.config\.[cm]?[jt]s|\.[\w-]+\.(ya?ml|toml)|\.\w{3,}rc(\.\w+)?|\.env\.example)$/;

/** If the project has all three folders above it, the path was not written for any project. */
const DEEP_PATH = /^\w([^/]*\/){3}./;

/** Unlike `origin/main` or `client/api.c`, these start a path of one's own project. */
const USUAL_TOP = /^(\.\/)?(src|apps?|packages|crates|docs|scripts|tests?|backend|frontend|\.github|\.claude)\//;

/** Where a skill keeps its own files. */
const FILE_OF_SKILL = /^(\.\/)?(references?|rules|resources|assets|scripts|templates|examples)\/.*\.\w+$/;

/** Claude will look for it, so it is a mistake even if it never was there. */
export const isPageToRead = (file: ReferringFile, { kind, path, span }: Reference): boolean =>
  kind === 'code' && PAGE.test(path) && FILE_IN_FOLDER.test(path) && tellsToRead(file.text.source, span);

/** Whether it is of a kind that people write, and nothing says that a run makes it. */
function isWrittenByHand({ text: { source } }: ReferringFile, { path, span }: Reference): boolean {
  if (SOURCE_FILE.test(path)) return true;
  return [PAGE, SETTINGS_FILE, FOLDER].some((kind) => kind.test(path)) && !comesFromRun(source, span);
}

/** Whether the words send the reader to it, and do not just mention it. */
function isPointedTo(file: ReferringFile, reference: Reference): boolean {
  if (tellsToRead(file.text.source, reference.span)) return true;
  return isEntry(file, reference) || POINTS_TO.test(leadOf(file, reference));
}

/** A source file or a folder that a command needs, or that the words send the reader to. */
function isSingledOut(file: ReferringFile, reference: Reference): boolean {
  const { kind, path } = reference;
  if (kind === 'word') return (SOURCE_FILE.test(path) || !path.includes('.')) && isNeededByCommand(file, reference);
  // A list may give its names in bold.
  if (kind !== 'code') return kind === 'prose' && SOURCE_FILE.test(path) && isEntry(file, reference);
  if (path.endsWith('/')) return isEntry(file, reference) && isWrittenByHand(file, reference);
  return SOURCE_FILE.test(path) && isPointedTo(file, reference);
}

/** A bare name is as often a library, a file of a run or a pattern for names. */
function isBareNameMeant({ file, path, isAmongLivePaths }: DeadEnd, reference: Reference): boolean {
  const { source } = file.text;
  if (mayBeGeneric(file)) return false;
  if (FILE_OF_A_TOOL.test(path)) return reference.kind !== 'prose' && !isHedged(source, reference.span);
  if (/^[._]\w|^\w+\.js$|^[A-Z]\w*\.sql$/.test(path)) return false;
  if (PAGE.test(path) && (path.startsWith('../') || tellsToRead(source, reference.span))) return true;
  // A guide in a subfolder names its own files without their folder.
  const isOfOwnFolder = file.bases.length > 1 && SOURCE_FILE.test(path) && isEntry(file, reference);
  return (isAmongLivePaths || isOfOwnFolder) && isSingledOut(file, reference);
}

/** An import, or a page to keep up to date. */
const DEMANDS = /(\bupdate `|(?<!`)@)$/i;

/** The work cannot go on without it, in a text for any project too. */
const isDemanded = (file: ReferringFile, reference: Reference): boolean =>
  isNeededByCommand(file, reference) ||
  DEMANDS.test(leadOf(file, reference)) ||
  (isPageToRead(file, reference) && !mayNameItsOutput(file));

/** A skill, a command or a subagent may be written for any project, unless its paths show otherwise. */
const isAboutProject = ({ file, path, isAmongLivePaths }: DeadEnd, footing: Footing): boolean =>
  !mayBeGeneric(file) || isAmongLivePaths || (footing === 'folder' && DEEP_PATH.test(path));

/** A word of a command or of code is mostly an example, unless it is a source file or its line is about it. */
function isWordMeant({ file, path }: DeadEnd, reference: Reference, footing: Footing): boolean {
  if (mayNameItsOutput(file) || worksElsewhere(file, reference)) return false;
  return (footing === 'folder' && SOURCE_FILE.test(path)) || isEntry(file, reference);
}

function isNamedAsFact({ file, path }: DeadEnd, reference: Reference, footing: Footing): boolean {
  if (SOURCE_FILE.test(path)) return true;
  // The pages and folders that a skill writes to mostly lie in these two.
  if (mayNameItsOutput(file) && !tellsToRead(file.text.source, reference.span))
    return footing === 'folder' && !/^(\.claude|docs)\//.test(path);
  // Without its folder, `a/b` may be a package or a branch, and `a/b.json` the file of a run.
  return footing === 'folder' || PAGE.test(path) || path.endsWith('/') || USUAL_TOP.test(path);
}

/** A path with a folder counts if the project has the start of it, and the text is about the project. */
function isPathMeant(deadEnd: DeadEnd, reference: Reference, footing: Footing): boolean {
  const { file, path } = deadEnd;
  if (footing === 'none' && (mayBeGeneric(file) || !USUAL_TOP.test(path))) return false;
  if (isDemanded(file, reference)) return true;
  if (!isAboutProject(deadEnd, footing) || !isWrittenByHand(file, reference)) return false;
  return (reference.kind === 'word' ? isWordMeant : isNamedAsFact)(deadEnd, reference, footing);
}

/** No tree for any project has this many of ours by chance. */
const FILES_OF_OWN_TREE = 8;

function isDrawnAsFact(deadEnd: DeadEnd, reference: Reference, footing: Footing): boolean {
  const { file, path, wholePath, company, isAmongLivePaths } = deadEnd;
  // The top of a tree is often just a name for the project.
  if (!/(\/|\.[a-z]+)$/.test(path) || company.live.some(({ under }) => under?.startsWith(wholePath))) return false;
  const { alive, gone } = tallyAround(file, company, reference.span);
  const isFirmlyOwn = footing !== 'none' && SOURCE_FILE.test(path) && alive >= Math.max(gone, FILES_OF_OWN_TREE);
  if (mayBeGeneric(file)) return isAmongLivePaths && (isFirmlyOwn || (footing === 'folder' && alive > 2 * gone));
  return 2 * alive >= Math.max(gone, 4) || (isAmongLivePaths && footing === 'folder');
}

const isBare = ({ wholePath }: DeadEnd): boolean => !/[^.]\/./.test(wholePath);

function isListedAsFact(deadEnd: DeadEnd, reference: Reference, footing: Footing): boolean {
  const { file, path, company, isAmongLivePaths } = deadEnd;
  const hasOwnFolder = !isBare(deadEnd) && footing !== 'none';
  // A text for any project lists the files of many, and some of them exist by chance.
  const isOwnList = !mayBeGeneric(file) || hasOwnFolder || (isAmongLivePaths && SOURCE_FILE.test(path));
  const isPath = hasOwnFolder || /\/$|\.\w+$/.test(path);
  return isOwnList && isPath && isListedAmongLive(file, company, reference) && isWrittenByHand(file, reference);
}

const isPartOfSkill = (file: ReferringFile, reference: Reference): boolean =>
  !!file.skillFolder && FILE_OF_SKILL.test(reference.path) && reference.kind !== 'word' && isPointedTo(file, reference);

function isGivenAsFact(deadEnd: DeadEnd, reference: Reference, footing: Footing): boolean {
  if (reference.kind === 'tree') return isDrawnAsFact(deadEnd, reference, footing);
  if (isPartOfSkill(deadEnd.file, reference) || isListedAsFact(deadEnd, reference, footing)) return true;
  return isBare(deadEnd) ? isBareNameMeant(deadEnd, reference) : isPathMeant(deadEnd, reference, footing);
}

/** Its block is labelled as one, it is the block's title, or few of the many paths in it exist. */
function isInSample({ file, company }: DeadEnd, { span, block }: Reference): boolean {
  const { source } = file.text;
  if (file.references.headingsAbove(span).some(isExampleHeading) || isIllustration(source, span, block)) return true;
  if (block === undefined) return false;
  const { alive, gone } = tallyAround(file, company, span);
  return gone > Math.max(2 * alive, 3) || isTitleOfSample(source, span, block);
}

export function isReliedOn(deadEnd: DeadEnd, reference: Reference, footing: Footing): boolean {
  const { file } = deadEnd;
  const { source } = file.text;
  const isTextOfLink = source.startsWith('`](', reference.span.end);
  if (file.isNote || isTextOfLink || !isGivenAsFact(deadEnd, reference, footing)) return false;
  if (isInSample(deadEnd, reference) && !isNeededByCommand(file, reference)) return false;
  return !isStillToBeMade(source, reference.span);
}
