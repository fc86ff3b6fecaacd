import { groupBy } from '../base/collections';
import type { Paths } from '../base/paths';
import { byCodeUnit } from '../base/text';
import type { Project, ProjectFolder } from './scan';

/** What to put before a name in `folder` to make it relative to `base`; undefined if the folder is not below `base`. */
export function prefixIn(paths: Paths, base: string, folder: ProjectFolder): string | undefined {
  if (!paths.contains(base, folder.path)) return undefined;
  const relative = paths.relative(base, folder.path);
  return relative && `${relative}/`;
}

/** The files of both projects as one, so that a comparison shows changes of instructions and not of code. */
export function mergeProjects(a: Project, b: Project): ProjectFolder[] {
  const byRelative = groupBy([...a.folders, ...b.folders], ({ relative }) => relative);
  const merged = new Map<string, ProjectFolder>();
  for (const [relative, both] of [...byRelative].sort(([x], [y]) => byCodeUnit(x, y))) {
    const [folder] = both;
    const holdsMemory = both.some((it) => it.instructionFolder === it.path);
    const instructionFolder = holdsMemory ? folder.path : (merged.get(parentOf(relative))?.instructionFolder ?? a.root);
    merged.set(relative, { ...folder, files: [...new Set(both.flatMap(({ files }) => files))], instructionFolder });
  }
  return [...merged.values()];
}

export const parentOf = (relative: string): string => relative.replace(/[^/]*\/$/, '');
