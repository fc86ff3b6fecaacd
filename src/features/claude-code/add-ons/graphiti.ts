// Zep's open-source graph server. Its usual address, localhost:8000/mcp, could be any server's.
import type { AddOnKind } from './add-on';
import { onServerIn } from './homes';

const DATABASE_KEYS = ['FALKORDB_URI', 'NEO4J_URI'];

export const graphiti: AddOnKind = {
  id: 'graphiti',
  name: 'Graphiti',
  pluginNames: [],
  serverSign: /graphiti/i,
  storage: (setup) => ({
    home: onServerIn(DATABASE_KEYS.find((key) => setup.variable(key)) ?? `its ${DATABASE_KEYS.join(' or ')}`),
  }),
};
