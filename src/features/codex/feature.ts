import type { Feature } from '../../analysis/feature';
import { codex } from '../../assistants/codex/assistant';
import { CODEX_CHECKS } from './checks';

export const codexFeature: Feature = {
  assistant: codex,
  checks: CODEX_CHECKS,
};
