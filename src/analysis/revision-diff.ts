import type { Addition, Assistant, Launch, AddedText } from '../assistants/assistant';
import { getOrMake, uniqueBy } from '../base/collections';
import type { Pacer } from '../base/pacer';
import { withLineEnding } from '../base/text';
import { contextOf, totalTokens } from '../model/stack';
import { parentOf } from '../workspace/project-folders';
import { scanProject } from '../workspace/scan';
import { type FolderPairs, followRenames, pairsByName, type ReadingPair, withoutOrphans } from './reading-pairs';

export interface Change {
  readonly path: string;
  readonly change: 'gained' | 'lost' | 'edited';
  /** After minus before. */
  readonly tokens: number;
}

type CountedChange = Change & { files: number };

export interface FolderChanges {
  /** Relative to the launch folder. Subfolders with the same changes are counted in. */
  readonly folder: string;
  readonly changes: CountedChange[];
}

export interface RevisionDiff {
  readonly launch: { readonly tokensBefore: number; readonly tokensAfter: number; readonly changes: readonly Change[] };
  readonly folders: readonly FolderChanges[];
  readonly complete: boolean;
}

type Renames = ReadonlyMap<string, string>;

const NO_RENAMES: Renames = new Map();

/** A checkout may have other line endings than its commits. */
const isSameText = (a: string, b: string): boolean => a === b || withLineEnding(a, '\n') === withLineEnding(b, '\n');

function changesBetween(before: readonly AddedText[], after: readonly AddedText[], renames = NO_RENAMES): Change[] {
  const unmatched = new Map(before.map((part) => [renames.get(part.path) ?? part.path, part]));
  const changes: Change[] = [];
  for (const { path, text, tokens } of uniqueBy(after, (part) => part.path)) {
    const old = unmatched.get(path);
    unmatched.delete(path);
    if (!old) changes.push({ path, change: 'gained', tokens });
    else if (!isSameText(old.text, text)) changes.push({ path, change: 'edited', tokens: tokens - old.tokens });
  }
  for (const { path, tokens } of unmatched.values()) changes.push({ path, change: 'lost', tokens: 0 - tokens });
  return changes;
}

/** Many files share a pair of additions, which is compared once. */
function comparer(renames: Renames): (pair: ReadingPair) => Change[] {
  const known = new Map<Addition, Map<Addition, Change[]>>();
  return ({ before, after }) => {
    const withBefore = getOrMake(known, before, () => new Map());
    return getOrMake(withBefore, after, () => changesBetween(before.parts, after.parts, renames));
  };
}

const keyOf = ({ change, path }: Change): string => `${change} ${path}`;

function countChanges(changes: readonly Change[]): Map<string, CountedChange> {
  const counts = new Map<string, CountedChange>();
  for (const change of changes) getOrMake(counts, keyOf(change), () => ({ ...change, files: 0 })).files += 1;
  return counts;
}

function changesByFolder(folders: readonly FolderPairs[], renames: Renames): FolderChanges[] {
  const compareInPlace = comparer(NO_RENAMES);
  // An instruction that moved along with a file is the same instruction.
  const compareMoved = comparer(renames);
  const entries: FolderChanges[] = [];
  const countedIn = new Map<string, FolderChanges>();
  for (const { relative, pairs } of folders) {
    const counts = countChanges(pairs.flatMap((pair) => (pair.hasMoved ? compareMoved : compareInPlace)(pair)));
    const above = countedIn.get(parentOf(relative));
    const isAsAbove = above?.changes.length === counts.size && above.changes.every((it) => counts.has(keyOf(it)));
    if (above && (isAsAbove || !pairs.length)) {
      for (const change of above.changes) change.files += counts.get(keyOf(change))?.files ?? 0;
      countedIn.set(relative, above);
    } else if (counts.size) {
      const entry = { folder: relative || './', changes: [...counts.values()] };
      entries.push(entry);
      countedIn.set(relative, entry);
    }
  }
  return entries;
}

/** `renames` leads from the old path of each moved file to its new one. */
export async function diffLaunches(
  assistant: Assistant,
  oldLaunch: Launch,
  newLaunch: Launch,
  pacer: Pacer,
  renames = NO_RENAMES,
): Promise<RevisionDiff> {
  const before = { launch: oldLaunch, project: await scanProject(oldLaunch, pacer) };
  const after = { launch: newLaunch, project: await scanProject(newLaunch, pacer) };
  const oldStack = await assistant.stack(oldLaunch, {});
  const newStack = await assistant.stack(newLaunch, {});
  const byName = await pairsByName(assistant, before, after, pacer);
  const folders = await withoutOrphans(followRenames(byName, renames), after);

  const isDetermined = (pair: ReadingPair): boolean => !pair.before.undetermined && !pair.after.undetermined;
  return {
    launch: {
      tokensBefore: totalTokens(contextOf(oldStack)),
      tokensAfter: totalTokens(contextOf(newStack)),
      changes: changesBetween(contextOf(oldStack), contextOf(newStack)),
    },
    folders: changesByFolder(folders, renames),
    complete:
      [before, after].every(({ project }) => project.complete) &&
      !after.project.unreadableFolders.length &&
      [oldStack, newStack].every(({ undetermined }) => !undetermined.length) &&
      folders.every(({ pairs }) => pairs.every(isDetermined)),
  };
}
