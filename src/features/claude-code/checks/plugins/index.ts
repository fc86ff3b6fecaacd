import type { ClaudeCheck } from '../check';
import { pluginCopyNotLive } from './plugin-copy-not-live';
import { pluginNotLoaded } from './plugin-not-loaded';
import { pluginRejected } from './plugin-rejected';
import { pluginSkillMisplaced } from './plugin-skill-misplaced';
import { skillListedTwice } from './skill-listed-twice';
import { skillOverrideIgnored } from './skill-override-ignored';

export const PLUGIN_CHECKS: readonly ClaudeCheck[] = [
  pluginRejected,
  pluginNotLoaded,
  pluginCopyNotLive,
  pluginSkillMisplaced,
  skillOverrideIgnored,
  skillListedTwice,
];
