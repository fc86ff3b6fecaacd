import type { Assistant } from '../assistant';
import { takeInventory } from './inventory';
import { type CopilotLaunch, resolveLaunch } from './launch';
import { COPILOT_LAYOUT } from './layout';
import { coverageOf, resolveStack } from './stack';

export const copilot: Assistant<CopilotLaunch> = {
  id: 'copilot',
  name: 'Copilot',
  layout: COPILOT_LAYOUT,

  words: {
    noun: 'attachment',
    participle: 'attached',
    gerund: 'attaching',
    listedTitle: 'Only told about',
    remarks: {
      launch: 'VS Code attaches these to every chat request in agent mode.',
      read: 'VS Code adds these when the file is attached to the request. What the agent opens by itself is not known.',
    },
  },

  launch: resolveLaunch,
  stack: resolveStack,
  inventory: takeInventory,
  coverage: coverageOf,

  viewpoints: () =>
    Promise.resolve([{ viewpoint: { kind: 'main' }, label: 'Copilot', description: 'in VS Code, agent mode' }]),

  mainFiles: ({ disk, workspace, mainFiles }) => {
    const own = mainFiles.find(({ hasLinks }) => hasLinks)?.path;
    const path = own ?? disk.paths.resolve(workspace, '.github/copilot-instructions.md');
    return Promise.resolve([{ scope: 'project', path }]);
  },
};
