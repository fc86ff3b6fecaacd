// Hindsight has two clients: the package for coding agents, and the older plugin for Claude Code alone.
import type { AddOnKind } from './add-on';
import { type Home, hostedBy, notOnDisk, onServerIn, type Setup, textAt } from './homes';

const DATABASE = '~/.pg0/instances';
const CLOUD = /^https:\/\/api\.hindsight\.vectorize\.io(\/|$)/;

async function localDatabase(setup: Setup): Promise<Home> {
  if (!(await setup.has('folder', DATABASE))) return notOnDisk(`PostgreSQL, in ${DATABASE}`);
  return setup.onDisk(DATABASE, 'That is a PostgreSQL database, which cannot be shown here.');
}

/** Its file wins over its variables, and the file's section for Claude Code over the rest. */
async function homeOfPackage(setup: Setup, settingsPath: string): Promise<Home> {
  const settings = await setup.settingsIn(settingsPath);
  const written = (key: string): string => textAt(settings, 'harnesses', 'claude-code', key) || textAt(settings, key);
  if ((written('serverMode') || setup.variable('HINDSIGHT_SERVER_MODE')) === 'daemon') return localDatabase(setup);
  const address = written('apiUrl') || setup.variable('HINDSIGHT_API_URL');
  if (!address || CLOUD.test(address)) return hostedBy('Vectorize');
  return onServerIn(written('apiUrl') ? 'apiUrl in its settings' : 'HINDSIGHT_API_URL');
}

async function homeOfPlugin(setup: Setup): Promise<Home> {
  if (setup.variable('HINDSIGHT_API_URL')) return onServerIn('HINDSIGHT_API_URL');
  const settings = await setup.settingsIn('~/.hindsight/claude-code.json');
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
    const settingsPath = setup.variable('HINDSIGHT_CONFIG') || '~/.hindsight/coding-agent.json';
    const hasPackage =
      (await setup.has('file', settingsPath)) || (await setup.has('folder', '~/.hindsight/coding-agents'));
    // The package may serve only another assistant, while Claude Code has the plugin or a server's address.
    const usesPackage = hasPackage && !setup.isPlugin && !setup.servers.some(({ url }) => url);
    return { home: await (usesPackage ? homeOfPackage(setup, settingsPath) : homeOfPlugin(setup)) };
  },
};
