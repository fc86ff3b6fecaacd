import type { AddOnKind } from './add-on';
import { isFolder, notOnDisk, onDisk, onServerIn, pathFrom, settingsIn, textAt } from './homes';

export const hindsight: AddOnKind = {
  id: 'hindsight',
  name: 'Hindsight',
  pluginNames: ['hindsight-memory'],
  serverSign: /\bhindsight|\/\/(localhost|127\.0\.0\.1):8888\/mcp\b/i,
  hookSign: /[\\/]\.?hindsight\b/i,
  injects: 'what it recalls for each prompt',
  async storage(setup) {
    if (setup.variable('HINDSIGHT_API_URL')) return { home: onServerIn('HINDSIGHT_API_URL') };
    const settings = await settingsIn(setup, pathFrom(setup, '~/.hindsight/claude-code.json'));
    if (textAt(settings, 'hindsightApiUrl')) return { home: onServerIn('hindsightApiUrl in its settings') };
    if (setup.servers.some(({ url }) => url)) return { home: onServerIn("its MCP server's address") };
    const folder = pathFrom(setup, '~/.pg0/instances');
    if (!(await isFolder(setup, folder))) return { home: notOnDisk('PostgreSQL, in ~/.pg0/instances') };
    return { home: onDisk(setup, folder, 'That is a PostgreSQL database, which cannot be shown here.') };
  },
};
