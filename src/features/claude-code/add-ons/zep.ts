import type { AddOnKind } from './add-on';
import { hostedBy } from './homes';

export const zep: AddOnKind = {
  id: 'zep',
  name: 'Zep',
  pluginNames: ['zep-memory'],
  serverSign: /\bapi\.getzep\.com\/mcp\b/,
  storage: () => ({ home: hostedBy('Zep') }),
};
