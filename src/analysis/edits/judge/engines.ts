// The machine as it would be, as it was, and as a teammate has it.
import type { Engine } from '../../../assistants/engine';
import type { FileChange, Move } from '../../../model/plan';
import type { FileSystem } from '../../../workspace/file-system';
import { isShared } from '../../../workspace/git/sharing';
import { type Site, topFolderOf } from '../../../workspace/site';
import { beforeMoves, notingLinks, onlyShared, withChanges } from './file-systems';

function engineOver(engine: Engine, fileSystem: FileSystem, environment = engine.environment): Engine {
  const other = engine.over({ fileSystem, environment });
  engine.disk.shareBuffersWith(other.disk);
  return other;
}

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
  const planned = engineOver(engine, notingLinks(withChanges(engine.fileSystem, disk.paths, real), links));
  for (const { path } of real) await planned.disk.setBuffer(path, undefined);
  return planned;
}

/** The machine as it was before `moves`. */
export async function earlierEngine(engine: Engine, moves: readonly Move[]): Promise<Engine> {
  return engineOver(engine, await beforeMoves(engine.fileSystem, engine.disk.paths, moves));
}

/** A fresh clone. It holds the files that git tracks or would add at `sharing`. */
export function teammateEngine(engine: Engine, sharing: Site, rename = (path: string): string => path): Engine {
  const checkout = topFolderOf(sharing);
  // Before a rename a file was shared by its old name, even if its new place is ignored.
  const isInClone = async (file: string): Promise<boolean> =>
    (await isShared(sharing, file)) || (rename(file) !== file && (await isShared(sharing, rename(file))));
  const clone = onlyShared(engine.fileSystem, engine.disk.paths, checkout, isInClone);
  return engineOver(engine, clone, { ...engine.environment, variables: {} });
}
