import type { ClaudeCheck } from '../check';
import { nameShadowed } from './name-shadowed';
import { pluginRulesNeverLoad } from './plugin-rules-never-load';
import { skillDescriptionsLost } from './skill-descriptions-lost';
import { skillFrontMatterInvalid } from './skill-front-matter-invalid';
import { skillMisplaced } from './skill-misplaced';
import { skillsOutOfReach } from './skills-out-of-reach';
import { subagentFieldIgnored } from './subagent-field-ignored';
import { subagentNotListed } from './subagent-not-listed';

export const SKILL_CHECKS: readonly ClaudeCheck[] = [
  skillMisplaced,
  skillFrontMatterInvalid,
  skillsOutOfReach,
  subagentNotListed,
  subagentFieldIgnored,
  nameShadowed,
  skillDescriptionsLost,
  pluginRulesNeverLoad,
];
