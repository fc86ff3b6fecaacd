import { ReadCache } from '../../base/cache';
import { getOrMake } from '../../base/collections';
import type { Disk } from '../disk';
import type { Site } from '../site';
import { TEXT } from '../text-reader';
import { asFailure, type Git, GitFailure, type History, type Phrase, type Removal } from './port';
import { dependOn, type GitRoots } from './roots';
import { trackedFiles } from './tracked';

/** How many renames in a row are followed. */
const MAX_RENAMES = 4;

/** A commit, a reset or a switch of branch changes one of these files. */
async function dependOnHistory(disk: Disk, { gitDir, commonDir }: GitRoots): Promise<void> {
  const { paths } = disk;
  const head = (await disk.read(paths.child(gitDir, 'HEAD'), TEXT)).value?.source ?? '';
  const branch = /^ref: (refs\/.+)/.exec(head)?.slice(1) ?? [];
  await dependOn(disk, [
    ...['index', 'reftable/tables.list'].map((name) => paths.resolve(gitDir, name)),
    ...[...branch, 'packed-refs', 'shallow', 'reftable/tables.list'].map((name) => paths.resolve(commonDir, name)),
  ]);
}

type Removals = ReadonlyMap<string, Removal>;

/** One history, with the answers that it has given. */
interface KnownHistory {
  readonly history: History;
  removedNames?: Promise<readonly string[] | GitFailure>;
  /** For each name, the answer of the run that asked about it. */
  readonly removals: Map<string, Promise<Removals | GitFailure>>;
  readonly versions: Map<string, Promise<readonly string[] | GitFailure>>;
  readonly added: Map<string, Promise<boolean>>;
}

const histories = new ReadCache<Disk, KnownHistory>();

function knownHistory(disk: Disk, git: GitRoots, port: Git): Promise<KnownHistory> {
  return histories.get(disk, { owner: port, key: git.checkout }, async (noting) => {
    await dependOnHistory(noting, git);
    return { history: await port.history(git.checkout), removals: new Map(), versions: new Map(), added: new Map() };
  });
}

async function askForRemovedNames({ disk, git }: Site): Promise<readonly string[] | GitFailure> {
  if (!git?.port) return [];
  const known = await knownHistory(disk, git, git.port);
  return (known.removedNames ??= known.history.removedFiles().catch(asFailure));
}

const NONE: readonly string[] = [];

/** The names of the files that git ever removed or renamed. It is the same list while the history is the same. */
export async function removedNamesOf(site: Site): Promise<readonly string[]> {
  const names = (await trackedFiles(site)).entries.length ? await askForRemovedNames(site) : NONE;
  return names instanceof GitFailure ? NONE : names;
}

/** Those of them that lay below the folder of this name. */
export const removedNamesBelow = async (site: Site, folder: string): Promise<string[]> =>
  (await removedNamesOf(site)).filter((name) => name.startsWith(`${folder}/`));

/** The texts that a file has had, the newest first. Without git or history there are none. */
export async function pastTextsOf({ disk, git }: Site, path: string): Promise<readonly string[]> {
  if (!git?.port) return NONE;
  const { history, versions } = await knownHistory(disk, git, git.port);
  const name = disk.paths.relative(git.checkout, path);
  const texts = await getOrMake(versions, name, () => history.versions(name).catch(asFailure));
  return texts instanceof GitFailure ? NONE : texts;
}

/** Some text of the file at `path`, and the commit to look for it in. */
export interface Mention extends Omit<Phrase, 'name'> {
  readonly path: string;
}

const keyOf = ({ commit, path, text }: Mention): string => [commit, path, text].join('\0');

/** Those of `mentions` that a later commit than theirs put into their file. Where git cannot tell, there are none. */
export async function addedMentions({ disk, git }: Site, mentions: readonly Mention[]): Promise<Set<Mention>> {
  const found = new Set<Mention>();
  if (!git?.port || !mentions.length) return found;
  const { history, added: known } = await knownHistory(disk, git, git.port);
  const phrases = mentions
    .filter((it) => disk.paths.contains(git.checkout, it.path) && !known.has(keyOf(it)))
    .map((it) => ({ ...it, name: disk.paths.relative(git.checkout, it.path) }));
  if (phrases.length) {
    const run = history.added(phrases).catch(asFailure);
    const isAdded = (phrase: Phrase): Promise<boolean> =>
      run.then((it) => !(it instanceof GitFailure) && it.has(phrase));
    for (const phrase of phrases) known.set(keyOf(phrase), isAdded(phrase));
  }
  for (const mention of mentions) if (await known.get(keyOf(mention))) found.add(mention);
  return found;
}

/** The files that git once tracked and no longer does. Without git or history there are none. */
export async function formerFiles(site: Site): Promise<string[]> {
  const { disk, git } = site;
  if (!git) return [];
  const tracked = await trackedFiles(site);
  const names = await removedNamesOf(site);
  return names.map((name) => disk.paths.resolve(git.checkout, name)).filter((path) => !tracked.has(path));
}

interface RemovalsAnswer {
  readonly removals: Removals;
  /** Why some of the paths got no answer. */
  readonly failure?: GitFailure;
}

async function removalsOf({ disk, git }: Site, asked: readonly string[]): Promise<RemovalsAnswer> {
  const removals = new Map<string, Removal>();
  let failure: GitFailure | undefined;
  if (!git?.port) return { removals };
  const { paths } = disk;
  const { checkout, port } = git;
  const { history, removals: known } = await knownHistory(disk, git, port);
  const inCheckout = asked.filter((path) => path !== checkout && paths.contains(checkout, path));
  const names = new Set(inCheckout.map((path) => paths.relative(checkout, path)));
  const newNames = [...names].filter((name) => !known.has(name));
  if (newNames.length) {
    const run = history.removals(newNames).catch(asFailure);
    for (const name of newNames) known.set(name, run);
  }
  for (const path of inCheckout) {
    const name = paths.relative(checkout, path);
    const answer = await known.get(name);
    if (answer instanceof GitFailure) failure = answer;
    const removal = answer instanceof GitFailure ? undefined : answer?.get(name);
    if (!removal) continue;
    removals.set(path, { ...removal, renamedTo: removal.renamedTo && paths.resolve(checkout, removal.renamedTo) });
  }
  return { removals, failure };
}

/**
 * Of `paths`, files or folders, those that git once tracked and no longer does. `renamedTo` is tracked today.
 * Without git or history there are none.
 */
export async function fatesOf(site: Site, paths: readonly string[], renamesLeft = MAX_RENAMES): Promise<Removals> {
  if (!paths.length) return new Map();
  const tracked = await trackedFiles(site);
  if (!tracked.entries.length) return new Map();
  const untracked = paths.filter((path) => !tracked.has(path));
  const { removals } = await removalsOf(site, untracked);
  const destinations = [...removals.values()].flatMap(({ renamedTo }) => renamedTo ?? []);
  const later = renamesLeft > 1 ? await fatesOf(site, destinations, renamesLeft - 1) : undefined;
  const today = (path: string): string | undefined => (tracked.has(path) ? path : later?.get(path)?.renamedTo);
  return new Map([...removals].map(([path, it]) => [path, { ...it, renamedTo: it.renamedTo && today(it.renamedTo) }]));
}

const SHALLOW = 'This clone is shallow: run "git fetch --unshallow", or in CI set "fetch-depth: 0".';

/**
 * Why git cannot tell all that became of `paths`, or else of any file, in a sentence that says how to mend it.
 * Where there is no repository, or git is not to be run, nothing is missing.
 */
export async function historyGap(site: Site, paths?: readonly string[]): Promise<string | undefined> {
  const { disk, git } = site;
  if (!git?.port) return undefined;
  const { entries, unknownBecause } = await trackedFiles(site);
  if (!entries.length) return unknownBecause;
  if (await disk.exists(disk.paths.child(git.commonDir, 'shallow'))) return SHALLOW;
  const answer = paths ? (await removalsOf(site, paths)).failure : await askForRemovedNames(site);
  return answer instanceof GitFailure ? answer.message : undefined;
}
