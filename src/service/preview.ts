// A change that has not been made yet, as a person may see it: with its keys masked.
import { formatPatch, structuredPatch } from 'diff';
import { maskText } from '../analysis/masking';
import type { Content, FileChange } from '../model/plan';
import type { Disk } from '../workspace/disk';
import { topFolderOf } from '../workspace/site';
import type { At, Context } from './context';

interface PreviewParams extends At {
  readonly changes: readonly FileChange[];
}

export interface Patch {
  readonly patch: string;
  /** Whether a key is masked in it, or a file is not text. Git cannot apply it then. */
  readonly isInexact: boolean;
}

async function masked(disk: Disk, { path, before, after, mode }: FileChange): Promise<FileChange> {
  const mask = async (text: Content | undefined): Promise<Content | undefined> =>
    typeof text === 'string' ? maskText(disk, { text, path }) : text;
  return { path, mode, before: await mask(before), after: await mask(after) };
}

const isText = ({ before, after }: FileChange): boolean => typeof before !== 'object' && typeof after !== 'object';

function patchOf(name: string, change: FileChange): string {
  const { before, after, mode = 0 } = change;
  const [isCreate, isDelete] = [before === undefined, after === undefined];
  const textOf = (content: Content | undefined): string =>
    isText(change) && typeof content === 'string' ? content : '';
  const [oldName, newName] = [isCreate ? '/dev/null' : `a/${name}`, isDelete ? '/dev/null' : `b/${name}`];
  const patch = structuredPatch(oldName, newName, textOf(before), textOf(after), undefined, undefined, { context: 3 });
  const gitMode = mode & 0o100 ? '100755' : '100644';
  const modes = { newMode: isCreate ? gitMode : undefined, oldMode: isDelete ? gitMode : undefined };
  return formatPatch({ ...patch, ...modes, isGit: true, isCreate, isDelete, isBinary: !isText(change) });
}

export const files = ({ engine }: Context, { changes }: PreviewParams): Promise<FileChange[]> =>
  Promise.all(changes.map((change) => masked(engine.disk, change)));

/** A unified diff as git writes one: with real paths, from the top of the repository. */
export async function patch({ engine }: Context, { launchFolder, changes }: PreviewParams): Promise<Patch> {
  const { disk } = engine;
  const top = topFolderOf(await engine.site(launchFolder));
  let [shown, exact] = ['', ''];
  for (const change of changes) {
    const name = disk.paths.relative(top, (await disk.locate(change.path)).realPath);
    shown += patchOf(name, await masked(disk, change));
    exact += patchOf(name, change);
  }
  return { patch: shown, isInexact: shown !== exact || !changes.every(isText) };
}
