import { firstLine, type Occurrence } from '../../../../analysis/findings/finding';
import { isUnlisted, type Unlisted } from '../../../../assistants/claude-code/listings/definition';
import { declaredParts } from '../../../../assistants/claude-code/listings/plugins/manifest';
import { readPluginSkills } from '../../../../assistants/claude-code/listings/plugins/parts';
import type { Plugin } from '../../../../assistants/claude-code/listings/plugins/plugin';
import { explainCause } from '../../../../assistants/claude-code/listings/words';
import { groupBy, uniqueBy } from '../../../../base/collections';
import { count } from '../../../../base/display';
import { PathNames } from '../../../../workspace/path-names';
import type { ClaudeCheck, ClaudeInput } from '../check';
import { pluginsToCheck } from './own-plugins';

/** What one change would mend for several skills. Undefined for a skill that is not misplaced. */
function mistakeOf({ cause, path }: Unlisted): string | undefined {
  if (cause.kind === 'in-category') return cause.category;
  if (cause.kind === 'hidden-by-skill') return cause.by;
  return cause.kind === 'wrong-name' ? path : undefined;
}

async function ofPlugin({ launch }: ClaudeInput, plugin: Plugin): Promise<Occurrence[]> {
  // Whoever lists a plugin's skills may leave some out on purpose, such as drafts.
  if (plugin.cause || declaredParts(plugin, 'skills').length) return [];
  const names = new PathNames(launch);
  const lost = (await readPluginSkills(launch, plugin)).filter(isUnlisted).filter(mistakeOf);
  return [...groupBy(lost, mistakeOf).values()].flatMap(([first, ...others]) => {
    if (!first) return [];
    const which = others.length ? `this skill and ${count(others.length, 'other')}` : 'this skill';
    const message = `Whoever installs ${plugin.name} does not get ${which}: ${explainCause(first, names).sentence}.`;
    return { ...firstLine(first.path, first.document?.source), message, decision: { key: plugin.folder } };
  });
}

export const pluginSkillMisplaced: ClaudeCheck = {
  code: 'plugin-skill-misplaced',
  grade: 'warning',
  summary: "Claude Code does not find some of a plugin's skills.",
  help: "A plugin's skill is `skills/<name>/SKILL.md`. One in a category folder, such as `skills/web/css`, loads only if `skills` in the manifest names that folder. A `skills/SKILL.md` hides all the skills beside it.",
  fixes: [],
  async find(input) {
    const found = await Promise.all((await pluginsToCheck(input)).map((plugin) => ofPlugin(input, plugin)));
    return uniqueBy(found.flat(), ({ path }) => path);
  },
};
