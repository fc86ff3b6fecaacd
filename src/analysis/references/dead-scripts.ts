// The scripts and targets that a text runs, and that the project does not have.
import { groupBy } from '../../base/collections';
import { lineAround } from '../../base/text';
import { isShellBlock } from '../../formats/code-snippets';
import { allowsAbsence, givesExample, isHedged, knowsItIsAbsent, tellsOfRemoval } from '../../formats/removal-words';
import { findScriptCalls, type ScriptCall } from '../../formats/script-calls';
import { SCRIPT_FILES, type ScriptFileKind } from '../../formats/script-files';
import { type Tracked, trackedFiles } from '../../workspace/git/tracked';
import { type Site, topFolderOf } from '../../workspace/site';
import { findDeadPackages } from './dead-packages';
import { type DeadReference, hasSubmodules, mayBeGeneric, renameAt } from './dead-reference';
import {
  findFateOfScript,
  findRemovedHome,
  findScriptFilesFrom,
  readAllScriptFiles,
  type ScriptFile,
} from './project-scripts';
import type { ReferringFile } from './referring-files';

/** A generic text counts as written for this project if it runs this many of its own scripts for each that it lacks. */
const KNOWN_FOR_EACH_UNKNOWN = 2;

const MISE_FOLDER = /(^|\/)(\.?mise(-tasks)?\/|\.config\/mise)/;

const OF_ANY_PROJECT =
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

interface Missing {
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

async function lookUp(site: Site, file: ReferringFile, call: ScriptCall): Promise<Missing | 'found' | 'unknown'> {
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

/** A binary has no colon in its name. */
const mayBeBinary = ({ mayBeProgram, name }: ScriptCall): boolean => mayBeProgram && !name.includes(':');

/** Whether the files alone show that the command fails. Hardly a binary is called `lint`. */
function failsForCertain(file: ReferringFile, { call, homes }: Missing): boolean {
  const { snippet, name, span, kind } = call;
  const mayBeProse = snippet.language !== undefined && !isShellBlock(snippet) && kind !== 'package';
  if (mayBeProse || (mayBeBinary(call) && !OF_ANY_PROJECT.test(name))) return false;
  return !homes[0]?.isOpen && !allowsAbsence(file.text.source, span);
}

/** As in a skill's "run the tests: `npm test`, `pytest`, etc." */
function isOneOfSamples(file: ReferringFile, { call: { name, span } }: Missing): boolean {
  const { source } = file.text;
  const restOfLine = source.slice(span.end, lineAround(source, span.end).end);
  return mayBeGeneric(file) && OF_ANY_PROJECT.test(name) && (givesExample(source, span) || /\betc\b/.test(restOfLine));
}

/** A ban on what is gone does no harm. */
const isBanned = ({ text: { source } }: ReferringFile, { call: { snippet } }: Missing): boolean =>
  /\b(never|not|don.t) (run|use) `$/i.test(source.slice(Math.max(0, snippet.start - 20), snippet.start));

function mayNameNoScriptHere({ call: { kind, name }, homes }: Missing, isAboutProject: boolean): boolean {
  // Texts for any project call on npm and its like far more often than on a target of their own.
  const mayBeOfAnyProject = !isAboutProject && (kind === 'package' || OF_ANY_PROJECT.test(name));
  // A new project names the usual scripts before it has a file for them.
  const mayBePlanned = !homes.length && OF_ANY_PROJECT.test(name);
  return mayBeOfAnyProject || mayBePlanned;
}

/** A guide that is alone in its folder was written ahead of the code, which will bring its own scripts. */
async function isAheadOfCode({ disk }: Site, { bases: [folder, above] }: ReferringFile): Promise<boolean> {
  const entries = folder && above ? await disk.list(folder) : undefined;
  return !!entries?.every(({ name }) => /^\.|\.md$/.test(name));
}

/** It may be meant for a folder above, for another than that of the last `cd`, or for a package to come. */
async function mayBeMeantOtherwise(site: Site, file: ReferringFile, failing: readonly Missing[]): Promise<boolean> {
  const isUnsure = ({ call, homes, isElsewhere }: Missing): boolean =>
    homes.some(({ isOpen, passesOn }) => isOpen || passesOn) ||
    mayBeBinary(call) ||
    (isElsewhere && !call.workspace) ||
    isHedged(file.text.source, call.span);
  return failing.every(isUnsure) || isAheadOfCode(site, file);
}

interface Verdict extends Pick<DeadReference, 'message' | 'isDoubtful' | 'cause'> {
  readonly renamedTo?: string;
}

/** The calls of one script. */
type Calls = readonly [Missing, ...Missing[]];

const nameOf = (site: Site, { path }: ScriptFile): string => site.disk.paths.relative(topFolderOf(site), path);

async function judgeByHistory(site: Site, file: ReferringFile, calls: Calls): Promise<Verdict | undefined> {
  const [{ call, homes, removedHome }] = calls;
  const subject = `The ${SCRIPT_FILES[call.kind].noun} ${call.name}`;
  if (removedHome) {
    const isDoubtful = !calls.some((it) => failsForCertain(file, it));
    return { isDoubtful, cause: removedHome, message: `${subject} was removed with ${removedHome}.` };
  }
  for (const home of homes) {
    const fate = await findFateOfScript(site, call.kind, home, call.name);
    if (!fate) continue;
    const isDoubtful =
      home.isOpen || home.passesOn || calls.every((it) => isOneOfSamples(file, it) || isBanned(file, it));
    const { renamedTo } = fate;
    const change = renamedTo ? `renamed to ${renamedTo} in` : 'removed from';
    return { isDoubtful, renamedTo, message: `${subject} was ${change} ${nameOf(site, home)}.` };
  }
  return undefined;
}

async function judgeByFiles(
  site: Site,
  file: ReferringFile,
  calls: Calls,
  isAboutProject: boolean,
): Promise<Verdict | undefined> {
  const [first] = calls;
  const { kind, name } = first.call;
  const tracked = await trackedFiles(site);
  const [nearest] = first.homes;
  const knowsEveryPackage = tracked.entries.length > 0 && (!!nearest || !hasSubmodules(tracked));
  const failing = calls.filter((it) => failsForCertain(file, it));
  if (mayNameNoScriptHere(first, isAboutProject) || !knowsEveryPackage || !failing.length) return undefined;
  const isDoubtful = !nearest || !isAboutProject || (await mayBeMeantOtherwise(site, file, failing));
  const message = `${nearest ? nameOf(site, nearest) : 'The project'} has no ${SCRIPT_FILES[kind].noun} ${name}.`;
  return { isDoubtful, message };
}

async function judge(
  site: Site,
  file: ReferringFile,
  group: readonly Missing[],
  isAboutProject: boolean,
): Promise<DeadReference[]> {
  const { source } = file.text;
  const [first, ...others] = group.filter(
    ({ call }) => !tellsOfRemoval(source, call.span) && !knowsItIsAbsent(source, call.snippet),
  );
  if (!first) return [];
  const calls: Calls = [first, ...others];
  const verdict = (await judgeByHistory(site, file, calls)) ?? (await judgeByFiles(site, file, calls, isAboutProject));
  if (!verdict) return [];
  const { renamedTo, ...said } = verdict;
  const spans = calls.map(({ call }) => call.span).filter((span) => file.references.isInCode(span));
  return [{ file, spans, ...said, rename: renamedTo ? renameAt(spans, renamedTo) : undefined }];
}

export async function findDeadScripts(site: Site, file: ReferringFile): Promise<DeadReference[]> {
  if (!file.bases.length) return [];
  const found = new Set<string>();
  const missing: Missing[] = [];
  const calls = await findScriptCalls(file.references.snippets);
  for (const call of calls) {
    const answer = await lookUp(site, file, call);
    if (typeof answer === 'object') missing.push(answer);
    else if (answer === 'found' && !OF_ANY_PROJECT.test(call.name)) found.add(call.name);
  }
  const groups = groupBy(missing, ({ call, homes }) => `${call.name} ${homes[0]?.path}`);
  const unknown = [...groups.values()].filter((group) => group.some((it) => failsForCertain(file, it)));
  const isAboutProject = !mayBeGeneric(file) || found.size >= KNOWN_FOR_EACH_UNKNOWN * unknown.length;
  const dead = await findDeadPackages(site, file, calls);
  for (const group of groups.values()) dead.push(...(await judge(site, file, group, isAboutProject)));
  return dead;
}
