import type { Route } from '../assistant';
import type { InventoryScope } from '../inventory';
import type { ClaudeLaunch } from './launch';
import { allDefinitions } from './listings/inventory';
import { readKey } from './on-read';
import { findAllReadCandidates } from './read-candidates';
import { loadedKeys } from './stack';
import { isFound, isScoped } from './walk';

/** Skills and the like have no routes. Behind a link or in a plugin, any file can be one. */
async function locateDefinitions(launch: ClaudeLaunch, { folders }: InventoryScope): Promise<Set<string>> {
  const { paths } = launch.disk;
  const holders = new Set([...new Set(folders)].flatMap((folder) => paths.below(launch.folder, folder)));
  const definitions = await allDefinitions(launch, [...holders]);
  return new Set(definitions.flatMap((it) => ('realPath' in it ? paths.key(it.realPath) : [])));
}

/** Unlike the inventory, this names a file once for each folder that brings it. */
export async function findRoutes(
  launch: ClaudeLaunch,
  scope: InventoryScope,
  changed: readonly string[],
): Promise<Route[] | undefined> {
  const { paths } = launch.disk;
  if (!changed.every((path) => path.endsWith('.md'))) return undefined;
  const definitions = await locateDefinitions(launch, scope);
  if (changed.some((path) => definitions.has(path))) return undefined;
  const atLaunch = loadedKeys(launch, launch);
  return (await findAllReadCandidates(launch, scope))
    .filter(isFound)
    .filter(({ source }) => !atLaunch.has(readKey(paths, source.path)))
    .map((found) => ({ ...found.source, patterns: isScoped(found) ? found.document.patterns : [] }));
}
