import type { Feature } from '../../analysis/feature';
import { claudeCode } from '../../assistants/claude-code/assistant';

export const claudeFeature: Feature = {
  assistant: claudeCode,
};
