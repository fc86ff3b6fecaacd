// What reading each file of a project added at a revision, and what it adds now.
import type { Addition, Assistant, Launch } from '../assistants/assistant';
import { getOrMake } from '../base/collections';
import type { Pacer } from '../base/pacer';
import { mergeProjects } from '../workspace/project-folders';
import type { Project } from '../workspace/scan';
import { withoutMemoryFiles } from './covered-files';

export interface ScannedLaunch {
  readonly launch: Launch;
  readonly project: Project;
}

export interface ReadingPair {
  readonly path: string;
  readonly before: Addition;
  readonly after: Addition;
  /** Then `before` is what the file got under its old name. */
  readonly hasMoved?: boolean;
}

export interface FolderPairs {
  /** As in `ProjectFolder`. */
  readonly relative: string;
  readonly pairs: readonly ReadingPair[];
}

/** Treats every file as if it existed at both revisions, so that adding or deleting code is no change of instructions. */
export async function pairsByName(
  assistant: Assistant,
  before: ScannedLaunch,
  after: ScannedLaunch,
  pacer: Pacer,
): Promise<FolderPairs[]> {
  const { paths } = after.launch.disk;
  const oldCoverage = assistant.coverage(before.launch);
  const newCoverage = assistant.coverage(after.launch);
  const folders: FolderPairs[] = [];
  for (const folder of withoutMemoryFiles(after.launch, mergeProjects(before.project, after.project))) {
    const old = await oldCoverage.of(folder, pacer);
    const now = await newCoverage.of(folder, pacer);
    const pairs = folder.files.flatMap((name, index) =>
      old[index] && now[index] ? { path: paths.child(folder.path, name), before: old[index], after: now[index] } : [],
    );
    folders.push({ relative: folder.relative, pairs });
  }
  return folders;
}

const allPairs = (folders: readonly FolderPairs[]): ReadingPair[] => folders.flatMap(({ pairs }) => pairs);

/** For a file that moved, compares what it got under its old name with what it gets under its new one. */
export function followRenames(folders: readonly FolderPairs[], renames: ReadonlyMap<string, string>): FolderPairs[] {
  const byPath = new Map(renames.size ? allPairs(folders).map((pair) => [pair.path, pair]) : []);
  const replaced = new Map<string, ReadingPair[]>();
  for (const [from, to] of renames) {
    const old = byPath.get(from);
    const now = byPath.get(to);
    if (old && now) replaced.set(from, []).set(to, [{ ...now, before: old.before, hasMoved: true }]);
  }
  return folders.map(({ relative, pairs }) => ({
    relative,
    pairs: pairs.flatMap((pair) => replaced.get(pair.path) ?? pair),
  }));
}

/**
 * Counts an untouched instruction as lost when all files that it covered are gone.
 * Example: `src/api` was moved without `git mv`, and a rule still says `src/api/**`.
 */
export async function withoutOrphans(
  folders: readonly FolderPairs[],
  { launch: { disk }, project }: ScannedLaunch,
): Promise<FolderPairs[]> {
  const present = new Set(project.folders.flatMap(({ path, files }) => files.map((it) => disk.paths.child(path, it))));
  const live = new Set(allPairs(folders).flatMap(({ path, after }) => (present.has(path) ? after : [])));
  const reached = new Set([...live].flatMap(({ parts }) => parts.map(({ path }) => path)));
  const trimmed = new Map<Addition, Addition>();
  const trim = async (pair: ReadingPair): Promise<ReadingPair> => {
    const { path, after } = pair;
    if (live.has(after) || after.parts.every((part) => reached.has(part.path))) return pair;
    // It may only have become ignored.
    if (await disk.exists(path)) return pair;
    const make = (): Addition => ({ ...after, parts: after.parts.filter((part) => reached.has(part.path)) });
    return { ...pair, after: getOrMake(trimmed, after, make) };
  };
  const result: FolderPairs[] = [];
  for (const { relative, pairs } of folders) result.push({ relative, pairs: await Promise.all(pairs.map(trim)) });
  return result;
}
