import type { AddOnKind } from './add-on';
import { hostedBy } from './homes';

export const mem0: AddOnKind = {
  id: 'mem0',
  name: 'Mem0',
  pluginNames: ['mem0'],
  serverSign: /\bmcp\.mem0\.ai\b/,
  injects: 'memories at launch, with each prompt, and around Read and Bash',
  storage: () => ({ home: hostedBy('Mem0') }),
};
