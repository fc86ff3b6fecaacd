import { memoize } from '../../../base/cache';
import { flatMapAsync } from '../../../base/collections';
import type { ClaudeLaunch } from '../launch';
import { type Budget, builtInClaims, withinBudget } from './budget';
import { BUILT_IN_ALIASES, BUILT_IN_COMMANDS, BUNDLED_NAMES, crowdedOutPath } from './built-in';
import type { ListingCause } from './causes';
import { type Definition, type Examined, isDefinition, isUnlisted, type Line, type Listing } from './definition';
import { builtInDefinition, byName, firstOfEachFile, firstOfEachName, underAreaName, withCause } from './examine';
import { type DefinitionFolder, definitionFolders } from './folders';
import { findMisplacedSkills, inMisspeltFolders, skillsOfOtherAssistants } from './misplaced';
import { pluginSkills } from './plugins/parts';
import { loadPlugins } from './plugins/plugins';
import { readCommands, readSkills } from './skill-files';
import { aliasesOf, hidingCause, replacementNote, skillLine, type SkillLine } from './skill-line';
import { areBundledSkillsOff, switchedOffCause } from './switches';

export interface LaunchSkills extends Listing {
  /** All that can be run by name from the start, listed or not. */
  readonly known: readonly Definition[];
  /** Those that wait for a read that matches their `paths:`. */
  readonly scoped: readonly Definition[];
  budget(): Budget;
}

/** The skills of a folder, then the files that only look like skills. */
export async function examineSkills(launch: ClaudeLaunch, folder: DefinitionFolder): Promise<Examined[]> {
  const skills = await readSkills(launch, folder);
  return [...skills, ...(await findMisplacedSkills(launch, folder, skills))];
}

/** In the order in which they win a name. */
async function examineAll(launch: ClaudeLaunch): Promise<Examined[]> {
  const skills = await flatMapAsync(await definitionFolders(launch, 'skills'), (it) => examineSkills(launch, it));
  const commands = await flatMapAsync(await definitionFolders(launch, 'commands'), (it) => readCommands(launch, it));
  const own = firstOfEachFile([...skills, ...commands.sort(byName)]);
  return [
    ...own,
    ...(await pluginSkills(launch)),
    ...(await inMisspeltFolders(launch)),
    ...(await skillsOfOtherAssistants(launch, new Set(own.map(({ name }) => name)))),
  ];
}

/** `paths:` counts neither in a command nor in a plugin. */
const isScoped = (examined: Examined): examined is Definition =>
  !examined.cause && examined.kind === 'skill' && !examined.plugin && examined.document.patterns.length > 0;

/** A skill that is there from the start replaces the built-in one of its name. One that waits for a read does not. */
function builtInNameCause(launch: ClaudeLaunch, { name }: Definition): ListingCause | undefined {
  if (BUNDLED_NAMES.includes(name) && areBundledSkillsOff(launch)) return undefined;
  return BUILT_IN_COMMANDS.includes(name) || BUILT_IN_ALIASES.includes(name) ? { kind: 'built-in-name' } : undefined;
}

/** A skill of an added folder whose name is taken stays, under that folder's name. */
function withAddedSkillsRenamed(all: readonly Examined[]): Examined[] {
  const taken = new Set<string>();
  return all.map((skill) => {
    if (skill.cause) return skill;
    if (skill.area && taken.has(skill.name)) return underAreaName(skill);
    taken.add(skill.name);
    return skill;
  });
}

/** Switching off a plugin that lies in a skills folder switches off that folder's own skill too. */
async function withSwitches(launch: ClaudeLaunch, all: readonly Examined[]): Promise<Examined[]> {
  const { paths } = launch.disk;
  const disabled = (await loadPlugins(launch)).filter(({ cause }) => cause?.kind === 'switched-off');
  return all.map((skill) => {
    const plugin = disabled.find(({ folder }) => paths.same(folder, paths.parent(skill.path)));
    return withCause(skill, plugin?.cause ?? switchedOffCause(launch, skill));
  });
}

/** Claude Code's own skills are not counted, but it is worth knowing when others cost one its description. */
async function crowdedOutLine(name: string): Promise<Line> {
  const definition = await builtInDefinition({ kind: 'skill', name, scope: 'project', path: crowdedOutPath(name) });
  return { definition, text: `- ${name}`, reason: { kind: 'over-budget' } };
}

async function fittedLines(launch: ClaudeLaunch, lines: readonly SkillLine[]): Promise<Line[]> {
  const fitted = withinBudget(launch, lines, builtInClaims(launch, lines));
  return [...fitted.lines, ...(await Promise.all(fitted.crowdedOut.map(crowdedOutLine)))];
}

/** The skills and commands of a conversation's start. */
export const skillsAtLaunch = memoize(async (launch: ClaudeLaunch): Promise<LaunchSkills> => {
  const found = await withSwitches(launch, await examineAll(launch));
  // Of two scoped skills with one name, it is the last that stays.
  const waiting = found.filter(isScoped).map((skill) => withCause(skill, builtInNameCause(launch, skill)));
  const scoped = firstOfEachName(waiting.reverse()).reverse();
  const all = withAddedSkillsRenamed(found.filter((it): boolean => !isScoped(it)));
  const known = all.filter(isDefinition);
  const aliases = aliasesOf(known);
  const decided = firstOfEachName(all.map((it) => (it.cause ? it : withCause(it, hidingCause(launch, it)))));
  const lines = decided.filter(isDefinition).map((skill) => {
    const { area, plainName } = skill;
    const naming = area && plainName ? { note: replacementNote(area, plainName) } : { alias: aliases.get(skill) };
    return skillLine(launch, skill, { kind: 'always' }, naming);
  });
  return {
    lines: lines.length ? await fittedLines(launch, lines) : [],
    budget: () => withinBudget(launch, lines, builtInClaims(launch, lines)).budget,
    unlisted: [...decided, ...scoped].filter(isUnlisted),
    known,
    scoped: scoped.filter(isDefinition),
  };
});
