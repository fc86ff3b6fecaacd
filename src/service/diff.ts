import { type DiffSide, diffLaunches } from '../analysis/revision-diff';
import { type Assistant, wordsOf } from '../assistants/assistant';
import type { Engine } from '../assistants/engine';
import type { DiffAnswer, Losses, ReachingText, RevisionDiff } from '../model/diff';
import { atRevision, type Side } from '../workspace/git/revision';
import { PathNames } from '../workspace/path-names';
import { type Project, scanProject } from '../workspace/scan';
import { type At, type Context, launchAt } from './context';

/** The project at one time. All assistants share its scan. */
interface Scanned {
  readonly engine: Engine;
  readonly project: Project;
}

const pathsOfPassage = ({ path, loads }: ReachingText): string[] =>
  loads.when === 'demand' ? [path, loads.namedIn] : [path];

function pathsIn({ launch, instructions, text }: RevisionDiff, others: readonly Losses[]): string[] {
  const origins = [...text.moved, ...text.edited].map(({ from }) => from);
  const passages = [text.lost, text.moved, text.added, text.edited, ...others.map(({ lost }) => lost)].flat();
  return [...launch.changes, ...instructions, ...origins]
    .map(({ path }) => path)
    .concat(passages.flatMap(pathsOfPassage));
}

/** `main...` means the merge base with `main`. */
export async function since(context: Context, params: At & { readonly revision: string }): Promise<DiffAnswer> {
  const { pacer, assistants } = context;
  const { assistant, launch } = await launchAt(context, params);

  async function scan({ fileSystem, git }: Side): Promise<Scanned> {
    const engine = fileSystem === context.engine.fileSystem ? context.engine : context.engine.over({ fileSystem, git });
    return { engine, project: await scanProject(await engine.site(launch.folder), pacer) };
  }
  async function sideOf(reader: Assistant, { engine, project }: Scanned): Promise<DiffSide> {
    const top = await engine.launch(reader, launch.folder, params.addedFolders);
    const below = await reader.launchesBelow?.(top, project, (folder) => engine.launch(reader, folder));
    return { launch: top, project, launchesBelow: below ?? [] };
  }

  return atRevision(launch, params.revision, context.engine.fileSystem, async (comparison) => {
    const [before, after, renames] = await Promise.all([
      scan(comparison.before),
      scan(comparison.after),
      comparison.renames(),
    ]);
    const diffFor = async (reader: Assistant): Promise<RevisionDiff> =>
      diffLaunches(reader, await sideOf(reader, before), await sideOf(reader, after), pacer, renames);
    const diff = await diffFor(assistant);
    let { complete } = diff;
    const otherAssistants: Losses[] = [];
    // One that the repository has no files for has nothing to lose.
    const earlier = await assistants.findPossible(await before.engine.site(launch.folder));
    const possible = new Set([...earlier, ...(await assistants.findPossible(launch))]);
    for (const other of [...possible].filter(({ id }) => id !== assistant.id)) {
      const { text, complete: isWhole } = await diffFor(await other.load());
      if (text.lost.length) otherAssistants.push({ assistant: other.id, name: other.name, lost: text.lost });
      complete &&= isWhole;
    }
    const unfetched = comparison.unfetched().filter((path) => launch.disk.paths.name(path) !== '.gitignore');
    const names = new PathNames(launch);
    const paths = new Set([...pathsIn(diff, otherAssistants), ...unfetched]);
    return {
      ...diff,
      complete: complete && !unfetched.length,
      otherAssistants,
      unfetched,
      shownPaths: Object.fromEntries([...paths].map((path) => [path, names.path(path)])),
      assistantName: assistant.name,
      words: wordsOf(assistant),
    };
  });
}
