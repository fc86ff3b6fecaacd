import {
  type AddedText,
  type Addition,
  type Assistant,
  type Coverage,
  type Launch,
  wordsOf,
} from '../assistants/assistant';
import { getOrMake } from '../base/collections';
import type { Pacer } from '../base/pacer';
import type { ContextMap, MapFolder, MapGroup, MapSource } from '../model/context-map';
import { totalTokens } from '../model/stack';
import { parentOf } from '../workspace/project-folders';
import type { Project } from '../workspace/scan';
import { withoutMemoryFiles } from './covered-files';

const asSource = ({ path, name, tokens }: AddedText): MapSource => ({ path, label: name, tokens });

/** Numbers the instructions and their combinations, so that the map names each once. */
class Additions {
  readonly sources: MapSource[] = [];
  readonly distinct: ContextMap['additions'][number][] = [];
  areComplete = true;
  private readonly sourceIndexes = new Map<string, number>();
  private readonly bySources = new Map<string, number>();
  private readonly indexes = new Map<Addition, number>();

  indexOf(addition: Addition): number {
    return getOrMake(this.indexes, addition, () => {
      this.areComplete &&= !addition.undetermined;
      const sources = addition.parts.map((part) => this.sourceIndexOf(part));
      const tokens = totalTokens(addition.parts);
      const key = `${tokens} ${sources.join()}`;
      return getOrMake(this.bySources, key, () => this.distinct.push({ sources, tokens }) - 1);
    });
  }

  private sourceIndexOf(part: AddedText): number {
    return getOrMake(this.sourceIndexes, part.path, () => this.sources.push(asSource(part)) - 1);
  }
}

function groupsOf(names: readonly string[], additions: readonly number[]): MapGroup[] {
  const groups = new Map<number, { addition: number; files: number; example: string }>();
  for (const [index, addition] of additions.entries()) {
    getOrMake(groups, addition, () => ({ addition, files: 0, example: names[index] ?? '' })).files += 1;
  }
  return [...groups.values()];
}

/** With `byLaunch`, the map shows what starting in each folder adds, in place of what reading its files adds. */
export async function buildContextMap(
  assistant: Assistant,
  launch: Launch,
  project: Project,
  pacer: Pacer,
  byLaunch?: Coverage,
): Promise<ContextMap> {
  const { loaded, listed, undetermined } = await assistant.stack(launch, {});
  const coverage = byLaunch ?? assistant.coverage(launch);
  const additions = new Additions();
  const folders: MapFolder[] = [];
  const folderIndexes = new Map<string, number>();
  for (const folder of withoutMemoryFiles(launch, project.folders)) {
    const indexes = (await coverage.of(folder, pacer)).map((addition) => additions.indexOf(addition));
    const parent = folderIndexes.get(parentOf(folder.relative)) ?? -1;
    folderIndexes.set(folder.relative, folders.length);
    folders.push({ name: launch.disk.paths.name(folder.path), parent, groups: groupsOf(folder.files, indexes) });
  }
  return {
    assistant: assistant.name,
    words: wordsOf(assistant),
    addedBy: byLaunch ? 'launch' : 'read',
    launch: [...loaded.map(asSource), ...listed.map((entry) => ({ ...asSource(entry), isListed: true }))],
    onRead: additions.sources,
    additions: additions.distinct,
    folders,
    complete: project.complete && !project.unreadableFolders.length && !undetermined.length && additions.areComplete,
  };
}
