import { getOrMake } from '../base/collections';
import type { Paths } from '../base/paths';
import type { Project, ProjectFolder } from './scan';

/** What to put before a name in `folder` to make it relative to `base`; undefined if the folder is not below `base`. */
export function prefixIn(paths: Paths, base: string, folder: ProjectFolder): string | undefined {
  if (!paths.contains(base, folder.path)) return undefined;
  const relative = paths.relative(base, folder.path);
  return relative && `${relative}/`;
}

/** The files of both projects as one, so that a comparison shows changes of instructions and not of code. */
export function mergeProjects(a: Project, b: Project): ProjectFolder[] {
  const files = new Map<string, { folder: ProjectFolder; names: Set<string>; holdsMemory: boolean }>();
  for (const folder of [...a.folders, ...b.folders]) {
    const entry = getOrMake(files, folder.relative, () => ({ folder, names: new Set<string>(), holdsMemory: false }));
    for (const name of folder.files) entry.names.add(name);
    entry.holdsMemory ||= folder.instructionFolder === folder.path;
  }
  const merged = new Map<string, ProjectFolder>();
  for (const [relative, { folder, names, holdsMemory }] of [...files].sort(([x], [y]) => (x < y ? -1 : 1))) {
    const instructionFolder = holdsMemory ? folder.path : (merged.get(parentOf(relative))?.instructionFolder ?? a.root);
    merged.set(relative, { ...folder, files: [...names], instructionFolder });
  }
  return [...merged.values()];
}

export const parentOf = (relative: string): string => relative.replace(/[^/]*\/$/, '');
