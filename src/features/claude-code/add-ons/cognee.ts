import type { AddOnKind } from './add-on';
import { isFolder, notOnDisk, onDisk, onServerIn, pathFrom } from './homes';

export const cognee: AddOnKind = {
  id: 'cognee',
  name: 'Cognee',
  pluginNames: ['cognee-memory'],
  serverSign: /\bcognee-mcp\b/,
  injects: 'memories at launch and with each prompt',
  async storage(setup) {
    if (setup.variable('COGNEE_BASE_URL')) return { home: onServerIn('COGNEE_BASE_URL') };
    const moved = setup.variable('SYSTEM_ROOT_DIRECTORY') || setup.variable('DATA_ROOT_DIRECTORY');
    const folder = pathFrom(setup, moved || '~/.cognee');
    if (await isFolder(setup, folder)) return { home: onDisk(setup, folder, 'Its format cannot be shown here.') };
    return { home: notOnDisk('~/.cognee, or in SYSTEM_ROOT_DIRECTORY and DATA_ROOT_DIRECTORY') };
  },
};
