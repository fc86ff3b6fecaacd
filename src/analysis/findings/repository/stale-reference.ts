import { otherInstructionPlaces } from '../../../assistants/other-assistants';
import { memoize, ReadCache } from '../../../base/cache';
import { flatMapAsync } from '../../../base/collections';
import { count } from '../../../base/display';
import { isGeneratedFile } from '../../../formats/generated';
import { isInstructionOf } from '../../../workspace/assistant-files';
import type { Disk } from '../../../workspace/disk';
import { removedNamesOf } from '../../../workspace/git/history';
import { trackedFiles } from '../../../workspace/git/tracked';
import { type Site, topFolderOf } from '../../../workspace/site';
import { findDeadAliases } from '../../references/dead-aliases';
import { type DeadEnd, findDeadEnds, findUnmarkedDeadEnds, mayBeAbsent } from '../../references/dead-ends';
import { findDeadGlobs } from '../../references/dead-globs';
import { findDeadNames } from '../../references/dead-names';
import { findDeadPaths, findHistoryGap, findMistakenPlaces } from '../../references/dead-paths';
import { findDeadPrograms } from '../../references/dead-programs';
import { type DeadReference, FILE_IN_FOLDER, isRecordOrSample, mayBeGeneric } from '../../references/dead-reference';
import { findDeadScripts } from '../../references/dead-scripts';
import { findDoubtful } from '../../references/doubts';
import { namesDefinedBy } from '../../references/known-names';
import { findMachineReferences } from '../../references/machine-references';
import { type ReferringFile, referringFiles } from '../../references/referring-files';
import { type Check, type CheckInput, fix, type Marked, type Occurrence, where } from '../finding';
import { undetermined } from '../undetermined';
import { readUnloadedFiles } from './unloaded-files';

interface Followed {
  readonly file: ReferringFile;
  readonly deadEnds: readonly DeadEnd[];
  /** Scripts, programs, aliases, globs, and paths of one machine. */
  readonly others: readonly DeadReference[];
}

const followed = new ReadCache<Disk, Followed>();

/** Kept while the text and all that it led to are unchanged, so typing follows one file again. */
async function follow({ launch, pacer }: CheckInput, file: ReferringFile): Promise<Followed> {
  const tracked = await trackedFiles(launch);
  const key = [file.path, file.place, file.isIndex, ...file.bases].join('\0');
  const slot = { owner: file.text, key, version: tracked.entries.length ? tracked : undefined };
  return followed.get(launch.disk, slot, async (disk) => {
    await pacer.pause();
    const site = { ...launch, disk };
    const others: DeadReference[] = [];
    for (const find of [findDeadScripts, findDeadPrograms, findDeadAliases, findDeadGlobs, findMachineReferences])
      others.push(...(await find(site, file)));
    return { file, deadEnds: await findDeadEnds(site, tracked, file), others };
  });
}

const unmarked = new ReadCache<Disk, DeadEnd[]>();

/** A step of its own, since it has to wait for the history. */
async function followUnmarked({ launch }: CheckInput, owner: Followed): Promise<DeadEnd[]> {
  const tracked = await trackedFiles(launch);
  return unmarked.get(launch.disk, { owner, key: '' }, (disk) =>
    findUnmarkedDeadEnds({ ...launch, disk }, tracked, owner.file, owner.deadEnds),
  );
}

/** The skills of another assistant that we model are checked with that one. */
const isCheckedFor = ({ assistant, launch }: CheckInput, { place }: ReferringFile): boolean =>
  !place ||
  otherInstructionPlaces(launch.disk.assistantFiles).includes(place) ||
  isInstructionOf(assistant.layout, place);

const followAll = memoize(async (input: CheckInput) => {
  const all = await referringFiles(input, input.folders);
  const unloaded = await readUnloadedFiles(input, all);
  const files = [...all, ...unloaded].filter((file) => isCheckedFor(input, file) && !isRecordOrSample(file));
  const results: Followed[] = [];
  const followEach = async (): Promise<void> => {
    for (const file of files) results.push(await follow(input, file));
  };
  // Git reads its history meanwhile.
  await Promise.all([followEach(), removedNamesOf(input.launch)]);
  const words = await flatMapAsync(results, (it) => followUnmarked(input, it));
  return {
    files,
    definedNames: namesDefinedBy(input.launch, all),
    deadEnds: results.flatMap(({ deadEnds }) => deadEnds).concat(words),
    others: results.flatMap(({ others }) => others),
  };
});

function occurrenceOf({ file, spans, message, isDoubtful, cause, rename }: DeadReference): Occurrence[] {
  const { path, text } = file;
  if (!spans[0]) return [];
  const others = spans.length > 1 ? ` This file names it ${count(spans.length, 'time')}.` : '';
  // Making the file again settles all of its names at once.
  const decision = isGeneratedFile(text) ? 'generated' : cause;
  const occurrence: Occurrence = {
    ...where(path, text, spans[0]),
    message: `${message}${others}`,
    severity: isDoubtful ? 'hint' : undefined,
    mayBeRight: isDoubtful,
    decision: decision ? { key: `${path}\0${decision}` } : undefined,
    fixes: rename && (() => fix('use-new-path', `Change to ${rename.to}`, path, text.source, rename.edits)),
  };
  return [occurrence];
}

const findDead = memoize(async (input: CheckInput): Promise<DeadReference[]> => {
  const { files, definedNames, deadEnds, others } = await followAll(input);
  const dead = [...(await findDeadPaths(input.launch, deadEnds)), ...others];
  for (const file of files) dead.push(...(await findDeadNames(input.launch, file, definedNames)));
  return dead;
});

export const staleReference: Check = {
  code: 'stale-reference',
  grade: 'information',
  neverWarns: true,
  isAboutMissingFiles: true,
  summary: 'An instruction names a file, a script or a skill that is gone.',
  help: [
    'These are reported in instruction files, notes, skills, commands and subagents, loaded or not, and in those of Cursor, Gemini and Windsurf:',
    '',
    '- A path or glob that git once tracked, or a path in a removed folder.',
    '- Even without history: a dead link, or a missing page to read.',
    "- A shared file's path into one person's checkout, such as `/Users/ann/app` or `D:\\work\\app`, as a hint.",
    '- A script, target or package that the project lacks, as in `npm run lint`, `make docs` or `python -m tool`.',
    '- A skill, command or subagent that git once had.',
    '',
    'Paths that git ignores, or that the text creates or calls removed, are not. Doubtful cases are hints, which `check --apply` leaves alone:',
    '',
    '- The file came to name the thing only in a commit after it was gone.',
    '- Git never had the name, or had it as a folder with neither code nor pages.',
    '- A script, workflow or setting still has the folder or bare name.',
    '- It stands in prose, an example, a template, a generated block, a change log or a skill for any project.',
    '- The sentence is dated, or calls it old or read-only.',
    '- It may be in a plugin, a submodule, a home folder or another repository.',
  ].join('\n'),
  fixes: [{ id: 'use-new-path', safe: false, summary: 'Writes the new name of the file, script or skill.' }],
  async find(input) {
    const all = await findDead(input);
    const doubtful = await findDoubtful(input.launch, all);
    return all.flatMap((dead) => occurrenceOf({ ...dead, isDoubtful: doubtful.has(dead) }));
  },
};

/** Where a code span names a path that is not there, and only the history could tell whether it once was. */
async function findPlaceInDoubt(site: Site, deadEnd: DeadEnd): Promise<Marked | undefined> {
  const { kind, path, mayBeShort, readings, file } = deadEnd;
  const [reading] = readings;
  const isClearlyPath = FILE_IN_FOLDER.test(path) || path.endsWith('/');
  if (!reading || kind !== 'code' || !isClearlyPath || mayBeShort || mayBeGeneric(file)) return undefined;
  if (!site.disk.paths.contains(topFolderOf(site), reading.target)) return undefined;
  if (await mayBeAbsent(site, deadEnd, reading.target)) return undefined;
  const [place] = await findMistakenPlaces(deadEnd);
  return place && where(file.path, file.text, place.span);
}

/** One finding speaks for all. It is information, as a stale reference is. */
export const referencesInDoubt: Check = {
  ...undetermined,
  neverWarns: true,
  isAboutMissingFiles: true,
  async find(input) {
    const { launch } = input;
    const { deadEnds } = await followAll(input);
    const gap = deadEnds.length > 0 && (await findHistoryGap(launch, deadEnds));
    if (!gap) return [];
    const reported = new Set((await findDead(input)).flatMap(({ spans }) => spans));
    const places: Marked[] = [];
    for (const deadEnd of deadEnds.filter(({ references }) => !references.some(({ span }) => reported.has(span)))) {
      const place = await findPlaceInDoubt(launch, deadEnd);
      if (place) places.push(place);
    }
    const [first, ...others] = places;
    if (!first) return [];
    const more = others.length ? `, as for ${count(others.length, 'other path')}` : '';
    const message = `There is no ${first.about}. Whether it was moved or removed could not be checked${more}. ${gap}`;
    return [{ ...first, severity: 'information', message }];
  },
};
