import type { Feature } from '../../analysis/feature';
import { claudeCode } from '../../assistants/claude-code/assistant';
import { CLAUDE_CHECKS } from './checks';
import { hiddenComments } from './checks/hidden-comments';
import { LOADING_CHECKS } from './checks/loading';

export const claudeFeature: Feature = {
  assistant: claudeCode,
  checks: CLAUDE_CHECKS,
  launchChecks: LOADING_CHECKS,
  hiddenComments,
};
