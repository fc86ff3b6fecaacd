import type { Route } from '../assistant';
import type { InventoryScope } from '../inventory';
import type { ClaudeLaunch } from './launch';
import { readKey } from './on-read';
import { findAllReadCandidates } from './read-candidates';
import { loadedKeys } from './stack';
import { isFound, isScoped } from './walk';

const DEFINITION = /\/(skills|commands|agents|output-styles)\//i;

/** Unlike the inventory, this names a file once for each folder that brings it. */
export async function findRoutes(
  launch: ClaudeLaunch,
  scope: InventoryScope,
  changed: readonly string[],
): Promise<Route[] | undefined> {
  const { paths } = launch.disk;
  const isOnlyText = (path: string): boolean => path.endsWith('.md') && !DEFINITION.test(paths.withSlashes(path));
  if (!changed.every(isOnlyText)) return undefined;
  const atLaunch = loadedKeys(launch, launch);
  return (await findAllReadCandidates(launch, scope))
    .filter(isFound)
    .filter(({ source }) => !atLaunch.has(readKey(paths, source.path)))
    .map((found) => ({ ...found.source, patterns: isScoped(found) ? found.document.patterns : [] }));
}
