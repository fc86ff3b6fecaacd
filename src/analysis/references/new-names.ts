// What became of a missing path, in words and as an edit.
import { uniqueBy } from '../../base/collections';
import { leafOfName } from '../../base/paths';
import type { TextEdit } from '../../base/text';
import { type Reference, writeReference } from '../../formats/references';
import { givesExample, sentenceAround } from '../../formats/removal-words';
import { NAME_IN_ANY_FOLDER } from '../../workspace/git/namesakes';
import { trackedFiles } from '../../workspace/git/tracked';
import { type Site, topFolderOf } from '../../workspace/site';
import type { DeadEnd } from './dead-ends';
import { type DeadReference, FILE_IN_FOLDER } from './dead-reference';
import { linkTextEdits, type Moved } from './moved-references';
import { type Evidence, hasDrained, isDistinct, NAME_IN_ANY_PROJECT } from './path-evidence';
import type { Reading } from './referring-files';
import { trackedEndings } from './shortened-paths';
import { findFolderInPlaceOf } from './split-files';

interface NewName {
  readonly to: string;
  readonly shown: string;
  readonly leavesBase: boolean;
}

/** How the text would name `target`, and how a message does. */
export function nameInText(site: Site, { kind, path, file }: DeadEnd, base: string, target: string): NewName {
  const { paths } = site.disk;
  const fromBase = paths.relative(base, target);
  const fromTop = paths.relative(topFolderOf(site), target);
  // A short path or a line of a tree cannot name a file outside its folder.
  const leavesBase = kind !== 'link' && fromBase.startsWith('../') && !path.startsWith('../');
  // A bare name says less than the path that it would replace.
  const losesFolder =
    kind === 'code' && FILE_IN_FOLDER.test(path) && !fromBase.includes('/') && !file.bases.includes(base);
  const to = leavesBase || losesFolder ? fromTop : fromBase;
  // The top of a tree may be a made-up name.
  return { to, shown: kind === 'tree' ? fromTop : to, leavesBase };
}

/** A code span may be the text of a link that repeats it. */
function editsOf(source: string, place: Reference, to: string): TextEdit[] {
  const { path, span } = place;
  const edit = { ...span, text: writeReference(place, to) };
  if (!source.startsWith(`\`](${path})`, span.end)) return [edit];
  const start = span.end + '`]('.length;
  return [edit, { start, end: start + path.length, text: writeReference({ ...place, kind: 'link' }, to) }];
}

function renameTo(
  { disk }: Site,
  { file }: DeadEnd,
  move: Reading & { readonly successor: string },
  to: string,
  places: readonly Reference[],
): DeadReference['rename'] {
  const moved: Moved = (path) => (path === move.target ? move.successor : path);
  const all = places.flatMap((place) => [
    ...(place.kind === 'link' ? linkTextEdits(disk.paths, file, place, move, moved) : []),
    ...editsOf(file.text.source, place, to),
  ]);
  const edits = uniqueBy(all, ({ start }) => start);
  return edits.length ? { to, edits } : undefined;
}

/** What was put away is no longer what the text speaks of. */
const ARCHIVE = /(^|\/)[._]?(archived?|attic|deprecated)\//i;
const OLD_COPY = /[-_.](old|bak|backup)(\.\w+)?$/i;

const IN_FORCE = /\b(active|current|canonical|latest|source of truth)\b/i;

function isNoSuccessor({ disk }: Site, deadEnd: DeadEnd, evidence: Evidence, to: string): boolean {
  const { path, file, references } = deadEnd;
  if (hasDrained(disk.paths, deadEnd, evidence) || (OLD_COPY.test(to) && !OLD_COPY.test(path))) return true;
  if (!ARCHIVE.test(to) || ARCHIVE.test(path)) return false;
  return !to.endsWith('.md') || references.some(({ span }) => IN_FORCE.test(sentenceAround(file.text.source, span)));
}

/** Git pairs files by their likeness alone. One that kept neither its name nor its folder may do another job. */
function isOnlyAlike({ disk: { paths } }: Site, { kind, target, newTarget = target }: Evidence): boolean {
  const stemOf = (path: string): string => paths.name(path).replace(/\..*/, '').replace(/[-_]/g, '').toLowerCase();
  const keepsName = stemOf(newTarget).includes(stemOf(target));
  return kind === 'history' && !keepsName && paths.parent(newTarget) !== paths.parent(target);
}

/** One arm of `{a,b}` cannot be rewritten alone. An example or a banned command would say something else with another path. */
function mayRewrite({ file: { text } }: DeadEnd, { kind, span }: Reference): boolean {
  const isArm = text.source.slice(span.start, span.end).includes('{');
  const isBanned = kind === 'word' && /\b(never|do not|don.t)\b/i.test(sentenceAround(text.source, span));
  return !isArm && !isBanned && (kind === 'link' || !givesExample(text.source, span));
}

/** Git loses track of a file that was rewritten on its way. One file of the same name is a lead, but too weak for a fix. */
async function describeNamesake(site: Site, { kind, path, wholePath }: DeadEnd, { target }: Evidence): Promise<string> {
  const { paths } = site.disk;
  const tracked = trackedEndings(await trackedFiles(site));
  const inOtherCase = tracked.inOtherCase(paths.relative(topFolderOf(site), target));
  const longer = FILE_IN_FOLDER.test(path) ? tracked.endingIn(path) : [];
  if (inOtherCase || longer.length === 1) return ` The project has ${inOtherCase ?? longer[0]}.`;
  const saysWhere = kind === 'link' || FILE_IN_FOLDER.test(wholePath);
  const name = leafOfName(path);
  if (!saysWhere || NAME_IN_ANY_PROJECT.test(name) || NAME_IN_ANY_FOLDER.test(name)) return '';
  // Pages are often named in capitals, as `API-TERMS.md` is.
  const isTelling = isDistinct(path) || isDistinct(path.toLowerCase());
  const isOneFolderDown = (other: string): boolean =>
    paths.resolve(topFolderOf(site), other, '../..') === paths.parent(target);
  const all = tracked.endingIn(name);
  const [namesake, ...others] = isTelling ? all : all.filter(isOneFolderDown);
  return namesake && !others.length ? ` The project has ${namesake}.` : '';
}

/** A tree's first line may be a name for the project, and no folder in it. */
function withoutLabel(site: Site, { kind, wholePath }: DeadEnd, { target }: Evidence): string {
  const rest = wholePath.slice(wholePath.indexOf('/') + 1);
  const isFromTop = kind === 'tree' && site.disk.paths.resolve(topFolderOf(site), `./${rest}`) === target;
  return isFromTop ? rest : wholePath;
}

export async function describe(
  site: Site,
  deadEnd: DeadEnd,
  evidence: Evidence,
  places: readonly Reference[],
): Promise<Pick<DeadReference, 'message' | 'rename'>> {
  const { source } = deadEnd.file.text;
  const wholePath = withoutLabel(site, deadEnd, evidence);
  const { kind, base, target, newTarget } = evidence;
  const folder = kind === 'history' ? await findFolderInPlaceOf(site, target, newTarget) : undefined;
  const successor = folder ?? newTarget;
  if (!successor) {
    const absence = kind === 'history' ? `${wholePath} was removed.` : `There is no ${wholePath}.`;
    return { message: absence + (await describeNamesake(site, deadEnd, evidence)) };
  }
  const { to, shown, leavesBase } = nameInText(site, deadEnd, base, successor);
  const move = { base, target, successor };
  const editable = places.filter((place) => !(leavesBase && place.kind === 'tree') && mayRewrite(deadEnd, place));
  // A command that ran the file cannot run a folder, and must not run some other file.
  const outsideCommands = editable.filter((place) => place.kind !== 'word');
  if (folder) {
    // A folder has no line and no member, as `a.ts:12` and `a.ts#parse` do.
    const wholeFiles = outsideCommands.filter(({ span }) => !/^[:#]\w/.test(source.slice(span.end, span.end + 2)));
    return {
      message: `${wholePath} became the folder ${shown}/.`,
      rename: renameTo(site, deadEnd, move, `${to}/`, wholeFiles),
    };
  }
  const toRewrite = isOnlyAlike(site, evidence) ? outsideCommands : editable;
  const rename = isNoSuccessor(site, deadEnd, evidence, to) ? undefined : renameTo(site, deadEnd, move, to, toRewrite);
  if (kind !== 'history') return { message: `${wholePath} is spelled ${shown}.`, rename };
  if ((await trackedFiles(site)).entryAt(successor))
    return { message: `${wholePath} was renamed to ${shown}.`, rename };
  // The other folder may well have been there before.
  return { message: `The files of ${wholePath} were moved to ${shown || '.'}/.`, rename };
}
