import { type LoadedFile, type Skipped, unlessImported } from '../entries';
import type { WalkContext } from '../walk';
import { lookAlikes, strayIndexes, userLookAlikes } from './misplaced';
import { accessOnly, unreadAbove } from './other-folders';

/** Files that their authors expect a launch to load, and that Claude Code never looks at. */
export async function overlookedFiles(context: WalkContext, loaded: readonly LoadedFile[]): Promise<Skipped[]> {
  const { disk, folder } = context;
  const rows = [
    ...(await userLookAlikes(context)),
    ...(await lookAlikes(context, folder)),
    ...(await strayIndexes(context, unlessImported({ kind: 'stray-index' }, loaded))),
    ...(await unreadAbove(context)),
    ...(await accessOnly(context)),
  ];
  if (!rows.length) return rows;
  // One that a loading file links to does reach Claude.
  const locateRealKey = async ({ source }: LoadedFile | Skipped): Promise<string> =>
    disk.paths.key((await disk.locate(source.path)).realPath);
  const loading = new Set(await Promise.all(loaded.filter(({ document }) => document).map(locateRealKey)));
  const keys = await Promise.all(rows.map(locateRealKey));
  return rows.filter((_, index) => !loading.has(keys[index] ?? ''));
}
