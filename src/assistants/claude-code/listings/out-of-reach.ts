// Skills, commands and subagents in folders that people expect to count, and that Claude Code does not look in.
import { memoize } from '../../../base/cache';
import { flatMapAsync, uniqueBy } from '../../../base/collections';
import { accessFoldersIn } from '../filters/outside-reads';
import type { ClaudeLaunch } from '../launch';
import type { ListingCause } from './causes';
import { type Examined, isDefinition, type Unlisted } from './definition';
import { type DefinitionFolder, definitionFolders, folderIn, readNamedDefinitions } from './folders';
import { readCommands, readSkills } from './skill-files';
import { skillsAtLaunch } from './skills-at-launch';
import { subagentFiles } from './subagents';

const READERS = {
  skills: readSkills,
  commands: readCommands,
  agents: (launch: ClaudeLaunch, folder: DefinitionFolder) => readNamedDefinitions(launch, folder, 'agent'),
};

type FolderName = keyof typeof READERS;

interface UnreadFolder extends DefinitionFolder {
  readonly cause: ListingCause;
}

function unreadFolders(launch: ClaudeLaunch, name: FolderName): UnreadFolder[] {
  const { disk, home, folder, configDir, layers } = launch;
  const { paths } = disk;
  const usual = folderIn(disk, home, name);
  const usedFolder = paths.child(configDir, name);
  // The skills of a folder in the project come with a read there.
  const accessOnly = accessFoldersIn(launch, layers)
    .filter(({ path }) => !paths.contains(folder, path))
    .map(({ path, place }): UnreadFolder => {
      return { path: folderIn(disk, path, name), scope: 'project', cause: { kind: 'folder-not-added', place } };
    });
  if (paths.same(usual, usedFolder)) return accessOnly;
  return [{ path: usual, scope: 'user', cause: { kind: 'left-behind', usedFolder } }, ...accessOnly];
}

function findInFoldersNamed(launch: ClaudeLaunch, name: FolderName): Promise<Unlisted[]> {
  const { disk } = launch;
  return flatMapAsync(unreadFolders(launch, name), async ({ cause, ...folder }) => {
    if (!(await disk.exists(folder.path))) return [];
    if ((await definitionFolders(launch, name)).some(({ path }) => disk.paths.same(path, folder.path))) return [];
    const found = await READERS[name](launch, folder);
    return found.filter(isDefinition).map(({ kind, name, path, scope }) => ({ kind, name, path, scope, cause }));
  });
}

/** Leaves out those that have a known namesake, such as a copy or a link. */
export const findOutOfReach = memoize(async (launch: ClaudeLaunch): Promise<Unlisted[]> => {
  const keyOf = ({ kind, name }: Examined): string => `${kind} ${name}`;
  const { known, scoped } = await skillsAtLaunch(launch);
  const taken = new Set([...known, ...scoped, ...(await subagentFiles(launch))].map(keyOf));
  const found = await flatMapAsync(Object.keys(READERS) as FolderName[], (name) => findInFoldersNamed(launch, name));
  return uniqueBy(found, ({ path }) => path).filter((it) => !taken.has(keyOf(it)));
});
