// The machine as it would be, as it was, and as a teammate has it.
import type { Engine } from '../../../assistants/engine';
import { getOrMake } from '../../../base/collections';
import type { FileChange, Move } from '../../../model/plan';
import type { FileSystem } from '../../../workspace/file-system';
import type { KnownChains } from '../../../workspace/git/ignore';
import { isShared } from '../../../workspace/git/sharing';
import { type Site, topFolderOf } from '../../../workspace/site';
import { beforeMoves, notingLinks, onlyShared, withChanges } from './file-systems';

function engineOver(engine: Engine, fileSystem: FileSystem, environment = engine.environment): Engine {
  const other = engine.over({ fileSystem, environment });
  engine.disk.shareBuffersWith(other.disk);
  return other;
}

/** Its file system, which is not asked again for what the engine has seen. */
const asSeenBy = ({ disk: { entries }, fileSystem }: Engine): FileSystem => ({
  probe: (path) => entries.probe(path),
  list: (folder) => entries.list(folder),
  read: (file) => fileSystem.read(file),
});

/** The machine as it would be with `changes` made. */
export async function plannedEngine(
  engine: Engine,
  changes: readonly FileChange[],
  links = new Set<string>(),
): Promise<Engine> {
  const { disk } = engine;
  const real = await Promise.all(
    changes.map(async (change) => ({ ...change, path: (await disk.locate(change.path)).realPath })),
  );
  const planned = engineOver(engine, notingLinks(withChanges(asSeenBy(engine), disk.paths, real), links));
  for (const { path } of real) await planned.disk.setBuffer(path, undefined);
  return planned;
}

/** The machine as it was before `moves`. */
export async function earlierEngine(engine: Engine, moves: readonly Move[]): Promise<Engine> {
  return engineOver(engine, await beforeMoves(engine.fileSystem, engine.disk.paths, moves));
}

/** Makes fresh clones. They hold the files that git tracks or would add at `sharing`. */
export function teammateEngines(sharing: Site): (engine: Engine, rename?: (path: string) => string) => Engine {
  const checkout = topFolderOf(sharing);
  const chains: KnownChains = new Map();
  const answers = new Map<string, Promise<boolean>>();
  const isSharedName = (file: string): Promise<boolean> =>
    getOrMake(answers, file, () => isShared(sharing, file, false, chains));
  return (engine, rename = (path) => path) => {
    // Before a rename a file was shared by its old name, even if its new place is ignored.
    const isInClone = async (file: string): Promise<boolean> =>
      (await isSharedName(file)) || isSharedName(rename(file));
    const clone = onlyShared(asSeenBy(engine), engine.disk.paths, checkout, isInClone);
    return engineOver(engine, clone, { ...engine.environment, variables: {}, editor: undefined });
  };
}
