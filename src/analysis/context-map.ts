import { type Addition, Coverage, parentOf, withoutMemoryFiles } from '../assistants/claude-code/coverage';
import type { Loaded, Source } from '../assistants/claude-code/entries';
import type { ClaudeLaunch } from '../assistants/claude-code/launch';
import { getOrMake, sum } from '../base/collections';
import type { Pacer } from '../base/pacer';
import type { Project } from '../workspace/scan';

export interface MapSource {
  readonly path: string;
  readonly label: string;
  readonly tokens: number;
}

/** The files of one folder that add the same instructions. */
export interface MapGroup {
  /** An index into `additions`. */
  readonly addition: number;
  readonly files: number;
  readonly example: string;
}

export interface MapFolder {
  readonly name: string;
  /** An index into `folders`; -1 for the launch folder. */
  readonly parent: number;
  readonly groups: readonly MapGroup[];
}

/** Plain data, small enough to send to a page at 100,000 files. */
export interface ContextMap {
  readonly launch: readonly MapSource[];
  readonly onRead: readonly MapSource[];
  /** `sources` are indexes into `onRead`. */
  readonly additions: readonly { readonly sources: readonly number[]; readonly tokens: number }[];
  readonly folders: readonly MapFolder[];
  readonly complete: boolean;
}

export async function buildContextMap(
  launch: ClaudeLaunch,
  project: Project,
  pacer: Pacer,
  labelOf: (source: Source) => string,
): Promise<ContextMap> {
  const asSource = ({ source, tokens }: Loaded): MapSource => ({ path: source.path, label: labelOf(source), tokens });
  const coverage = new Coverage(launch);
  const onRead: MapSource[] = [];
  const additions: ContextMap['additions'][number][] = [];
  const folders: MapFolder[] = [];
  const [sourceIndexes, bySources, folderIndexes] = [
    new Map<string, number>(),
    new Map<string, number>(),
    new Map<string, number>(),
  ];
  const additionIndexes = new Map<Addition, number>();
  let complete = project.complete && !launch.skipped.some(({ cause }) => cause.kind === 'undetermined');
  const indexOf = (addition: Addition): number =>
    getOrMake(additionIndexes, addition, () => {
      complete &&= !addition.undetermined;
      const sources = addition.loaded.map((it) =>
        getOrMake(sourceIndexes, it.source.path, () => onRead.push(asSource(it)) - 1),
      );
      return getOrMake(
        bySources,
        sources.join(),
        () => additions.push({ sources, tokens: sum(addition.loaded, ({ tokens }) => tokens) }) - 1,
      );
    });
  for (const folder of withoutMemoryFiles(project.folders)) {
    const groups = new Map<number, { addition: number; files: number; example: string }>();
    (await coverage.of(folder, pacer)).map(indexOf).forEach((addition, index) => {
      getOrMake(groups, addition, () => ({ addition, files: 0, example: folder.files[index] ?? '' })).files += 1;
    });
    const parent = folderIndexes.get(parentOf(folder.relative)) ?? -1;
    folderIndexes.set(
      folder.relative,
      folders.push({ name: launch.disk.paths.name(folder.path), parent, groups: [...groups.values()] }) - 1,
    );
  }
  return { launch: launch.loaded.map(asSource), onRead, additions, folders, complete };
}
