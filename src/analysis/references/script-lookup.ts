// Whether the project has the script that a command runs, and where the runner would look for it.
import type { ScriptCall } from '../../formats/script-calls';
import { SCRIPT_FILES, type ScriptFileKind } from '../../formats/script-files';
import { type Tracked, trackedFiles } from '../../workspace/git/tracked';
import { type Site, topFolderOf } from '../../workspace/site';
import { hasSubmodules, mayBeGeneric } from './dead-reference';
import { findRemovedHome, findScriptFilesFrom, readAllScriptFiles, type ScriptFile } from './project-scripts';
import type { ReferringFile } from './referring-files';

const MISE_FOLDER = /(^|\/)(\.?mise(-tasks)?\/|\.config\/mise)/;

export const OF_ANY_PROJECT =
  /^(build|test|lint|dev|start|format|check|clean|install|type-?check)(:(fix|watch|unit|e2e|ci|coverage|check))?$/;

/** Each `cd` of a block may go on from the one before, or start anew. */
async function findFolder(site: Site, { bases }: ReferringFile, { folders }: ScriptCall): Promise<string | undefined> {
  const { disk } = site;
  const ways = [folders, folders.slice(-1)];
  for (const folder of ways.flatMap((way) => bases.map((base) => disk.paths.resolve(base, ...way)))) {
    if (disk.paths.contains(topFolderOf(site), folder) && (await disk.exists(folder))) return folder;
  }
  return undefined;
}

/** The files in which the runner looks for the script, the nearest first. None if we cannot tell. */
async function findHomes(site: Site, file: ReferringFile, call: ScriptCall): Promise<ScriptFile[]> {
  const { paths } = site.disk;
  const { kind, workspace, folders } = call;
  const folder = await findFolder(site, file, call);
  if (!folder) return [];
  if (workspace) {
    const isPicked = ({ packageName, path }: ScriptFile): boolean =>
      [packageName, packageName?.replace(/^@.*\//, '')].includes(workspace) ||
      paths.same(paths.parent(path), paths.resolve(folder, workspace));
    return (await readAllScriptFiles(site, kind)).filter(isPicked);
  }
  const homes = (await findScriptFilesFrom(site, kind, folder)) ?? [];
  // A folder without a file of its own gets one later, as a build folder does.
  return folders.length && !homes.some(({ path }) => paths.same(paths.parent(path), folder)) ? [] : homes;
}

/** mise also takes tasks from a folder of its own: `mise-tasks/db/seed` is `db:seed`. */
function mayBeInMiseFolder({ entries }: Tracked, task: string): boolean {
  const stem = `/${task.replaceAll(':', '/')}`;
  return entries.some(({ name }) => MISE_FOLDER.test(name) && (name.includes(stem) || name.endsWith('.toml')));
}

/** Without a script of that name, `npm start` runs `server.js`. */
const hasDefaultStart = async ({ disk }: Site, [home]: readonly ScriptFile[]): Promise<boolean> =>
  !!home && disk.exists(disk.paths.resolve(home.path, '../server.js'));

/** A binary of a dependency, one that a script runs, or a file. */
async function isProgram(site: Site, homes: readonly ScriptFile[], call: ScriptCall): Promise<boolean> {
  const { name, mayBeProgram, kind } = call;
  if (kind === 'mise') return mayBeInMiseFolder(await trackedFiles(site), name);
  if (kind === 'package' && name === 'start') return hasDefaultStart(site, homes);
  if (!mayBeProgram && kind !== 'make') return false;
  const isNamedAfter = (dependency: string): boolean => dependency.split(/[@/]/).includes(name);
  const isRunBy = (body: string): boolean => body.split(/&&|;/).some((it) => it.trim().split(' ')[0] === name);
  for (const { path, bodies, dependencies = [] } of homes) {
    if (mayBeProgram && [...bodies.values()].some(isRunBy)) return true;
    const folder = site.disk.paths.parent(path);
    if (dependencies.some(isNamedAfter) || (await site.disk.exists(site.disk.paths.child(folder, name)))) return true;
  }
  return false;
}

/** Whether another runner's file has the script, as a justfile does beside a Makefile that only calls `just`. */
async function isPassedOn(site: Site, [home]: readonly ScriptFile[], name: string): Promise<boolean> {
  if (!home?.passesOn) return false;
  for (const kind of Object.keys(SCRIPT_FILES) as ScriptFileKind[]) {
    const files = await findScriptFilesFrom(site, kind, site.disk.paths.parent(home.path));
    if (files?.some(({ bodies }) => bodies.has(name))) return true;
  }
  return false;
}

/** We cannot see the targets that come from there. */
const mayIncludeSubmodule = async (site: Site, [home]: readonly ScriptFile[]): Promise<boolean> =>
  !!home?.isOpen && hasSubmodules(await trackedFiles(site));

export interface Missing {
  readonly call: ScriptCall;
  readonly homes: readonly ScriptFile[];
  /** Another package has it, but not the one that the command picks. */
  readonly isElsewhere: boolean;
  /** The removed file that had it. */
  readonly removedHome?: string;
}

/** Some file of long ago had a `build` in most projects, so such a name counts only for one beside the guide or above it. */
function findLostHome(site: Site, file: ReferringFile, { kind, name }: ScriptCall): Promise<string | undefined> {
  const isInReach = (folder: string): boolean => !mayBeGeneric(file) && file.bases.includes(folder);
  return findRemovedHome(site, kind, name, (folder) => !OF_ANY_PROJECT.test(name) || isInReach(folder));
}

export async function lookUp(
  site: Site,
  file: ReferringFile,
  call: ScriptCall,
): Promise<Missing | 'found' | 'unknown'> {
  const has = ({ bodies }: ScriptFile): boolean => bodies.has(call.name);
  const homes = await findHomes(site, file, call);
  const picksPackage = !!call.workspace || call.folders.length > 0;
  const removedHome = homes.length || picksPackage ? undefined : await findLostHome(site, file, call);
  if (!homes.length && !removedHome && (picksPackage || mayBeGeneric(file))) return 'unknown';
  if (homes.some(has) || (await isPassedOn(site, homes, call.name))) return 'found';
  if ((await isProgram(site, homes, call)) || (await mayIncludeSubmodule(site, homes))) return 'unknown';
  const isElsewhere = (await readAllScriptFiles(site, call.kind)).some(has);
  return isElsewhere && !picksPackage ? 'found' : { call, homes, isElsewhere, removedHome };
}
