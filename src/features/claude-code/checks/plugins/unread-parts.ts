// The parts of a plugin that Claude Code does not find.
import { atPlace, firstLine, inEach, type Occurrence } from '../../../../analysis/findings/finding';
import { isUnlisted, type Unlisted } from '../../../../assistants/claude-code/listings/definition';
import { findNamedFiles } from '../../../../assistants/claude-code/listings/folders';
import { declaredParts, MANIFEST_PATH } from '../../../../assistants/claude-code/listings/plugins/manifest';
import { readPluginSkills } from '../../../../assistants/claude-code/listings/plugins/parts';
import type { Plugin } from '../../../../assistants/claude-code/listings/plugins/plugin';
import { enabledPlugins } from '../../../../assistants/claude-code/listings/plugins/plugins';
import { explainCause } from '../../../../assistants/claude-code/listings/words';
import { groupBy, uniqueBy } from '../../../../base/collections';
import { count } from '../../../../base/display';
import { TEXT } from '../../../../workspace/text-reader';
import type { ClaudeCheck, ClaudeInput } from '../check';
import { ownersOfManifests, pluginsToCheck } from './own-plugins';

/** What one change would mend for several skills. Undefined for a skill that is not misplaced. */
function mistakeOf({ cause, path }: Unlisted): string | undefined {
  if (cause.kind === 'in-category') return cause.category;
  if (cause.kind === 'hidden-by-skill') return cause.by;
  return cause.kind === 'wrong-name' ? path : undefined;
}

async function misplacedSkills(plugin: Plugin, { launch, names }: ClaudeInput): Promise<Occurrence[]> {
  // Whoever lists a plugin's skills may leave some out on purpose, such as drafts.
  if (plugin.cause || declaredParts(plugin, 'skills').length) return [];
  const lost = (await readPluginSkills(launch, plugin)).filter(isUnlisted).filter(mistakeOf);
  return [...groupBy(lost, mistakeOf).values()].map(([first, ...others]) => {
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
  find: async (input) =>
    uniqueBy(await inEach(await pluginsToCheck(input), input, misplacedSkills), ({ path }) => path),
};

const ADVICE = 'A plugin cannot bring rules: make skills of them, or copy them to .claude/rules.';

const rulesIn = async ({ launch: { disk } }: ClaudeInput, plugin: string): Promise<number> =>
  (await findNamedFiles(disk, disk.paths.child(plugin, 'rules'))).length;

async function rulesOfOwnPlugin(plugin: string, input: ClaudeInput): Promise<Occurrence[]> {
  const { disk } = input.launch;
  const path = disk.paths.resolve(plugin, MANIFEST_PATH);
  const manifest = (await disk.read(path, TEXT)).value;
  const rules = manifest ? await rulesIn(input, plugin) : 0;
  const folder = input.names.path(disk.paths.child(plugin, 'rules'));
  const message = `Whoever installs this plugin does not get the ${count(rules, 'file')} in ${folder}/. ${ADVICE}`;
  return rules ? [{ ...firstLine(path, manifest?.source), message }] : [];
}

async function rulesOfInstalled({ id, folder, scope, place }: Plugin, input: ClaudeInput): Promise<Occurrence[]> {
  if (scope === 'managed' || input.names.paths.contains(input.launch.folder, folder)) return [];
  const rules = await rulesIn(input, folder);
  const message = `Claude never gets the ${count(rules, 'file')} in the rules folder of ${id}. ${ADVICE}`;
  return rules ? [{ ...atPlace(place, id), message }] : [];
}

export const pluginRulesNeverLoad: ClaudeCheck = {
  code: 'plugin-rules-never-load',
  grade: 'information',
  summary: 'A plugin has a `rules` folder, which Claude Code never reads.',
  help: 'A plugin brings skills, commands, subagents, hooks and output styles. Its rules and its CLAUDE.md never load.',
  fixes: [],
  find: async (input) => [
    ...(await inEach(ownersOfManifests(input), input, rulesOfOwnPlugin)),
    ...(await inEach(await enabledPlugins(input.launch), input, rulesOfInstalled)),
  ],
};
