import { KnownMatches } from '../../workspace/patterns/line-classes';
import type { Assistant, ViewpointChoice } from '../assistant';
import { ClaudeCoverage } from './coverage';
import { describeStack } from './describe';
import { type ClaudeLaunch, resolveLaunch } from './launch';
import { CLAUDE_LAYOUT } from './layout';
import { ListingCoverage } from './listings/coverage';
import { findSubagents, type Subagent } from './listings/subagents';
import { CLAUDE_SCOPES, locateClaudeFile } from './main-files';

const STARTS_WITH = { all: 'every launch file', managed: 'managed files only', none: 'no launch files' } as const;

const agentChoice = ({ name, gets, memoryScope }: Subagent): ViewpointChoice => ({
  viewpoint: { kind: 'agent', name },
  label: name,
  description: `${STARTS_WITH[gets]}${memoryScope ? `, and its own ${memoryScope} memory` : ''}`,
});

export const claudeCode: Assistant<ClaudeLaunch> = {
  id: 'claude',
  name: 'Claude Code',
  layout: CLAUDE_LAYOUT,
  words: {
    remarks: {
      launch: 'Every conversation starts with this, and has it again after compaction.',
      read: 'After compaction this comes back if the file is among the last five read.',
    },
  },

  launch: resolveLaunch,

  stack: describeStack,

  viewpoints: async (launch) => [
    { viewpoint: { kind: 'main' }, label: 'The main conversation' },
    { viewpoint: { kind: 'compacted' }, label: 'Just after compaction' },
    ...(await findSubagents(launch)).map(agentChoice),
  ],

  mainFiles: (launch) =>
    Promise.all(CLAUDE_SCOPES.map(async (scope) => ({ scope, path: await locateClaudeFile(launch, scope) }))),

  // Loaded on first use: it brings the Markdown lexer, which most stacks do without.
  inventory: async (launch, { folders, pacer }) => (await import('./inventory')).takeInventory(launch, folders, pacer),

  routes: async (...question) => (await import('./routes')).findRoutes(...question),

  coverage: (launch, known = new KnownMatches()) =>
    new ListingCoverage(launch, new ClaudeCoverage(launch, known), known),
};
