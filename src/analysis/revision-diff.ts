import type { Addition, Assistant, Launch, Part } from '../assistants/assistant';
import { getOrMake } from '../base/collections';
import type { Pacer } from '../base/pacer';
import { withLineEnding } from '../base/text';
import { contextOf, totalTokens } from '../model/stack';
import { mergeProjects, parentOf } from '../workspace/project-folders';
import { scanProject } from '../workspace/scan';
import { withoutMemoryFiles } from './covered-files';

export interface Change {
  readonly path: string;
  readonly change: 'gained' | 'lost' | 'edited';
  /** After minus before. */
  readonly tokens: number;
}

export interface FolderChanges {
  /** Relative to the launch folder. Subfolders with the same changes are counted in. */
  readonly folder: string;
  readonly changes: (Change & { files: number })[];
}

export interface RevisionDiff {
  readonly launch: { readonly tokensBefore: number; readonly tokensAfter: number; readonly changes: readonly Change[] };
  readonly folders: readonly FolderChanges[];
  readonly complete: boolean;
}

function changesBetween(before: readonly Part[], after: readonly Part[]): Change[] {
  const byPath = (list: readonly Part[]): Map<string, Part> => new Map(list.map((it) => [it.path, it]));
  const [old, now] = [byPath(before), byPath(after)];
  return [...new Set([...now.keys(), ...old.keys()])].flatMap((path): Change[] => {
    const [a, b] = [old.get(path), now.get(path)];
    // A checkout may have other line endings than its commits.
    if (a && b && withLineEnding(a.text, '\n') === withLineEnding(b.text, '\n')) return [];
    return [{ path, change: a && b ? 'edited' : b ? 'gained' : 'lost', tokens: (b?.tokens ?? 0) - (a?.tokens ?? 0) }];
  });
}

export async function diffLaunches(
  assistant: Assistant,
  before: Launch,
  after: Launch,
  pacer: Pacer,
): Promise<RevisionDiff> {
  const projects = [await scanProject(before, pacer), await scanProject(after, pacer)] as const;
  const [oldCoverage, newCoverage] = [assistant.coverage(before), assistant.coverage(after)];
  const known = new Map<Addition, Map<Addition, Change[]>>();
  const reported = new Map<string, { signature: string; entry: FolderChanges }>();
  const folders: FolderChanges[] = [];
  const [oldStack, newStack] = [await assistant.stack(before, {}), await assistant.stack(after, {})];
  let complete =
    projects.every((project) => project.complete) && !oldStack.undetermined.length && !newStack.undetermined.length;
  for (const folder of withoutMemoryFiles(mergeProjects(...projects))) {
    const [old, now] = [await oldCoverage.of(folder, pacer), await newCoverage.of(folder, pacer)];
    const counts = new Map<string, Change & { files: number }>();
    old.forEach((a, index) => {
      const b = now[index] ?? a;
      complete &&= !a.undetermined && !b.undetermined;
      for (const change of getOrMake(
        getOrMake(known, a, () => new Map()),
        b,
        () => changesBetween(a.parts, b.parts),
      )) {
        getOrMake(counts, `${change.change} ${change.path}`, () => ({ ...change, files: 0 })).files += 1;
      }
    });
    const signature = [...counts.keys()].sort().join('\n');
    const above = reported.get(parentOf(folder.relative));
    if (above && (above.signature === signature || !folder.files.length)) {
      for (const change of above.entry.changes)
        change.files += counts.get(`${change.change} ${change.path}`)?.files ?? 0;
      reported.set(folder.relative, above);
    } else if (counts.size) {
      const entry = { folder: folder.relative || './', changes: [...counts.values()] };
      folders.push(entry);
      reported.set(folder.relative, { signature, entry });
    }
  }
  const [tokensBefore, tokensAfter] = [totalTokens(contextOf(oldStack)), totalTokens(contextOf(newStack))];
  return {
    launch: { tokensBefore, tokensAfter, changes: changesBetween(contextOf(oldStack), contextOf(newStack)) },
    folders,
    complete,
  };
}
