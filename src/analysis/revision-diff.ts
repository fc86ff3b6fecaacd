import type { AddedText, Addition, Assistant, Launch } from '../assistants/assistant';
import { getOrMake, uniqueBy } from '../base/collections';
import type { Pacer } from '../base/pacer';
import type { Change, CountedChange, FolderChanges, RevisionDiff } from '../model/diff';
import { contextOf, receivedIn, totalTokens } from '../model/stack';
import { parentOf } from '../workspace/project-folders';
import {
  type FolderPairs,
  followRenames,
  pairsByName,
  type ReadingPair,
  type ScannedLaunch,
  withoutOrphans,
} from './reading-pairs';
import { type FolderCount, spreadOver } from './spread';
import type { Given } from './text-diff/reached-files';
import { followText, isSameText } from './text-diff/text-changes';

export interface DiffSide extends ScannedLaunch {
  readonly launchesBelow: readonly Launch[];
}

type Renames = ReadonlyMap<string, string>;

const NO_RENAMES: Renames = new Map();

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

function changesByInstruction(folders: readonly FolderChanges[]): RevisionDiff['instructions'] {
  const byKey = new Map<string, { change: Change; counts: FolderCount[] }>();
  for (const { folder, changes } of folders) {
    for (const { files, ...change } of changes)
      getOrMake(byKey, keyOf(change), () => ({ change, counts: [] })).counts.push({ folder, files });
  }
  return [...byKey.values()].map(({ change, counts }) => ({ ...change, ...spreadOver(counts) }));
}

/** `renames` leads from the old path of each moved file to its new one. */
export async function diffLaunches(
  assistant: Assistant,
  before: DiffSide,
  after: DiffSide,
  pacer: Pacer,
  renames: Renames,
): Promise<RevisionDiff> {
  const byName = await pairsByName(assistant, before, after, pacer);
  const folders = await withoutOrphans(followRenames(byName, renames), after);
  const givenOn = async ({ launch, launchesBelow }: DiffSide, side: 'before' | 'after'): Promise<Given> => ({
    launch,
    stack: await assistant.stack(launch, {}),
    stacksBelow: await Promise.all(launchesBelow.map((below) => assistant.stack(below, {}))),
    reads: folders.map(({ relative, pairs }) => ({ relative, additions: pairs.map((pair) => pair[side]) })),
  });
  const old = await givenOn(before, 'before');
  const now = await givenOn(after, 'after');
  const followed = await followText(old, now, pacer);
  const byFolder = changesByFolder(folders, renames);

  const isDetermined = (pair: ReadingPair): boolean => !pair.before.undetermined && !pair.after.undetermined;
  return {
    launch: {
      tokensBefore: totalTokens(contextOf(old.stack)),
      tokensAfter: totalTokens(contextOf(now.stack)),
      changes: changesBetween(receivedIn(old.stack), receivedIn(now.stack)),
    },
    folders: byFolder,
    instructions: changesByInstruction(byFolder),
    text: followed.text,
    complete:
      followed.complete &&
      [before, after].every(({ project }) => project.complete) &&
      !after.project.unreadableFolders.length &&
      [old.stack, now.stack].every(({ undetermined }) => !undetermined.length) &&
      folders.every(({ pairs }) => pairs.every(isDetermined)),
  };
}
