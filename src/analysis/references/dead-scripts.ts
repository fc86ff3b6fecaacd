// The scripts and targets that a text runs, and that the project does not have.
import { groupBy } from '../../base/collections';
import { lineAround } from '../../base/text';
import { isShellBlock } from '../../formats/code-snippets';
import { allowsAbsence, givesExample, isHedged, knowsItIsAbsent, tellsOfRemoval } from '../../formats/removal-words';
import { findScriptCalls, type ScriptCall } from '../../formats/script-calls';
import { SCRIPT_FILES } from '../../formats/script-files';
import { trackedFiles } from '../../workspace/git/tracked';
import { type Site, topFolderOf } from '../../workspace/site';
import { findDeadPackages } from './dead-packages';
import { type DeadReference, hasSubmodules, mayBeGeneric, renameAt } from './dead-reference';
import { findFateOfScript, type ScriptFile } from './project-scripts';
import type { ReferringFile } from './referring-files';
import { lookUp, type Missing, OF_ANY_PROJECT } from './script-lookup';

/** A generic text counts as written for this project if it runs this many of its own scripts for each that it lacks. */
const KNOWN_FOR_EACH_UNKNOWN = 2;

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
