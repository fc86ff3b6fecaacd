import type { Definition } from './definition';
import { aliasesOf } from './skill-line';

/** The skill that an entry of a subagent's `skills:` means. A short name, `lint` for `kit:lint`, is the last resort. */
export function preloadNamed(
  skills: readonly Definition[],
  name: string,
  subagent?: Definition,
): Definition | undefined {
  const aliases = aliasesOf(skills);
  const named = (wanted: string): Definition | undefined =>
    skills.find((skill) => skill.name === wanted) ?? skills.find((skill) => aliases.get(skill) === wanted);
  const ofOwnPlugin = subagent?.plugin && named(`${subagent.plugin.name}:${name}`);
  return named(name) ?? ofOwnPlugin ?? skills.find((skill) => skill.name.endsWith(`:${name}`));
}
