// The memory add-ons of a launch. Nothing here starts, contacts or writes to one.
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import type { Wiring } from '../../../model/add-on';
import type { AddOnKind, Collection, Storage } from './add-on';
import { basicMemory } from './basic-memory';
import { claudeMem } from './claude-mem';
import { counterparts } from './counterparts';
import { hindsight } from './hindsight';
import { Setup } from './homes';
import { knowledgeGraph } from './knowledge-graph';
import { letta } from './letta';
import { cognee, graphiti, mem0, supermemory, zep } from './unbrowsable';
import { type Connections, connectionsOf, connectionsTo, wiringsOf } from './wirings';

const KINDS: readonly AddOnKind[] = [
  knowledgeGraph,
  claudeMem,
  hindsight,
  mem0,
  zep,
  graphiti,
  supermemory,
  cognee,
  letta,
  basicMemory,
  counterparts,
];

export interface FoundAddOn extends Storage {
  readonly kind: AddOnKind;
  readonly connections: Connections;
  /** Those that run, and are not its own. */
  readonly otherHooks: Connections['hooks'];
  readonly wirings: readonly Wiring[];
  readonly isOn: boolean;
  /** Empty if it is off. */
  readonly collections: readonly Collection[];
}

export async function findAddOns(launch: ClaudeLaunch): Promise<FoundAddOn[]> {
  const all = await connectionsOf(launch);
  const found: FoundAddOn[] = [];
  for (const kind of KINDS) {
    const connections = connectionsTo(kind, all);
    const wirings = wiringsOf(launch, connections);
    if (!wirings.length) continue;
    const isOn = wirings.some(({ off }) => !off);
    const setup = new Setup(launch, connections.servers, connections.plugins.length > 0);
    const { collections = [], ...storage } = await kind.storage(setup);
    const otherHooks = all.hooks.filter((hook) => !connections.hooks.includes(hook));
    found.push({ ...storage, kind, connections, otherHooks, wirings, isOn, collections: isOn ? collections : [] });
  }
  return found;
}
