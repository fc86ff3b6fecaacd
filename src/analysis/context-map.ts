import type { Addition, Assistant, Launch, Part } from '../assistants/assistant';
import { getOrMake, sum } from '../base/collections';
import type { Pacer } from '../base/pacer';
import type { ContextMap, MapFolder, MapSource } from '../model/context-map';
import { contextOf } from '../model/stack';
import { parentOf } from '../workspace/project-folders';
import type { Project } from '../workspace/scan';
import { withoutMemoryFiles } from './covered-files';

export async function buildContextMap(
  assistant: Assistant,
  launch: Launch,
  project: Project,
  pacer: Pacer,
): Promise<ContextMap> {
  const asSource = ({ path, name, tokens }: Part): MapSource => ({ path, label: name, tokens });
  const atLaunch = await assistant.stack(launch, {});
  const coverage = assistant.coverage(launch);
  const onRead: MapSource[] = [];
  const additions: ContextMap['additions'][number][] = [];
  const folders: MapFolder[] = [];
  const [sourceIndexes, bySources, folderIndexes] = [
    new Map<string, number>(),
    new Map<string, number>(),
    new Map<string, number>(),
  ];
  const additionIndexes = new Map<Addition, number>();
  let complete = project.complete && !atLaunch.undetermined.length;
  const indexOf = (addition: Addition): number =>
    getOrMake(additionIndexes, addition, () => {
      complete &&= !addition.undetermined;
      const sources = addition.parts.map((it) =>
        getOrMake(sourceIndexes, it.path, () => onRead.push(asSource(it)) - 1),
      );
      return getOrMake(
        bySources,
        sources.join(),
        () => additions.push({ sources, tokens: sum(addition.parts, ({ tokens }) => tokens) }) - 1,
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
  return { launch: contextOf(atLaunch).map(asSource), onRead, additions, folders, complete };
}
