// Hindsight has two clients: the package for coding agents, and the older plugin for Claude Code alone.
import type { AddOnKind, Setup, Storage } from './add-on';
import { hostedBy, isFile, isFolder, notOnDisk, onDisk, onServerIn, pathFrom, settingsIn, textAt } from './homes';

type Home = Storage['home'];

const CLOUD = /^https:\/\/api\.hindsight\.vectorize\.io(\/|$)/;

async function localDatabase(setup: Setup): Promise<Home> {
  const folder = pathFrom(setup, '~/.pg0/instances');
  if (!(await isFolder(setup, folder))) return notOnDisk('PostgreSQL, in ~/.pg0/instances');
  return onDisk(setup, folder, 'That is a PostgreSQL database, which cannot be shown here.');
}

/** Its file wins over its variables, and the file's section for Claude Code over the rest. */
async function homeOfPackage(setup: Setup, settingsPath: string): Promise<Home> {
  const settings = await settingsIn(setup, settingsPath);
  const written = (key: string): string => textAt(settings, 'harnesses', 'claude-code', key) || textAt(settings, key);
  if ((written('serverMode') || setup.variable('HINDSIGHT_SERVER_MODE')) === 'daemon') return localDatabase(setup);
  const address = written('apiUrl') || setup.variable('HINDSIGHT_API_URL');
  if (!address || CLOUD.test(address)) return hostedBy('Vectorize');
  return onServerIn(written('apiUrl') ? 'apiUrl in its settings' : 'HINDSIGHT_API_URL');
}

async function homeOfPlugin(setup: Setup): Promise<Home> {
  if (setup.variable('HINDSIGHT_API_URL')) return onServerIn('HINDSIGHT_API_URL');
  const settings = await settingsIn(setup, pathFrom(setup, '~/.hindsight/claude-code.json'));
  if (textAt(settings, 'hindsightApiUrl')) return onServerIn('hindsightApiUrl in its settings');
  if (setup.servers.some(({ url }) => url)) return onServerIn("its MCP server's address");
  return localDatabase(setup);
}

export const hindsight: AddOnKind = {
  id: 'hindsight',
  name: 'Hindsight',
  pluginNames: ['hindsight-memory'],
  serverSign: /\bhindsight|\/\/(localhost|127\.0\.0\.1):8888\/mcp\b/i,
  hookSign: /[\\/]\.?hindsight\b/i,
  injects: 'what it recalls for each prompt',
  async storage(setup) {
    const settingsPath = pathFrom(setup, setup.variable('HINDSIGHT_CONFIG') || '~/.hindsight/coding-agent.json');
    const hasPackage =
      (await isFile(setup, settingsPath)) || (await isFolder(setup, pathFrom(setup, '~/.hindsight/coding-agents')));
    // The package may serve only another assistant, while Claude Code has the plugin or a server's address.
    const usesPackage = hasPackage && !setup.isPlugin && !setup.servers.some(({ url }) => url);
    return { home: await (usesPackage ? homeOfPackage(setup, settingsPath) : homeOfPlugin(setup)) };
  },
};
