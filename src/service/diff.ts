import { diffLaunches, type RevisionDiff } from '../analysis/revision-diff';
import { type Launch, wordsOf } from '../assistants/assistant';
import type { Words } from '../model/words';
import { atRevision, type Side } from '../workspace/git/revision';
import { PathNames } from '../workspace/path-names';
import { type At, type Context, launchAt } from './context';

export type { Change, FolderChanges } from '../analysis/revision-diff';

export interface DiffAnswer extends RevisionDiff {
  readonly words: Words;
  /** Unchanged files outside a sparse checkout, which a partial clone has not fetched. They count as empty. */
  readonly unfetched: readonly string[];
  /** For each path in the answer. */
  readonly shownPaths: Readonly<Record<string, string>>;
}

/** `main...` means the merge base with `main`. */
export async function since(context: Context, params: At & { readonly revision: string }): Promise<DiffAnswer> {
  const { engine, pacer } = context;
  const { assistant, launch } = await launchAt(context, params);
  const launchOn = async ({ fileSystem, git }: Side): Promise<Launch> =>
    fileSystem === engine.fileSystem
      ? launch
      : engine.over({ fileSystem, git }).launch(assistant, launch.folder, params.addedFolders);

  return atRevision(launch, params.revision, engine.fileSystem, async (comparison) => {
    const [before, after, renames] = await Promise.all([
      launchOn(comparison.before),
      launchOn(comparison.after),
      comparison.renames(),
    ]);
    const diff = await diffLaunches(assistant, before, after, pacer, renames);
    const unfetched = comparison.unfetched().filter((path) => launch.disk.paths.name(path) !== '.gitignore');
    const changed = [diff.launch, ...diff.folders].flatMap(({ changes }) => changes.map(({ path }) => path));
    const names = new PathNames(launch);
    const shownPaths = Object.fromEntries([...changed, ...unfetched].map((path) => [path, names.path(path)]));
    return { ...diff, complete: diff.complete && !unfetched.length, unfetched, shownPaths, words: wordsOf(assistant) };
  });
}
