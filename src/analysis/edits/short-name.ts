import { PathNames } from '../../workspace/path-names';
import type { Site } from '../../workspace/site';

/** A path for a message. A note is named from its memory folder, whose own name is long and says little. */
export function shortName(site: Site, path: string, memoryFolder?: string): string {
  const { paths } = site.disk;
  if (memoryFolder && paths.contains(memoryFolder, path)) return paths.relative(memoryFolder, path);
  return new PathNames(site).path(path);
}
