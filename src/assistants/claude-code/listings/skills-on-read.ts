// The skills that reading a file adds: those of the folders above it, and those whose `paths:` it matches.
import { memoize } from '../../../base/cache';
import { flatMapAsync, getOrMake } from '../../../base/collections';
import { listOf } from '../../../formats/scope';
import { ignoreStatus } from '../../../workspace/git/ignore';
import { isMatch } from '../../../workspace/patterns/gitignore-list';
import { underRealFolder } from '../../../workspace/site';
import type { ClaudeLaunch } from '../launch';
import { asReadDenial, missCause } from '../on-read';
import { withinBudget } from './budget';
import { BUILT_IN_ALIASES, BUILT_IN_COMMANDS } from './built-in';
import type { ListingCause } from './causes';
import {
  type Definition,
  type Examined,
  heldBack,
  isDefinition,
  isUnlisted,
  type LineReason,
  type Listing,
  type Unlisted,
} from './definition';
import { byName, underAreaName, withCause } from './examine';
import { areaOf, folderIn } from './folders';
import { aliasesOf, areaNote, hidingCause, replacementNote, skillLine, type SkillLine } from './skill-line';
import { examineSkills, type LaunchSkills, skillsAtLaunch } from './skills-at-launch';
import { switchedOffCause } from './switches';

interface Arrival {
  readonly skill: Definition;
  readonly reason: LineReason;
}

async function examineNestedFolder(launch: ClaudeLaunch, owner: string): Promise<Examined[]> {
  const { disk, git, addedFolders } = launch;
  if (!(await disk.list(owner))?.some(({ name }) => disk.paths.same(name, '.claude'))) return [];
  if (addedFolders.some((added) => disk.paths.same(added, owner))) return [];
  const path = folderIn(disk, owner, 'skills');
  const skills = await examineSkills(launch, { path, scope: 'project', area: areaOf(launch, owner) });
  const isIgnored = git && skills.length > 0 && (await ignoreStatus(launch, owner, true)).ignored;
  const ignoredCause = isIgnored ? ({ kind: 'git-ignored', folder: owner } as const) : undefined;
  return skills.map((skill) => withCause(skill, ignoredCause ?? switchedOffCause(launch, skill)));
}

const byOwnerOf = memoize<ClaudeLaunch, Map<string, Promise<Examined[]>>>(() => new Map());

/** The skills of one folder below the launch folder. */
export function loadNestedSkills(launch: ClaudeLaunch, owner: string): Promise<readonly Examined[]> {
  return getOrMake(byOwnerOf(launch), owner, () => examineNestedFolder(launch, owner));
}

/** A nested skill whose name is taken, or that has a nested namesake, is listed under its folder's name. */
function linesOf(launch: ClaudeLaunch, known: readonly Definition[], arrivals: readonly Arrival[]): SkillLine[] {
  const namesOf = (kind: LineReason['kind']): string[] =>
    arrivals.filter(({ reason }) => reason.kind === kind).map(({ skill }) => skill.name);
  const taken = new Set([...BUILT_IN_COMMANDS, ...BUILT_IN_ALIASES, ...known.map(({ name }) => name)]);
  for (const name of namesOf('matches')) taken.add(name);
  const nestedNames = namesOf('nested');
  const aliases = aliasesOf([...known, ...arrivals.map(({ skill }) => skill)]);
  return arrivals.map(({ skill, reason }) => {
    const { area, name } = skill;
    const hasNamesake = taken.has(name) || nestedNames.indexOf(name) !== nestedNames.lastIndexOf(name);
    if (!area || reason.kind !== 'nested' || !hasNamesake)
      return skillLine(launch, skill, reason, { alias: aliases.get(skill), note: area && areaNote(area) });
    const note = taken.has(name) ? replacementNote(area, name) : areaNote(area);
    return skillLine(launch, underAreaName(skill), reason, { note });
  });
}

/** `file` is relative to the launch folder, as the patterns of every skill are. */
export function selectSkillsOnRead(
  launch: ClaudeLaunch,
  atLaunch: LaunchSkills,
  nested: readonly Examined[],
  file: string,
): Listing {
  const unlisted: Unlisted[] = nested.filter(isUnlisted);
  const arrivals: Arrival[] = nested.filter(isDefinition).map((skill) => ({ skill, reason: { kind: 'nested' } }));
  for (const skill of atLaunch.scoped) {
    const verdict = listOf(skill.document.patterns).decide(file);
    if (isMatch(verdict)) arrivals.push({ skill, reason: { kind: 'matches', pattern: verdict.owner } });
    else unlisted.push({ ...skill, cause: missCause(skill.document, verdict) });
  }
  arrivals.sort((a, b) => byName(a.skill, b.skill));

  const listedPaths = new Map(atLaunch.lines.map(({ definition: { name, path } }) => [name, path]));
  const lines: SkillLine[] = [];
  for (const line of linesOf(launch, atLaunch.known, arrivals)) {
    const { definition } = line;
    const by = listedPaths.get(definition.name);
    const cause: ListingCause | undefined = by ? { kind: 'shadowed', by } : hidingCause(launch, definition);
    if (cause) unlisted.push({ ...definition, cause });
    else lines.push(line);
  }
  return { lines: withinBudget(launch, lines).lines, unlisted };
}

async function whatHoldsBack(launch: ClaudeLaunch, file: string, given?: string): Promise<ListingCause | undefined> {
  const denial = launch.denied([file, await launch.disk.realPathOf(file)]);
  if (denial) return asReadDenial(denial);
  return file === given ? undefined : { kind: 'read-through-link' };
}

/** Without a file, says what the scoped skills wait for. */
export async function skillsOnRead(launch: ClaudeLaunch, given: string | undefined): Promise<Listing> {
  const { paths } = launch.disk;
  const atLaunch = await skillsAtLaunch(launch);
  const file = given && underRealFolder(launch, given);
  if (!file || !paths.contains(launch.folder, file)) {
    const causeOf = ({ document: { patterns } }: Definition): ListingCause =>
      file ? { kind: 'file-outside' } : { kind: 'awaits-read', patterns };
    const waiting = atLaunch.scoped.map((skill) => ({ ...skill, cause: hidingCause(launch, skill) ?? causeOf(skill) }));
    return { lines: [], unlisted: waiting };
  }
  const owners = paths.below(launch.folder, paths.parent(file));
  const nested = await flatMapAsync(owners, (owner) => loadNestedSkills(launch, owner));
  const listing = selectSkillsOnRead(launch, atLaunch, nested, paths.relative(launch.folder, file));
  const cause = listing.lines.length ? await whatHoldsBack(launch, file, given) : undefined;
  return cause ? heldBack(listing, cause) : listing;
}
