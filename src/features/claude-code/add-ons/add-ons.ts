// The memory add-ons of a launch. Nothing here starts, contacts or writes to one.
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { inheritedVariable } from '../../../assistants/claude-code/settings/mcp-servers';
import type { Wiring } from '../../../model/add-on';
import type { AddOnKind, Collection, Setup, Storage } from './add-on';
import { basicMemory } from './basic-memory';
import { claudeMem } from './claude-mem';
import { cognee } from './cognee';
import { counterparts } from './counterparts';
import { graphiti } from './graphiti';
import { hindsight } from './hindsight';
import { knowledgeGraph } from './knowledge-graph';
import { letta } from './letta';
import { mem0 } from './mem0';
import { supermemory } from './supermemory';
import { type Connections, connectionsOf, connectionsTo, wiringsOf } from './wirings';
import { zep } from './zep';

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

function setupOf(launch: ClaudeLaunch, connections: Connections): Setup {
  const running = connections.servers.filter(({ stoppedBy }) => !stoppedBy);
  const servers = running.length ? running : connections.servers;
  const inherited = (name: string): string | undefined => inheritedVariable(launch, name);
  const variable = (name: string): string | undefined =>
    servers.map(({ env }) => env[name]).find(Boolean) ?? inherited(name);
  return { launch, isPlugin: connections.plugins.length > 0, servers, variable, inherited };
}

export async function findAddOns(launch: ClaudeLaunch): Promise<FoundAddOn[]> {
  const all = await connectionsOf(launch);
  const found: FoundAddOn[] = [];
  for (const kind of KINDS) {
    const connections = connectionsTo(kind, all);
    const wirings = wiringsOf(launch, connections);
    if (!wirings.length) continue;
    const isOn = wirings.some(({ off }) => !off);
    const { collections = [], ...storage } = await kind.storage(setupOf(launch, connections));
    const otherHooks = all.hooks.filter((hook) => !connections.hooks.includes(hook));
    found.push({ ...storage, kind, connections, otherHooks, wirings, isOn, collections: isOn ? collections : [] });
  }
  return found;
}
