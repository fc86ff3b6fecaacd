import { loadStores, type MemoryStore } from '../../../../assistants/claude-code/memory/store';
import type { ClaudeInput } from '../check';

/** None while auto memory is off. */
export const checkedStores = async ({ launch }: ClaudeInput): Promise<MemoryStore[]> =>
  launch.autoMemory.enabled ? loadStores(launch) : [];
