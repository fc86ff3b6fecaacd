import type { AddOnKind } from './add-on';
import { hostedBy, onServerIn, pathFrom, settingsIn, textAt } from './homes';

export const supermemory: AddOnKind = {
  id: 'supermemory',
  name: 'Supermemory',
  pluginNames: ['supermemory', 'claude-supermemory'],
  serverSign: /\bmcp\.supermemory\.ai\b/,
  injects: 'memories at launch, and advice to search with each prompt',
  async storage(setup) {
    const { git, folder } = setup.launch;
    const settings = await settingsIn(
      setup,
      pathFrom(setup, git?.checkout ?? folder, '.claude/.supermemory-claude/config.json'),
    );
    return { home: textAt(settings, 'baseUrl') ? onServerIn('baseUrl in its settings') : hostedBy('Supermemory') };
  },
};
