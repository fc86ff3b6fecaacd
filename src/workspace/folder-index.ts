import { memoize } from '../base/cache';
import { getOrMake } from '../base/collections';
import { keysOf } from './patterns/literals';
import type { Project, ProjectFolder } from './scan';

/** For each run of four characters, the folders that have it in their path or in the name of a file. */
type Postings = ReadonlyMap<number, readonly number[]>;

const postingsOf = memoize(({ folders }: Project): Postings => {
  const postings = new Map<number, number[]>();
  for (const [position, { relative, files }] of folders.entries()) {
    for (const key of keysOf(`/${relative}${files.join('/')}/`.toLowerCase())) {
      const positions = getOrMake(postings, key, () => []);
      if (positions.at(-1) !== position) positions.push(position);
    }
  }
  return postings;
});

/** A run with a slash inside it may span a folder's name and a file's, which the postings do not hold. */
const keysWithinNames = (literal: string): number[] =>
  literal.split('/').flatMap((name, index, names) => {
    const before = index > 0 ? '/' : '';
    const after = index < names.length - 1 ? '/' : '';
    return keysOf(before + name + after);
  });

/**
 * The folders, in the scan's order, in which a file's absolute path could hold all the literals of one of `needs`.
 * It may name more, never fewer.
 */
export function foldersThatMayHold(project: Project, needs: readonly (readonly string[])[]): readonly ProjectFolder[] {
  const postings = postingsOf(project);
  const inEveryPath = new Set(keysOf(`/${project.root.replaceAll('\\', '/')}/`.toLowerCase()));
  const positions = new Set<number>();
  for (const literals of needs) {
    const keys = literals.flatMap(keysWithinNames).filter((key) => !inEveryPath.has(key));
    if (!keys.length) return project.folders;
    const rarest = keys.map((key) => postings.get(key) ?? []).reduce((a, b) => (b.length < a.length ? b : a));
    if (rarest.length > project.folders.length / 2) return project.folders;
    for (const position of rarest) positions.add(position);
  }
  return [...positions].sort((a, b) => a - b).flatMap((position) => project.folders[position] ?? []);
}
