import { Refusal } from '../base/refusal';
import type { Site } from '../workspace/site';
import type { Assistant } from './assistant';
import { usesCodex } from './codex/folders';

interface Known {
  /** Its code loads only when it is asked about. */
  load(): Promise<Assistant>;
  /** Whether this person or project uses it. */
  isInUse(site: Site): Promise<boolean>;
}

const ASSISTANTS: Readonly<Record<string, Known>> = {
  claude: {
    load: async () => (await import('./claude-code/assistant')).claudeCode,
    isInUse: () => Promise.resolve(true),
  },
  codex: {
    load: async () => (await import('./codex/assistant')).codex,
    isInUse: usesCodex,
  },
};

export const ASSISTANT_IDS = Object.keys(ASSISTANTS);

const DEFAULT_ASSISTANT = 'claude';

export function assistantById(id = DEFAULT_ASSISTANT): Promise<Assistant> {
  const known = Object.hasOwn(ASSISTANTS, id) ? ASSISTANTS[id] : undefined;
  if (!known) throw new Refusal(`There is no assistant "${id}". There are: ${ASSISTANT_IDS.join(', ')}.`);
  return known.load();
}

export async function assistantsInUse(site: Site): Promise<Assistant[]> {
  const inUse: Assistant[] = [];
  for (const known of Object.values(ASSISTANTS)) {
    if (await known.isInUse(site)) inUse.push(await known.load());
  }
  return inUse;
}
