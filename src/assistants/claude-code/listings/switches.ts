// The settings and variables that switch off a whole kind of listing.
import { memoize } from '../../../base/cache';
import type { Cause } from '../entries';
import { permissionLayers } from '../filters/deny-rules';
import { bareMode } from '../memory/auto-memory';
import { type ClaudeConfig, variableOn } from '../settings/configuration';
import { type ListedString, stringsIn, topSetting } from '../settings/layers';
import type { Candidate } from './definition';
import { pluginOnlyPolicy } from './policy';

const denyRulesByText = memoize((configuration: ClaudeConfig): ReadonlyMap<string, ListedString> => {
  const rules = permissionLayers(configuration).flatMap((layer) => stringsIn(layer, 'permissions', 'deny'));
  return new Map(rules.map((rule) => [rule.text, rule]));
});

function denialAmong(configuration: ClaudeConfig, spellings: readonly string[]): Cause | undefined {
  const [rule] = spellings.flatMap((text) => denyRulesByText(configuration).get(text) ?? []);
  return rule && { kind: 'denied', pattern: rule.text, place: rule.place };
}

/** A deny rule such as `Skill(deploy)` leaves the skill listed; a bare `Skill` hides them all. */
function skillsCause(configuration: ClaudeConfig, { kind, scope, plugin }: Candidate): Cause | undefined {
  const isManagedSkill = kind === 'skill' && scope === 'managed' && !plugin;
  const by =
    bareMode(configuration) ??
    variableOn(configuration, 'CLAUDE_CODE_DISABLE_ATTACHMENTS') ??
    (isManagedSkill ? variableOn(configuration, 'CLAUDE_CODE_DISABLE_POLICY_SKILLS') : undefined) ??
    (isManagedSkill || plugin ? undefined : pluginOnlyPolicy(configuration, 'skills'));
  return by ? { kind: 'switched-off', by } : denialAmong(configuration, ['Skill', 'Skill(*)']);
}

/** `Task` is the tool's former name. */
export function subagentDenial(configuration: ClaudeConfig, name: string): Cause | undefined {
  const spellings = ['Agent', 'Task'].flatMap((tool) => [tool, `${tool}(*)`, `${tool}(${name})`]);
  return denialAmong(configuration, spellings);
}

/** What keeps Claude Code from loading a definition, whatever its file says. */
export function switchedOffCause(configuration: ClaudeConfig, candidate: Candidate): Cause | undefined {
  const { kind, scope, plugin } = candidate;
  if (kind === 'skill' || kind === 'command') return skillsCause(configuration, candidate);
  const fallsUnderPolicy = kind === 'agent' && scope !== 'managed' && !plugin;
  const by = bareMode(configuration) ?? (fallsUnderPolicy ? pluginOnlyPolicy(configuration, 'agents') : undefined);
  return by && { kind: 'switched-off', by };
}

export const areBundledSkillsOff = (configuration: ClaudeConfig): boolean =>
  !!variableOn(configuration, 'CLAUDE_CODE_DISABLE_BUNDLED_SKILLS') ||
  topSetting(configuration.layers, 'disableBundledSkills')?.value === true;
