// What a subagent's front matter asks for, and may not get.
import { keyOf } from '../../../formats/verbatim-document';
import type { ClaudeLaunch } from '../launch';
import { BUILT_IN_ALIASES, BUILT_IN_COMMANDS } from './built-in';
import type { Candidate, Definition } from './definition';
import { aliasesOf } from './skill-line';
import { skillsAtLaunch } from './skills-at-launch';
import type { Subagent } from './subagents';

/** The key of a skill or of the command line, written where a subagent has `tools`. */
export function ignoredToolsKey({ kind, document }: Candidate): string | undefined {
  if (kind !== 'agent' || !document) return undefined;
  return ['allowedTools', 'allowed-tools'].find((key) => keyOf(document, key));
}

/** The skill that an entry of a subagent's `skills:` means. A short name, `lint` for `kit:lint`, is the last resort. */
export function preloadNamed(skills: Definition[], name: string, subagent?: Definition): Definition | undefined {
  const aliases = aliasesOf(skills);
  const named = (wanted: string): Definition | undefined =>
    skills.find((skill) => skill.name === wanted) ?? skills.find((skill) => aliases.get(skill) === wanted);
  const ofOwnPlugin = subagent?.plugin && named(`${subagent.plugin.name}:${name}`);
  return named(name) ?? ofOwnPlugin ?? skills.find((skill) => skill.name.endsWith(`:${name}`));
}

/** The entries of its `skills:` that name nothing. A skill that is there but not listed has a cause of its own. */
export async function findUnknownPreloads(launch: ClaudeLaunch, { skills, definition }: Subagent): Promise<string[]> {
  if (!skills) return [];
  const { known, scoped, unlisted } = await skillsAtLaunch(launch);
  if (unlisted.some(({ cause }) => cause.kind === 'undetermined')) return [];
  const otherNames = new Set([...BUILT_IN_COMMANDS, ...BUILT_IN_ALIASES, ...unlisted.map(({ name }) => name)]);
  const definitions = [...known, ...scoped];
  return [...new Set(skills)].filter((name) => !otherNames.has(name) && !preloadNamed(definitions, name, definition));
}
