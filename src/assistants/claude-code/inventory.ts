import { getOrMake, uniqueBy } from '../../base/collections';
import type { Pacer } from '../../base/pacer';
import { tokensOf } from '../../formats/document';
import type { MemoryDocument } from '../../formats/memory-document';
import type { Cut } from '../../model/stack';
import type { Cause, Skipped, Source } from './entries';
import { isInDotClaude } from './folder-files';
import type { ClaudeLaunch } from './launch';
import { deliveryOf } from './on-read';
import { candidatesIn } from './read-candidates';
import { isScoped, type Visit } from './walk';

/** One instruction file, whichever file Claude reads. */
export interface Instruction {
  readonly source: Source;
  /** `folder`: with any file in its folder. `pattern`: with a file that matches. */
  readonly when: 'launch' | 'folder' | 'pattern' | 'never';
  readonly tokens: number;
  readonly document?: MemoryDocument;
  readonly cause?: Cause;
  readonly cut?: Cut;
}

export interface Inventory {
  readonly launch: ClaudeLaunch;
  readonly instructions: readonly Instruction[];
  /** Each import that does not load, once for every place where it is written. */
  readonly deadImports: readonly Skipped[];
}

/** Gathers what the resolver finds at launch and in each of `folders`. */
export async function takeInventory(
  launch: ClaudeLaunch,
  folders: readonly string[],
  pacer: Pacer,
): Promise<Inventory> {
  const { paths } = launch.disk;
  const keyOf = ({ source }: { source: Source }): string => paths.key(source.path);
  const loading = new Map<string, Instruction>(launch.loaded.map((it) => [keyOf(it), { ...it, when: 'launch' }]));
  const skipped = new Map<string, Skipped>();
  const skip = (it: Skipped): void => {
    const place = it.source.import ? `${it.source.import.by.path} ${it.source.import.mention.span.start}` : keyOf(it);
    if (it.cause.kind !== 'awaits-read' && !skipped.has(place)) skipped.set(place, it);
  };
  const take = (visit: Visit): void => {
    if (visit.cause) return skip(visit);
    const when: Instruction['when'] = isScoped(visit) ? 'pattern' : 'folder';
    getOrMake(loading, keyOf(visit), () => ({ ...visit, ...deliveryOf(visit), when }));
  };
  launch.skipped.forEach(skip);
  const seen = new Set<readonly Visit[]>();
  for (const folder of new Set([launch.folder, ...folders])) {
    // A `.claude` folder's files are found through the folder that holds it.
    if (!paths.contains(launch.folder, folder) || isInDotClaude(paths.relative(launch.folder, folder))) continue;
    await pacer.pause();
    for (const group of (await candidatesIn(launch, folder)).groups) {
      if (!seen.has(group)) group.forEach(take);
      seen.add(group);
    }
  }
  const dead = [...skipped.values()].filter((it) => !loading.has(keyOf(it)));
  const never = uniqueBy(
    dead.toSorted((a, b) => Number(!!a.source.import) - Number(!!b.source.import)),
    keyOf,
  );
  return {
    launch,
    instructions: [
      ...loading.values(),
      ...never.map((it): Instruction => ({ ...it, when: 'never', tokens: it.document ? tokensOf(it.document) : 0 })),
    ],
    deadImports: dead.filter(({ source }) => source.import),
  };
}

/** The instruction that the file at `path` is, under any of its names. */
export async function instructionAt(
  { launch: { disk }, instructions }: Inventory,
  path: string,
): Promise<Instruction | undefined> {
  const named = instructions.find(({ source }) => disk.paths.same(source.path, path));
  if (named?.document) return named;
  const realPath = await disk.realPathOf(path);
  for (const instruction of instructions) {
    if (instruction.document && disk.paths.same((await disk.locate(instruction.source.path)).realPath, realPath))
      return instruction;
  }
  return named;
}
