import { claudeCode } from '../../assistants/claude-code/assistant';
import type { ClaudeInventory, WholeInventory } from '../../assistants/claude-code/inventory';
import type { ClaudeLaunch } from '../../assistants/claude-code/launch';
import { instructionFoldersOf, type Project } from '../../workspace/scan';
import { type At, type Context, launchAt } from '../context';
import { inventoryOf } from '../inventory';

/** For what only Claude Code has, such as rules and notes. */
export async function claudeAt(context: Context, at: At): Promise<ClaudeLaunch> {
  const { launch } = await launchAt(context, { ...at, assistant: 'claude' });
  return launch as ClaudeLaunch;
}

export const claudeInventory = (
  context: Context,
  launch: ClaudeLaunch,
  project: Project | undefined,
  files?: readonly string[],
): Promise<ClaudeInventory> => inventoryOf(context, claudeCode, launch, project, files) as Promise<ClaudeInventory>;

export async function wholeInventory(context: Context, launch: ClaudeLaunch): Promise<WholeInventory> {
  const project = await context.scans.get(launch);
  return { ...(await claudeInventory(context, launch, project)), folders: instructionFoldersOf(project) };
}
