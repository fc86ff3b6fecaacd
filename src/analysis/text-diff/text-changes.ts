// Follows each passage from a revision to the present. Only the files that differ are parsed, and those that may hold a copy.
import { filterAsync, getOrMake } from '../../base/collections';
import type { Pacer } from '../../base/pacer';
import { withLineEnding } from '../../base/text';
import { MASK } from '../../formats/key-values';
import type { ReachingText, TextChanges } from '../../model/diff';
import { isShared } from '../../workspace/git/sharing';
import type { Site } from '../../workspace/site';
import { identityOf } from '../edits/judge/reach';
import { comparePassages, type Pair, wordsIn } from '../passages';
import {
  findReachedFiles,
  type Given,
  type ReachedFile,
  type ReachedFiles,
  withFilesStillNamed,
} from './reached-files';
import { type ReachedPassage, readPassages } from './reached-passages';

interface Side {
  readonly site: Site;
  readonly files: ReachedFiles;
}

interface Differing {
  readonly before: ReachedPassage[];
  readonly after: ReachedPassage[];
  /** False if a file is past our limits. Its passages are on neither side. */
  readonly complete: boolean;
}

/** A checkout may have other line endings than its commits. */
export const isSameText = (a: string, b: string): boolean =>
  a === b || withLineEnding(a, '\n') === withLineEnding(b, '\n');

const isUnchanged = (old?: ReachedFile, now?: ReachedFile): boolean =>
  !!old && !!now && old.loads.when === now.loads.when && isSameText(old.text, now.text);

async function passagesAt({ site, files }: Side, identity: string): Promise<ReachedPassage[] | undefined> {
  const file = files.get(identity);
  return file ? readPassages(site.disk, identity, file) : [];
}

async function readDiffering(before: Side, after: Side, unknown: Set<string>, pacer: Pacer): Promise<Differing> {
  const olds: ReachedPassage[][] = [];
  const news: ReachedPassage[][] = [];
  let complete = true;
  for (const identity of new Set([...before.files.keys(), ...after.files.keys()])) {
    if (unknown.has(identity) || isUnchanged(before.files.get(identity), after.files.get(identity))) continue;
    await pacer.pause();
    const [old, now] = [await passagesAt(before, identity), await passagesAt(after, identity)];
    if (old && now) {
      olds.push(old);
      news.push(now);
    } else complete = false;
  }
  return { before: olds.flat(), after: news.flat(), complete };
}

/** By its text, the copy of each passage that loads most widely. A file is parsed only if it has all words of one. */
async function findCopies(
  passages: readonly ReachedPassage[],
  side: Side,
  pacer: Pacer,
): Promise<Map<string, ReachedPassage>> {
  const copies = new Map<string, ReachedPassage>();
  if (!passages.length) return copies;
  // Keys are masked in the passages, and not yet in the files.
  const wanted = passages.map(({ text }) => [...wordsIn(text.replaceAll(MASK, ' '))]);
  for (const [identity, { text }] of side.files) {
    await pacer.pause();
    const present = wordsIn(text);
    if (!wanted.some((words) => words.every((word) => present.has(word)))) continue;
    for (const passage of (await passagesAt(side, identity)) ?? []) getOrMake(copies, passage.text, () => passage);
  }
  return copies;
}

const hasMoved = ({ before, after }: Pair<ReachedPassage>): boolean =>
  before.identity !== after.identity || before.file.loads.when !== after.file.loads.when;

function inOldOrder(pairs: readonly Pair<ReachedPassage>[], { before }: Differing): Pair<ReachedPassage>[] {
  const byOld = new Map(pairs.map((pair) => [pair.before, pair]));
  return before.flatMap((passage) => byOld.get(passage) ?? []);
}

async function findPrivateFiles(site: Site, passages: readonly ReachedPassage[]): Promise<Set<string>> {
  const { paths, assistantFiles } = site.disk;
  const isPrivate = async (path: string): Promise<boolean> =>
    assistantFiles.hasPersonalName(paths.name(path)) || !(await isShared(site, path));
  return new Set(await filterAsync(new Set(passages.map(({ path }) => path)), isPrivate));
}

export async function followText(
  old: Given,
  now: Given,
  pacer: Pacer,
): Promise<{ readonly text: TextChanges; readonly complete: boolean }> {
  const before = { site: old.launch, files: await findReachedFiles(old, pacer) };
  const reachedNow = await findReachedFiles(now, pacer);
  const after = { site: now.launch, files: await withFilesStillNamed(now.launch, reachedNow, before.files) };
  const undetermined = [old, now].flatMap(({ launch, stack }) =>
    stack.undetermined.map(({ path }) => identityOf(launch.disk, path)),
  );
  const differing = await readDiffering(before, after, new Set(await Promise.all(undetermined)), pacer);
  const { same, edited, added, lost: gone } = comparePassages(differing.before, differing.after);

  // A file that git ignores, such as CLAUDE.local.md, is the same on both sides: text that went there is such a copy.
  const copies = await findCopies(gone, after, pacer);
  const toCopies = gone.flatMap((passage) => {
    const copy = copies.get(passage.text);
    return copy ? { before: passage, after: copy } : [];
  });
  const moved = inOldOrder([...same, ...toCopies].filter(hasMoved), differing);
  const lost = gone.filter(({ text }) => !copies.has(text));

  const present = [...added, ...[...moved, ...edited].map((pair) => pair.after)];
  const privateFiles = await findPrivateFiles(after.site, present);
  const describe = ({ path, line, text, file }: ReachedPassage): ReachingText => ({
    path,
    line,
    text,
    loads: file.loads,
    ...(privateFiles.has(path) && { private: true }),
  });
  const text: TextChanges = {
    lost: lost.map(describe),
    moved: moved.map(({ before: { path, line }, after }) => ({ ...describe(after), from: { path, line } })),
    added: added.map(describe),
    edited: inOldOrder(edited, differing).map(({ before: { path, line, text }, after }) => ({
      ...describe(after),
      from: { path, line, text },
    })),
  };
  return { text, complete: differing.complete };
}
