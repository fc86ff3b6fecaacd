// Measures where each instruction file loads, and compares two such measurements.
import type { AddedText, Addition, Assistant, Launch } from '../../../assistants/assistant';
import { getOrMake } from '../../../base/collections';
import type { Pacer } from '../../../base/pacer';
import { contextOf, receivedIn, type Stack, totalTokens } from '../../../model/stack';
import type { Disk } from '../../../workspace/disk';
import type { KnownMatches } from '../../../workspace/patterns/line-classes';
import type { ProjectFolder } from '../../../workspace/scan';

/** What the assistant gets from each file, by the file's `identityOf`. */
export type Parts = ReadonlyMap<string, AddedText>;

/** What one person gets from one launch. */
export interface Reach {
  readonly launch: Launch;
  readonly stack: Stack;
  readonly atLaunch: Parts;
  readonly launchTokens: number;
  /** What reading each file of the project adds. Files that add the same share a value. */
  readonly onRead: ReadonlyMap<string, Parts>;
  /** Everything that loads at some point. */
  readonly anywhere: Parts;
  /** False if a limit of ours kept something from being judged. */
  readonly complete: boolean;
}

/** Where an instruction file loads: at launch, or else with so many files of the project. */
export interface Extent {
  readonly atLaunch: boolean;
  readonly files: number;
}

/** How the loading of one instruction file differs. */
export interface Shift {
  readonly identity: string;
  readonly part: AddedText;
  readonly before: Extent;
  readonly after: Extent;
  /** Files of the project, by their present names. Empty where it loads at launch on either side. */
  readonly gainedBy: readonly string[];
  readonly lostBy: readonly string[];
}

/** A key that is the same for a file and for every symbolic link to it. */
export async function identityOf(disk: Disk, path: string): Promise<string> {
  return disk.paths.key(disk.paths.isAbsolute(path) ? (await disk.locate(path)).realPath : path);
}

export const loadsAtAll = ({ atLaunch, files }: Extent): boolean => atLaunch || files > 0;

/** `rename` gives the name under which a file is compared. */
export async function measureReach(
  assistant: Assistant,
  launch: Launch,
  folders: readonly ProjectFolder[],
  pacer: Pacer,
  matches: KnownMatches,
  rename: (path: string) => string = (path) => path,
): Promise<Reach> {
  const { disk } = launch;
  const anywhere = new Map<string, AddedText>();
  const identities = new Map<AddedText, string>();
  async function identify(part: AddedText): Promise<string> {
    const identity = disk.paths.key(rename(await identityOf(disk, part.path)));
    identities.set(part, identity);
    anywhere.set(identity, part);
    return identity;
  }
  async function identified(list: readonly AddedText[]): Promise<Parts> {
    const parts = new Map<string, AddedText>();
    for (const part of list) parts.set(identities.get(part) ?? (await identify(part)), part);
    return parts;
  }

  const stack = await assistant.stack(launch, {});
  const atLaunch = await identified(receivedIn(stack));
  const coverage = assistant.coverage(launch, matches);
  const known = new Map<Addition, Parts>();
  const onRead = new Map<string, Parts>();
  for (const folder of folders) {
    for (const [index, addition] of (await coverage.of(folder, pacer)).entries()) {
      const parts = known.get(addition) ?? (await identified(addition.parts));
      known.set(addition, parts);
      onRead.set(rename(disk.paths.child(folder.path, folder.files[index] ?? '')), parts);
    }
  }
  const complete = !stack.undetermined.length && ![...known.keys()].some(({ undetermined }) => undetermined);
  return { launch, stack, atLaunch, launchTokens: totalTokens(contextOf(stack)), onRead, anywhere, complete };
}

interface Tally {
  before: number;
  after: number;
  readonly gainedBy: string[][];
  readonly lostBy: string[][];
}

const emptyTally = (): Tally => ({ before: 0, after: 0, gainedBy: [], lostBy: [] });

/** The files that both sides have, grouped by what they get on each. */
function groupFiles(before: Reach, after: Reach): { old: Parts; now: Parts; files: string[] }[] {
  const groups = new Map<Parts, Map<Parts, string[]>>();
  for (const [file, now] of after.onRead) {
    const old = before.onRead.get(file);
    if (!old) continue;
    const withSameOld = getOrMake(groups, old, () => new Map());
    getOrMake(withSameOld, now, () => []).push(file);
  }
  return [...groups].flatMap(([old, inner]) => [...inner].map(([now, files]) => ({ old, now, files })));
}

function tallyReads(before: Reach, after: Reach): Map<string, Tally> {
  const tallies = new Map<string, Tally>();
  for (const { old, now, files } of groupFiles(before, after)) {
    for (const identity of old.keys()) {
      const tally = getOrMake(tallies, identity, emptyTally);
      tally.before += files.length;
      if (!now.has(identity)) tally.lostBy.push(files);
    }
    for (const identity of now.keys()) {
      const tally = getOrMake(tallies, identity, emptyTally);
      tally.after += files.length;
      if (!old.has(identity)) tally.gainedBy.push(files);
    }
  }
  return tallies;
}

export function shiftsBetween(before: Reach, after: Reach): Shift[] {
  const tallies = tallyReads(before, after);
  return [...new Map([...before.anywhere, ...after.anywhere])].flatMap(([identity, part]): Shift[] => {
    const tally = tallies.get(identity) ?? emptyTally();
    const old = { atLaunch: before.atLaunch.has(identity), files: tally.before };
    const now = { atLaunch: after.atLaunch.has(identity), files: tally.after };
    const onlyOnRead = !old.atLaunch && !now.atLaunch;
    const gainedBy = onlyOnRead ? tally.gainedBy.flat() : [];
    const lostBy = onlyOnRead ? tally.lostBy.flat() : [];
    const differs = old.atLaunch !== now.atLaunch || gainedBy.length > 0 || lostBy.length > 0;
    return differs ? [{ identity, part, before: old, after: now, gainedBy, lostBy }] : [];
  });
}
