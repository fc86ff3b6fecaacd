// Skills, commands and subagents in folders that people expect to count, and that Claude Code does not look in.
import { uniqueBy } from '../../../base/collections';
import { accessFoldersIn } from '../filters/outside-reads';
import type { ClaudeLaunch } from '../launch';
import type { ListingCause } from './causes';
import { type Examined, isDefinition, type Unlisted } from './definition';
import { type DefinitionFolder, definitionFolders, folderIn, readNamedDefinitions } from './folders';
import { readCommands, readSkills } from './skill-files';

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

async function findInFoldersNamed(launch: ClaudeLaunch, name: FolderName): Promise<Unlisted[]> {
  const { disk } = launch;
  const unlisted: Unlisted[] = [];
  for (const { cause, ...folder } of unreadFolders(launch, name)) {
    if (!(await disk.exists(folder.path))) continue;
    const isRead = (await definitionFolders(launch, name)).some(({ path }) => disk.paths.same(path, folder.path));
    const found: Examined[] = isRead ? [] : await READERS[name](launch, folder);
    unlisted.push(
      ...found.filter(isDefinition).map(({ kind, name, path, scope }) => ({ kind, name, path, scope, cause })),
    );
  }
  return unlisted;
}

/** Leaves out those that have a namesake in `known`, such as a copy or a link. */
export async function findOutOfReach(launch: ClaudeLaunch, known: readonly Examined[]): Promise<Unlisted[]> {
  const keyOf = ({ kind, name }: Examined): string => `${kind} ${name}`;
  const found = await Promise.all(
    (Object.keys(READERS) as FolderName[]).map((name) => findInFoldersNamed(launch, name)),
  );
  const taken = new Set(known.map(keyOf));
  return uniqueBy(found.flat(), ({ path }) => path).filter((it) => !taken.has(keyOf(it)));
}
