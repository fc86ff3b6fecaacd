import { claudeCode } from '../../assistants/claude-code/assistant';
import type { ClaudeInventory } from '../../assistants/claude-code/inventory';
import type { ClaudeLaunch } from '../../assistants/claude-code/launch';
import type { Project } from '../../workspace/scan';
import type { Context } from '../context';
import { inventoryOf } from '../inventory';

export const claudeInventory = (
  context: Context,
  launch: ClaudeLaunch,
  project: Project | undefined,
  files?: readonly string[],
): Promise<ClaudeInventory> => inventoryOf(context, claudeCode, launch, project, files) as Promise<ClaudeInventory>;
