import type { Feature } from '../../analysis/feature';
import { codex } from '../../assistants/codex/assistant';
import { CODEX_CHECKS } from './checks';
import { describe } from './describe';
import { listMemories, readMemory } from './memories';
import { instructionTexts, noteTexts } from './texts';

export const codexFeature: Feature = {
  assistant: codex,
  checks: CODEX_CHECKS,
  describe,
  instructionTexts,
  noteTexts,
  memories: { list: listMemories, read: readMemory },
};
