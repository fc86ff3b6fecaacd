import { type ClaudeInventory, takeInventory } from '../../../assistants/claude-code/inventory';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { memoize } from '../../../base/cache';
import { Pacer } from '../../../base/pacer';
import { instructionFoldersOf, scanProject } from '../../../workspace/scan';

/** With every folder of the project, any of whose instructions may name a text that moves. */
export const takeWholeInventory = memoize(
  async (launch: ClaudeLaunch): Promise<ClaudeInventory & { readonly folders: readonly string[] }> => {
    const pacer = new Pacer();
    const folders = instructionFoldersOf(await scanProject(launch, pacer));
    return { ...(await takeInventory(launch, folders, pacer)), folders };
  },
);
