// What moves do to the paths in one text: the edits that keep them true, and the places that no edit can mend.
import { uniqueBy } from '../../base/collections';
import type { Paths } from '../../base/paths';
import type { Span, TextEdit } from '../../base/text';
import { findPathWords, type Reference, writeReference } from '../../formats/references';
import type { Disk } from '../../workspace/disk';
import { isUtf8 } from '../../workspace/file-system';
import { FILE_IN_FOLDER } from './dead-reference';
import { listedFolderOf } from './listed-names';
import { type Reading, readingsOf, type ReferringFile } from './referring-files';

/** Gives the new name of any path. */
export type Moved = (path: string) => string;

export interface FollowedReferences {
  readonly edits: readonly TextEdit[];
  /** The places that seem to name an old path, as in a sentence. Some may be among the edited ones. */
  readonly leftovers: readonly Span[];
}

/** The end of `[text](`, if the text may be a path. A line number can follow it. */
const PATH_AS_LINK_TEXT = /\[`?([^\s[\]`:#]*[./][^\s[\]`:#]*)(?:[:#][\w-]+)?`?\]\(\s*(?:<|mdc:)?$/d;
const LONGEST_LINK_TEXT = 400;

const CHANGES_FOLDER = /(?:^|[\s;&(])(?:cd|pushd)\s+\S+\s/;

/** The spans that touch none of `others`. */
export const outside = (spans: readonly Span[], others: readonly Span[]): Span[] =>
  spans.filter(({ start, end }) => !others.some((other) => other.start < end && start < other.end));

export async function firstThatExists(disk: Disk, readings: readonly Reading[]): Promise<Reading | undefined> {
  for (const reading of readings) if (await disk.exists(reading.target)) return reading;
  return undefined;
}

/** Undefined if the reference is still right as it is written. */
function newPath(
  paths: Paths,
  file: ReferringFile,
  { kind }: Reference,
  reading: Reading,
  moved: Moved,
): string | undefined {
  const isBeside = reading.base === paths.parent(file.path);
  const followsFile = isBeside && (kind === 'link' || !file.bases.includes(reading.base));
  const base = followsFile ? paths.parent(moved(file.path)) : moved(reading.base);
  const path = paths.relative(base, moved(reading.target));
  return path === paths.relative(reading.base, reading.target) ? undefined : path;
}

/** For a link whose text repeats its target, or the end of it: `[api/a.ts](../src/api/a.ts)`. */
export function linkTextEdits(
  paths: Paths,
  file: ReferringFile,
  link: Reference,
  reading: Reading,
  moved: Moved,
): TextEdit[] {
  const offset = Math.max(0, link.span.start - LONGEST_LINK_TEXT);
  const found = PATH_AS_LINK_TEXT.exec(file.text.source.slice(offset, link.span.start))?.indices?.[1];
  if (!found) return [];
  const span = { start: offset + found[0], end: offset + found[1] };
  const written = file.text.source.slice(span.start, span.end);
  const name = written.replace(/^\.?\/|\/$/g, '');
  const target = moved(reading.target);
  const base = paths.lineage(reading.target).find((folder) => paths.relative(folder, reading.target) === name);

  let path: string | undefined;
  if (written === link.path) path = newPath(paths, file, link, reading, moved);
  else if (base === undefined) return [];
  else if (!name.includes('/')) path = paths.name(target);
  else path = paths.relative(paths.contains(moved(base), target) ? moved(base) : (file.bases.at(-1) ?? base), target);
  if (path === undefined || path === name) return [];
  return [{ ...span, text: writeReference({ kind: 'code', path: written, span }, path) }];
}

/** After a `cd`, a path starts somewhere else. */
function followsCd({ references }: ReferringFile, { kind, span }: Reference): boolean {
  const snippet = kind === 'word' ? references.snippetAround(span) : undefined;
  return !!snippet && CHANGES_FOLDER.test(snippet.text.slice(0, span.start - snippet.start));
}

/** A text in `.claude/skills` may write `skills/a.md`. That is too unsure for an edit. */
function readingsFromBetween(
  paths: Paths,
  { path: own, bases: [owner] }: ReferringFile,
  { path }: Reference,
): Reading[] {
  const between =
    owner && paths.contains(owner, own) && FILE_IN_FOLDER.test(path) ? paths.below(owner, paths.parent(own)) : [];
  return between.map((base) => ({ base, target: paths.resolve(base, `./${path}`) }));
}

/** A path inside a folder that moved is outdated even if there is no such file, as with an example. */
async function isOutdated(disk: Disk, file: ReferringFile, word: Reference, moved: Moved): Promise<boolean> {
  const { paths } = disk;
  const hasMoved = (reading: Reading): boolean =>
    moved(reading.target) !== reading.target && newPath(paths, file, word, reading, moved) !== undefined;
  const readings = [...readingsOf(paths, file, word), ...readingsFromBetween(paths, file, word)];
  if (!readings.some(hasMoved)) return false;
  const existing = await firstThatExists(disk, readings);
  // `/api/users` is more likely a route.
  return existing ? hasMoved(existing) : !word.path.startsWith('/');
}

async function findOutdatedWords(disk: Disk, file: ReferringFile, moved: Moved): Promise<Span[]> {
  const spans: Span[] = [];
  for (const word of findPathWords(file.text.source))
    if (await isOutdated(disk, file, word, moved)) spans.push(word.span);
  return spans;
}

/** A bare name in a list lies in the folder that is named above it, if it is there. */
async function placeInList(disk: Disk, file: ReferringFile, reference: Reference): Promise<Reference> {
  const listed = { ...reference, under: listedFolderOf(file, reference) };
  return listed.under && (await firstThatExists(disk, readingsOf(disk.paths, file, listed))) ? listed : reference;
}

/** `disk` is from before the moves. */
export async function followReferences(disk: Disk, file: ReferringFile, moved: Moved): Promise<FollowedReferences> {
  const { paths } = disk;
  const { references, text } = file;
  const isEditable = isUtf8(text);
  const stems = new Set(references.findStems());
  const linkTexts: TextEdit[] = [];
  const edits: TextEdit[] = [];
  const stillRight: Span[] = [];
  const leftovers: Span[] = [];
  const inBold = references.findLoose().filter((it) => listedFolderOf(file, it));
  for (const written of [...references.possible, ...stems, ...inBold]) {
    const reference = await placeInList(disk, file, written);
    const reading = await firstThatExists(disk, readingsOf(paths, file, reference));
    if (!reading) continue;
    const path = newPath(paths, file, reference, reading, moved);
    const newTexts = reference.kind === 'link' ? linkTextEdits(paths, file, reference, reading, moved) : [];
    if (newTexts.length && isEditable && references.isReal(reference)) linkTexts.push(...newTexts);
    if (path === undefined) {
      if (!stems.has(reference)) stillRight.push(reference.span);
      continue;
    }
    const leavesFolder = reference.under !== undefined && path.startsWith('../');
    if (!isEditable || leavesFolder) leftovers.push(reference.span);
    else if (references.isReal(reference) && !followsCd(file, reference))
      edits.push({ ...reference.span, text: writeReference(reference, path) });
  }
  leftovers.push(...outside(await findOutdatedWords(disk, file, moved), stillRight));
  return { edits: uniqueBy([...linkTexts, ...edits], ({ start }) => start), leftovers };
}
