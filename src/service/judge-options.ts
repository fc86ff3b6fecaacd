import type { JudgeOptions } from '../analysis/edits/judge';
import type { Launch } from '../assistants/assistant';
import type { At, Context } from './context';

/** For a plan that a person is shown. */
export const judgeOptions = (context: Context, launch: Launch, { addedFolders }: At): JudgeOptions => ({
  addedFolders,
  pacer: context.pacer,
  project: () => context.scans.get(launch),
  remarksOn: async (trial) => (await import('./check/new-findings')).describeNewFindings(context, trial),
});
