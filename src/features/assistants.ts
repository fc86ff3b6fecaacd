// The list of assistants. Each one's code loads only when it is asked about.
import type { SupportedAssistant } from '../analysis/feature';
import { CLAUDE_LAYOUT } from '../assistants/claude-code/layout';
import { CODEX_LAYOUT, usesCodex } from '../assistants/codex/layout';
import { COPILOT_LAYOUT, usesCopilot } from '../assistants/copilot/layout';
import { Roster } from '../assistants/roster';

export const ASSISTANTS = new Roster<SupportedAssistant>([
  {
    id: 'claude',
    name: 'Claude Code',
    layout: CLAUDE_LAYOUT,
    isInUse: () => Promise.resolve(true),
    load: async () => (await import('../assistants/claude-code/assistant')).claudeCode,
    loadFeature: async () => (await import('./claude-code/feature')).claudeFeature,
  },
  {
    id: 'codex',
    name: 'Codex',
    layout: CODEX_LAYOUT,
    isInUse: usesCodex,
    load: async () => (await import('../assistants/codex/assistant')).codex,
    loadFeature: async () => (await import('./codex/feature')).codexFeature,
  },
  {
    id: 'copilot',
    name: 'Copilot',
    layout: COPILOT_LAYOUT,
    isInUse: usesCopilot,
    countsOnlyInUse: true,
    load: async () => (await import('../assistants/copilot/assistant')).copilot,
    loadFeature: async () => (await import('./copilot/feature')).copilotFeature,
  },
]);
