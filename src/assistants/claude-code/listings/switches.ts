// The settings and variables that switch off a whole kind of listing.
import { memoize } from '../../../base/cache';
import type { Cause } from '../entries';
import { permissionLayers } from '../filters/deny-rules';
import { bareMode } from '../memory/auto-memory';
import { type ClaudeConfig, pluginOnlyPolicy, variableOn } from '../settings/configuration';
import { type ListedString, stringsIn, topSetting } from '../settings/layers';
import type { Candidate, Examined } from './definition';
import { firstOfEachName, withCause } from './examine';

const denyRulesByText = memoize((config: ClaudeConfig): ReadonlyMap<string, ListedString> => {
  const rules = permissionLayers(config).flatMap((layer) => stringsIn(layer, 'permissions', 'deny'));
  return new Map(rules.map((rule) => [rule.text, rule]));
});

function denialAmong(config: ClaudeConfig, spellings: readonly string[]): Cause | undefined {
  const [rule] = spellings.flatMap((text) => denyRulesByText(config).get(text) ?? []);
  return rule && { kind: 'denied', pattern: rule.text, place: rule.place };
}

/** A deny rule such as `Skill(deploy)` leaves the skill listed; a bare `Skill` hides them all. */
function skillsCause(config: ClaudeConfig, { kind, scope, plugin }: Candidate): Cause | undefined {
  const isManagedSkill = kind === 'skill' && scope === 'managed' && !plugin;
  const by =
    bareMode(config) ??
    variableOn(config, 'CLAUDE_CODE_DISABLE_ATTACHMENTS') ??
    (isManagedSkill ? variableOn(config, 'CLAUDE_CODE_DISABLE_POLICY_SKILLS') : undefined) ??
    (isManagedSkill || plugin ? undefined : pluginOnlyPolicy(config, 'skills'));
  return by ? { kind: 'switched-off', by } : denialAmong(config, ['Skill', 'Skill(*)']);
}

/** `Task` is the tool's former name. */
export function subagentDenial(config: ClaudeConfig, name: string): Cause | undefined {
  const spellings = ['Agent', 'Task'].flatMap((tool) => [tool, `${tool}(*)`, `${tool}(${name})`]);
  return denialAmong(config, spellings);
}

/** What keeps Claude Code from loading a definition, whatever its file says. */
export function switchedOffCause(config: ClaudeConfig, candidate: Candidate): Cause | undefined {
  const { kind, scope, plugin } = candidate;
  if (kind === 'skill' || kind === 'command') return skillsCause(config, candidate);
  const fallsUnderPolicy = kind === 'agent' && scope !== 'managed' && !plugin;
  const by = bareMode(config) ?? (fallsUnderPolicy ? pluginOnlyPolicy(config, 'agents') : undefined);
  return by && { kind: 'switched-off', by };
}

/** Of the subagents or output styles that no switch keeps out, the first of each name stays. */
export const withWinnersChosen = (config: ClaudeConfig, all: readonly Examined[]): Examined[] =>
  firstOfEachName(all.map((it) => withCause(it, switchedOffCause(config, it))));

export const areBundledSkillsOff = (config: ClaudeConfig): boolean =>
  !!variableOn(config, 'CLAUDE_CODE_DISABLE_BUNDLED_SKILLS') ||
  topSetting(config.layers, 'disableBundledSkills')?.value === true;
