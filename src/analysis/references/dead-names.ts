// The skills, commands and subagents that a text calls by name, and that git once had.
import { memoize } from '../../base/cache';
import { groupBy } from '../../base/collections';
import { folderOfName } from '../../base/paths';
import type { Span } from '../../base/text';
import type { CalledName } from '../../formats/called-names';
import { givesExample, sentenceAround, tellsOfRemoval } from '../../formats/removal-words';
import { fatesOf, removedNamesBelow, removedNamesOf } from '../../workspace/git/history';
import { ignoreStatus } from '../../workspace/git/ignore';
import { trackedFiles } from '../../workspace/git/tracked';
import { type Site, topFolderOf } from '../../workspace/site';
import { type DeadReference, hasSubmodules, isBesideSkill, MAX_GUESSES, renameAt } from './dead-reference';
import { enablesPlugins } from './doubts';
import { textPlacesOf } from './instruction-texts';
import { calledName, namesIn, OF_ELSEWHERE, trackedNames, trackedStems } from './known-names';
import { findNeverInstalled, mayBeCall } from './never-installed';
import type { ReferringFile } from './referring-files';
import { endsTrackedPath } from './shortened-paths';

/** It is called `/folder:name`, so a plain `/name` may well be something else. */
const COMMAND_IN_SUBFOLDER = /\/commands\/[^/]+\//;

/** A text that says so may call skills that the project no longer keeps itself. */
const INSTALLS_SKILLS = /\bplugin install\b|\bskills add\b|~\/\.\w+\/(skills|commands|agents)\b/;

/** A server often takes the place of a skill, and its name. */
const OF_A_SERVER = /\bMCP\b/;

const formerByName = memoize((removed: readonly string[]) => groupBy(removed, calledName));

function nounOf(path: string): string {
  if (path.includes('/skills/')) return 'skill';
  return path.includes('/agents/') ? 'subagent' : 'command';
}

/** From this many, a set that left whole has more likely moved to each person's home than been given up. */
const SIZE_OF_A_SET = 3;

async function hasLeftWithAll(site: Site, former: string): Promise<boolean> {
  const folder = folderOfName(former);
  if (endsTrackedPath(await trackedFiles(site), folder)) return false;
  return (await removedNamesBelow(site, folder)).length >= SIZE_OF_A_SET;
}

/** The text places it outside the project, or only takes its name for an example. */
function mayMeanAnother(file: ReferringFile, spans: readonly Span[]): boolean {
  const { source } = file.text;
  const saysElsewhere =
    INSTALLS_SKILLS.test(source) || spans.some((it) => OF_ELSEWHERE.test(sentenceAround(source, it)));
  return saysElsewhere || isBesideSkill(file) || spans.every((it) => givesExample(source, it));
}

async function judge(site: Site, file: ReferringFile, name: string, calls: CalledName[]): Promise<DeadReference[]> {
  const { paths, assistantFiles } = site.disk;
  const isInPlace = (path: string): boolean => textPlacesOf(site.disk).some((it) => `/${path}`.includes(`/${it}`));
  const former = formerByName(await removedNamesOf(site))
    .get(name)
    ?.find(isInPlace);
  if (!former || assistantFiles.isBuiltIn(name)) return [];
  const tracked = await trackedFiles(site);
  if (trackedNames(tracked).has(name)) return [];
  const isMeant = ({ mark, folder }: CalledName): boolean =>
    folder ? former.includes(`/${folder}/`) : mark === 'slash' || mark === 'noun' || !trackedStems(tracked).has(name);
  const spans = calls.filter(isMeant).map(({ span }) => span);
  const path = paths.resolve(topFolderOf(site), former);
  // One that git ignores now is installed on each machine.
  if ((await ignoreStatus(site, path)).ignored) return [];
  const { source } = file.text;
  const meant = spans.filter(
    (span) => !tellsOfRemoval(source, span) && !OF_A_SERVER.test(sentenceAround(source, span)),
  );
  const { renamedTo: newPath, lastCommit } = (await fatesOf(site, [path])).get(path) ?? {};
  const newName = newPath && calledName(paths.withSlashes(newPath));
  const subject = `The ${nounOf(former)} ${name}`;
  const isDoubtful = mayMeanAnother(file, meant) || hasSubmodules(tracked) || COMMAND_IN_SUBFOLDER.test(former);
  const dead = { file, spans: meant, isDoubtful, lastCommit };
  if (newName) return [{ ...dead, message: `${subject} was renamed to ${newName}.`, rename: renameAt(meant, newName) }];
  // A skill that leaves a project is mostly installed on each machine from then on.
  const mayBeInstalled =
    nounOf(former) === 'skill' ||
    (await hasLeftWithAll(site, former)) ||
    (await enablesPlugins(site, topFolderOf(site)));
  return [{ ...dead, isDoubtful: isDoubtful || mayBeInstalled, message: `${subject} was removed.` }];
}

export async function findDeadNames(
  site: Site,
  file: ReferringFile,
  defined: ReadonlySet<string | undefined>,
): Promise<DeadReference[]> {
  const former = formerByName(await removedNamesOf(site));
  const everHadAny = defined.size > 0 || [...former.keys()].some(Boolean);
  if (!file.bases.length || !everHadAny) return [];
  const unknown = [...namesIn(file.text)].filter(([name]) => !defined.has(name));
  const dead: DeadReference[] = [];
  const mayGuess = unknown.length <= MAX_GUESSES && !file.isNote;
  for (const [name, calls] of unknown) {
    if (former.has(name)) dead.push(...(await judge(site, file, name, calls)));
    else if (mayGuess && calls.some((it) => mayBeCall(file, it)))
      dead.push(...(await findNeverInstalled(site, file, calls, defined)));
  }
  return dead;
}
