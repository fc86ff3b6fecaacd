import { loadStores, type MemoryStore } from '../../../../assistants/claude-code/memory/store';
import type { Subject } from '../../../../analysis/findings/finding';

/** None while auto memory is off. */
export const checkedStores = async ({ launch }: Subject): Promise<MemoryStore[]> =>
  launch.autoMemory.enabled ? loadStores(launch) : [];
