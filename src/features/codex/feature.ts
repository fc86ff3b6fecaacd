import type { Feature } from '../../analysis/feature';
import { codex } from '../../assistants/codex/assistant';

export const codexFeature: Feature = {
  assistant: codex,
};
