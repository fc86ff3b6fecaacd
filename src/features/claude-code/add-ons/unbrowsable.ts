// The add-ons whose memory cannot be shown: it is hosted, on a server, or in a format of its own.
import type { AddOnKind } from './add-on';
import { hostedBy, notOnDisk, onServerIn, textAt } from './homes';

export const mem0: AddOnKind = {
  id: 'mem0',
  name: 'Mem0',
  pluginNames: ['mem0'],
  serverSign: /\bmcp\.mem0\.ai\b/,
  injects: 'memories at launch, with each prompt, and around Read and Bash',
  storage: () => ({ home: hostedBy('Mem0') }),
};

export const zep: AddOnKind = {
  id: 'zep',
  name: 'Zep',
  pluginNames: ['zep-memory'],
  serverSign: /\bapi\.getzep\.com\/mcp\b/,
  storage: () => ({ home: hostedBy('Zep') }),
};

const DATABASE_KEYS = ['FALKORDB_URI', 'NEO4J_URI'];

/** Zep's open-source graph server. Its usual address, localhost:8000/mcp, could be any server's. */
export const graphiti: AddOnKind = {
  id: 'graphiti',
  name: 'Graphiti',
  serverSign: /graphiti/i,
  storage: (setup) => ({
    home: onServerIn(DATABASE_KEYS.find((key) => setup.variable(key)) ?? `its ${DATABASE_KEYS.join(' or ')}`),
  }),
};

export const supermemory: AddOnKind = {
  id: 'supermemory',
  name: 'Supermemory',
  pluginNames: ['supermemory', 'claude-supermemory'],
  serverSign: /\bmcp\.supermemory\.ai\b/,
  injects: 'memories at launch, and advice to search with each prompt',
  async storage(setup) {
    const { git, folder } = setup.launch;
    const settings = await setup.settingsIn(git?.checkout ?? folder, '.claude/.supermemory-claude/config.json');
    return { home: textAt(settings, 'baseUrl') ? onServerIn('baseUrl in its settings') : hostedBy('Supermemory') };
  },
};

export const cognee: AddOnKind = {
  id: 'cognee',
  name: 'Cognee',
  pluginNames: ['cognee-memory'],
  serverSign: /\bcognee-mcp\b/,
  injects: 'memories at launch and with each prompt',
  async storage(setup) {
    if (setup.variable('COGNEE_BASE_URL')) return { home: onServerIn('COGNEE_BASE_URL') };
    const moved = setup.variable('SYSTEM_ROOT_DIRECTORY') || setup.variable('DATA_ROOT_DIRECTORY');
    const folder = moved || '~/.cognee';
    if (await setup.has('folder', folder)) return { home: setup.onDisk(folder, 'Its format cannot be shown here.') };
    return { home: notOnDisk('~/.cognee, or in SYSTEM_ROOT_DIRECTORY and DATA_ROOT_DIRECTORY') };
  },
};
