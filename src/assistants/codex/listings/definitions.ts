import { memoize } from '../../../base/cache';
import type { CodexLaunch } from '../launch';
import type { Definition } from './definition';
import { loadSkills } from './skills';
import { loadSubagents } from './subagents';

/** A launch's skills and subagents. Many questions about the launches below it need neither. */
export const loadDefinitions = memoize(async (launch: CodexLaunch): Promise<readonly Definition[]> =>
  launch.failure ? [] : [...(await loadSkills(launch)), ...(await loadSubagents(launch))],
);
