import type { Feature } from '../../analysis/feature';
import { claudeCode } from '../../assistants/claude-code/assistant';
import type { ClaudeLaunch } from '../../assistants/claude-code/launch';
import { describePattern } from '../../assistants/claude-code/words/patterns';
import { CLAUDE_CHECKS, LOADING_CHECKS } from './checks';
import { hiddenComments } from './checks/hidden-comments';
import type { ClaudeAdviceInput } from './cost-steps/advised-file';
import { describe, explainUnlisted } from './describe';
import type { ClaudePast } from './edits/follow-move';
import { instructionTexts } from './search/instruction-texts';
import { noteTexts } from './search/note-texts';

export const claudeFeature: Feature = {
  assistant: claudeCode,
  checks: CLAUDE_CHECKS,
  launchChecks: LOADING_CHECKS,
  hiddenComments,
  countsUse: true,
  canReorganise: true,
  describe,
  describePattern(pattern, base) {
    const { heading, phrases } = describePattern(pattern, base);
    return { text: heading, items: phrases };
  },
  explainUnlisted,
  instructionTexts,
  noteTexts,

  // These bring parsers and a database with them, and so load on first use.
  explainMiss: async (launch: ClaudeLaunch, file, path, search) =>
    (await import('./why/scope-miss')).explainMiss(launch, file, path, search),
  costAdvisor: async (input: ClaudeAdviceInput) => (await import('./cost-steps')).costAdvisor(input),
  storeTexts: async (launch: ClaudeLaunch, phrase, most) =>
    (await import('./search/add-on-texts')).addOnTexts(launch, phrase, most),
  followMoves: async (past: ClaudePast) => (await import('./edits/follow-move')).followMoves(past),
};
