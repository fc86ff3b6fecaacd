// The folders in which a launch looks for skills, commands, subagents and output styles.
import { filterAsync, flatMapAsync, uniqueBy } from '../../../base/collections';
import { findMarkdownFiles } from '../../../formats/markdown-files';
import type { ListedKind, ScopedPath } from '../../../model/stack';
import type { Disk } from '../../../workspace/disk';
import type { Site } from '../../../workspace/site';
import type { ClaudeLaunch } from '../launch';
import type { Examined } from './definition';
import { examineEach, underWrittenName } from './examine';

export type FolderName = `${ListedKind}s`;

/** These go by the name in their front matter. */
export type NamedKind = 'agent' | 'output-style';

export interface DefinitionFolder extends ScopedPath {
  /** For an added folder: its name in a skill's line. */
  readonly area?: string;
}

type Level = 'managed' | 'user' | 'project' | 'added';

/** The scopes in order of precedence, for when two define the same name. */
const PRECEDENCE: Readonly<Record<FolderName, readonly Level[]>> = {
  skills: ['managed', 'user', 'project', 'added'],
  commands: ['managed', 'user', 'project', 'added'],
  agents: ['managed', 'project', 'added', 'user'],
  'output-styles': ['managed', 'project', 'user'],
};

export const folderIn = ({ paths }: Disk, owner: string, name: string): string =>
  paths.child(paths.child(owner, '.claude'), name);

/** From the launch folder up to the repository's root, and never the home folder. */
function foldersUpToRoot({ disk: { paths }, folder, home, git }: ClaudeLaunch): string[] {
  const upwards = paths.lineage(folder).reverse();
  const end = upwards.findIndex((it) => paths.same(it, home) || (git && !paths.contains(git.checkout, it)));
  return end < 0 ? upwards : upwards.slice(0, end);
}

/** A worktree that lacks the folder borrows its main checkout's. */
async function projectOwners(launch: ClaudeLaunch, name: FolderName): Promise<string[]> {
  const { disk, git } = launch;
  const owners = foldersUpToRoot(launch);
  const borrows = git && git.main !== git.checkout && !(await disk.exists(folderIn(disk, git.checkout, name)));
  return borrows ? [...owners, git.main] : owners;
}

export function areaOf({ disk: { paths }, folder }: ClaudeLaunch, owner: string): string {
  return paths.contains(folder, owner) ? paths.relative(folder, owner) : paths.name(owner);
}

/** Those that exist, the one that wins first. */
export async function definitionFolders(launch: ClaudeLaunch, name: FolderName): Promise<DefinitionFolder[]> {
  const { disk, managedDir, configDir, addedFolders } = launch;
  const owners = await projectOwners(launch, name);
  const levels: Readonly<Record<Level, DefinitionFolder[]>> = {
    managed: [{ path: folderIn(disk, managedDir, name), scope: 'managed' }],
    user: [{ path: disk.paths.child(configDir, name), scope: 'user' }],
    project: owners.map((owner) => ({ path: folderIn(disk, owner, name), scope: 'project' })),
    added: addedFolders.map((it) => ({ path: folderIn(disk, it, name), scope: 'project', area: areaOf(launch, it) })),
  };
  const all = PRECEDENCE[name].flatMap((level) => levels[level]);
  const folders = uniqueBy(all, ({ path }) => disk.paths.key(path));
  return filterAsync(folders, ({ path }) => disk.exists(path));
}

export interface NamedFile {
  readonly path: string;
  /** The subfolders on the way to it. */
  readonly folders: readonly string[];
  /** Without `.md`. */
  readonly stem: string;
}

export function namedFile({ paths }: Disk, top: string, path: string): NamedFile {
  const folders = paths.relative(top, path).split('/').slice(0, -1);
  return { path, folders, stem: paths.name(path).replace(/\.md$/, '') };
}

/** The Markdown files at any depth of `top`. */
export async function findNamedFiles(disk: Disk, top: string): Promise<NamedFile[]> {
  const files = (await findMarkdownFiles(disk, top, true)).map(({ path }) => namedFile(disk, top, path));
  return files.filter(({ folders }) => !folders.includes('node_modules'));
}

/** The subagents or output styles of a folder, in reverse: of two files with one name, the last wins. */
export async function readNamedDefinitions(site: Site, folder: DefinitionFolder, kind: NamedKind): Promise<Examined[]> {
  const files = await findNamedFiles(site.disk, folder.path);
  const located = files.map(({ path, stem }) => ({ kind, name: stem, path, scope: folder.scope }));
  return (await examineEach(site, located.reverse())).map(underWrittenName);
}

/** Those of every folder, but not of plugins. */
export const readOwnDefinitions = async (launch: ClaudeLaunch, kind: NamedKind): Promise<Examined[]> =>
  flatMapAsync(await definitionFolders(launch, `${kind}s`), (folder) => readNamedDefinitions(launch, folder, kind));
