// Which notes Claude opened.
import type { FileRead } from '../../../model/conversation';
import { pathFromLaunch } from '../../../workspace/site';
import type { ClaudeLaunch } from '../launch';
import { INDEX_NAME } from '../names';

/** Each note once, with the time of its last read. The index is no note. */
export function notesReadIn(launch: ClaudeLaunch, reads: readonly FileRead[], folders: readonly string[]): FileRead[] {
  const { paths } = launch.disk;
  const notes = new Map<string, FileRead>();
  for (const { path: written, time } of reads) {
    const path = pathFromLaunch(launch, written);
    const isNote = folders.some((folder) => paths.contains(folder, path)) && paths.name(path) !== INDEX_NAME;
    if (isNote) notes.set(paths.key(path), { path, time });
  }
  return [...notes.values()];
}
