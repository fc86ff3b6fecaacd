import type { ClaudeCheck } from './check';
import { fileTooLong } from './content/file-too-long';
import { keyImports, misreadBom } from './content/neutral-codes';
import { hookBroken } from './hooks/hook-broken';
import { agentsMdDisplaced } from './loading/agents-md-displaced';
import { fileNeverLoads } from './loading/file-never-loads';
import { importEscapesScope, importNotLoaded, importUnscopesRule } from './loading/imports';
import { notesLeftBehind, notReadFromHere } from './loading/other-folders';
import { settingIgnored } from './loading/setting-ignored';
import { claudeUndetermined } from './loading/undetermined';
import { indexCut } from './notes/index-cut';
import { indexLinkBroken } from './notes/index-link-broken';
import { noteNotIndexed } from './notes/note-not-indexed';
import { pluginCopyNotLive, pluginNotLoaded, skillListedTwice, skillOverrideIgnored } from './plugins/installed';
import { pluginRejected } from './plugins/plugin-rejected';
import { pluginRulesNeverLoad, pluginSkillMisplaced } from './plugins/unread-parts';
import { negationHasNoEffect } from './rules/negation-has-no-effect';
import { ruleAlwaysLoads } from './rules/rule-always-loads';
import { nameShadowed } from './skills/name-shadowed';
import { skillMisplaced, skillsOutOfReach } from './skills/not-found';
import { skillDescriptionsLost } from './skills/skill-descriptions-lost';
import { skillFrontMatterInvalid } from './skills/skill-front-matter-invalid';
import { subagentFieldIgnored, subagentNotListed } from './skills/subagents';

/** Those that can find more in a launch from a package. */
export const LOADING_CHECKS: readonly ClaudeCheck[] = [
  importNotLoaded,
  importEscapesScope,
  importUnscopesRule,
  agentsMdDisplaced,
  fileNeverLoads,
  notReadFromHere,
  notesLeftBehind,
  settingIgnored,
  claudeUndetermined,
];

export const CLAUDE_CHECKS: readonly ClaudeCheck[] = [
  ruleAlwaysLoads,
  negationHasNoEffect,
  skillMisplaced,
  skillFrontMatterInvalid,
  skillsOutOfReach,
  subagentNotListed,
  subagentFieldIgnored,
  nameShadowed,
  skillDescriptionsLost,
  pluginRulesNeverLoad,
  pluginRejected,
  pluginNotLoaded,
  pluginCopyNotLive,
  pluginSkillMisplaced,
  skillOverrideIgnored,
  skillListedTwice,
  ...LOADING_CHECKS,
  fileTooLong,
  misreadBom,
  keyImports,
  hookBroken,
  indexCut,
  noteNotIndexed,
  indexLinkBroken,
];
