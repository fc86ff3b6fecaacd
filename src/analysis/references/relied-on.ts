// Whether a text needs a path to be there. A path that git never had may still be a plan or an example.
import { lineAround } from '../../base/text';
import type { Reference } from '../../formats/references';
import { comesFromRun, isIllustration, isStillToBeMade, tellsToRead } from '../../formats/removal-words';
import { isNeededByCommand } from './command-arguments';
import { type DeadEnd, FILE_IN_FOLDER } from './dead-ends';
import { mayBeGeneric, mayNameItsOutput } from './dead-reference';
import type { ReferringFile } from './referring-files';

/** How much of a path the project has: its folder, a folder further up, or nothing. */
export type Footing = 'folder' | 'above' | 'none';

/** The start of a list item, a table cell or a line, as in "- `src/a.ts`: the parser". */
const STARTS_ENTRY = /(^\s*([-*+]|\d+\.)?|\|) *[*`]{0,3}$/;

const POINTS_TO = /\b(in|from|via|by|see) [*`]{0,3}$/i;

export const SOURCE_FILE =
  /[^./]\.([cm]?[jt]sx?|py|rb|go|rs|java|kt|swift|cs|cpp|[ch]|php|exs?|dart|vue|svelte|astro|s?css|sql|prisma|sh|ps1)$/;

const PAGE = /\.mdx?$/;

/** Other data, and logs, mostly come from a run. */
const SETTINGS_FILE = /\.(ya?ml|toml|json)$/;

/** Its last name has no dot, unlike `log.Setup`, and starts with no capital, unlike `app/Mailer`. Those are names in code. */
const FOLDER = /(\/|(^|\/)[^./A-Z][^./]*)$/;

/** If the project has all three folders above it, the path was not written for any project. */
const DEEP_PATH = /^\w([^/]*\/){3}./;

const MANIFEST = /^(requirements[\w-]*\.txt|pyproject\.toml|package\.json|Cargo\.toml|docker-compose[\w.-]*\.ya?ml)$/;

/** Unlike `origin/main` or `client/api.c`, these start a path of one's own project. */
const USUAL_TOP = /^(\.\/)?(src|apps?|packages|crates|docs|scripts|tests?|backend|frontend|\.github|\.claude)\//;

/** Where a skill keeps its own pages. */
const PAGE_OF_SKILL = /^(\.\/)?(references?|rules|resources)\//;

const TEST_FILE = /\/(test_\w+|[\w-]+[._](test|spec))\.\w+$/;

/** Claude will look for it, so it is a mistake even if it never was there. */
export const isPageToRead = (file: ReferringFile, { kind, path, span }: Reference): boolean =>
  kind === 'code' && PAGE.test(path) && FILE_IN_FOLDER.test(path) && tellsToRead(file.text.source, span);

function leadOf({ text: { source } }: ReferringFile, { span }: Reference): string {
  return source.slice(Math.max(lineAround(source, span.start).start, span.start - 40), span.start);
}

/** A bare name is as often a library, a file of a run or a pattern for names, so the words have to point to it. */
function isBareNameMeant({ file, path, isAmongLivePaths }: DeadEnd, reference: Reference): boolean {
  if (mayBeGeneric(file) || /^[._]\w/.test(path)) return false;
  if (MANIFEST.test(path)) return reference.kind !== 'prose';
  if (reference.kind === 'word') {
    const isWritten = SOURCE_FILE.test(path) || FOLDER.test(path);
    return isAmongLivePaths && isWritten && isNeededByCommand(file, reference);
  }
  if (PAGE.test(path)) return path.startsWith('../') || tellsToRead(file.text.source, reference.span);
  const lead = leadOf(file, reference);
  const isPointedTo = reference.kind === 'code' && (STARTS_ENTRY.test(lead) || POINTS_TO.test(lead));
  return isAmongLivePaths && isPointedTo && SOURCE_FILE.test(path) && !/^\w+\.js$/.test(path);
}

/** A word of a command or of code is mostly an example, unless the command needs it or its line is about it. */
function isWordMeant({ file, path, isAmongLivePaths }: DeadEnd, reference: Reference, footing: Footing): boolean {
  if (isNeededByCommand(file, reference)) return true;
  if (!isAmongLivePaths || mayNameItsOutput(file)) return false;
  if (mayBeGeneric(file)) return TEST_FILE.test(path) && footing === 'folder';
  const headsLine = /^\s*(#|\/\/|[-*]|\d+\.)?\s*$/.test(leadOf(file, reference));
  return TEST_FILE.test(path) || (headsLine && (SOURCE_FILE.test(path) || PAGE.test(path) || path.endsWith('/')));
}

function isNamedAsFact(deadEnd: DeadEnd, reference: Reference, footing: Footing): boolean {
  const { file, path, isAmongLivePaths } = deadEnd;
  const { source } = file.text;
  if (footing === 'folder' && /\bupdate `$/i.test(leadOf(file, reference))) return true;
  const isOfProject = isAmongLivePaths || (footing === 'folder' && DEEP_PATH.test(path));
  if (mayBeGeneric(file) && !isOfProject) return false;
  if (SOURCE_FILE.test(path)) return true;
  if (comesFromRun(source, reference.span)) return false;
  if (mayNameItsOutput(file) && !tellsToRead(source, reference.span)) return false;
  if (SETTINGS_FILE.test(path)) return footing === 'folder';
  return PAGE.test(path) || (FOLDER.test(path) && (path.endsWith('/') || USUAL_TOP.test(path)));
}

function isDrawnAsFact({ file, path, isAmongLivePaths, isInLiveTree }: DeadEnd, footing: Footing): boolean {
  const isOfProject = isInLiveTree || (isAmongLivePaths && footing === 'folder');
  return isOfProject && !mayBeGeneric(file) && /(\/|\.[a-z]+)$/.test(path);
}

function isGivenAsFact(deadEnd: DeadEnd, reference: Reference, footing: Footing): boolean {
  const { file, path } = deadEnd;
  if (reference.kind === 'tree') return isDrawnAsFact(deadEnd, footing);
  if (!/[^.]\/./.test(path)) return isBareNameMeant(deadEnd, reference);
  if (file.skillFolder && PAGE_OF_SKILL.test(path) && isPageToRead(file, reference)) return true;
  if (footing === 'none' && (mayBeGeneric(file) || !USUAL_TOP.test(path))) return false;
  return (reference.kind === 'word' ? isWordMeant : isNamedAsFact)(deadEnd, reference, footing);
}

export function isReliedOn(deadEnd: DeadEnd, reference: Reference, footing: Footing): boolean {
  const { text, isNote } = deadEnd.file;
  const isTextOfLink = text.source.startsWith('`](', reference.span.end);
  const isSample = deadEnd.isInDeadBlock || isIllustration(text.source, reference.span, reference.block);
  if (isNote || isTextOfLink || (isSample && !isNeededByCommand(deadEnd.file, reference))) return false;
  return isGivenAsFact(deadEnd, reference, footing) && !isStillToBeMade(text.source, reference.span);
}
