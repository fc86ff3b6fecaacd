import type { Loaded } from './stack';

export interface Branch {
  readonly entry: Loaded;
  readonly imports: Branch[];
}

/** Imports go under their importer, as long as it is among `entries` and that keeps the load order. */
export function importTree(entries: readonly Loaded[]): Branch[] {
  const top: Branch[] = [];
  const trail: Branch[] = [];
  for (const entry of entries) {
    while (trail.length && trail.at(-1)?.entry.path !== entry.importedBy) trail.pop();
    const branch = { entry, imports: [] };
    (trail.at(-1)?.imports ?? top).push(branch);
    trail.push(branch);
  }
  return top;
}
