import type { ClaudeLaunch } from '../../assistants/claude-code/launch';
import { type At, type Context, launchAt } from '../context';

/** For what only Claude Code has, such as rules and notes. */
export async function claudeAt(context: Context, at: At): Promise<ClaudeLaunch> {
  const { launch } = await launchAt(context, { ...at, assistant: 'claude' });
  return launch as ClaudeLaunch;
}
