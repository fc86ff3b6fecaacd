import { assertCurrent } from '../analysis/edits/file-changes';
import { judgePlan } from '../analysis/edits/judge';
import { type Applied, type Conflict, draftOfUndo, planUndo } from '../analysis/undo';
import type { Plan } from '../model/plan';
import { scanProject } from '../workspace/scan';
import { type At, type Context, fileIn, launchAt } from './context';

export type { Conflict };

export interface JudgedUndo {
  /** Absent if there is nothing to write. */
  readonly plan?: Plan;
  readonly conflicts: readonly Conflict[];
}

/** How to take a change back from the files as they are now. */
export async function plan(context: Context, params: At & Applied): Promise<JudgedUndo> {
  const { engine, scans, pacer } = context;
  await engine.disk.refresh(params.changes.map(({ path }) => path));
  const undo = await planUndo(engine.disk, params.changes);
  if (!undo.changes.length) return { conflicts: undo.conflicts };
  const { assistant, launch } = await launchAt(context, params);
  const follows = params.follows?.map(({ from, to }) => ({ from: fileIn(launch, from), to: fileIn(launch, to) }));
  // The shared scan hears of a rename only some time after it.
  const project = follows ? await scanProject(launch, pacer) : () => scans.get(launch);
  const draft = draftOfUndo({ ...params, follows }, undo);
  return { plan: await judgePlan(engine, launch, draft, { assistant, project, pacer }), conflicts: undo.conflicts };
}

/** Refuses changes whose files, unsaved text included, are no longer what they were planned from. */
export const assertFits = ({ engine }: Context, params: Pick<Plan, 'changes'>): Promise<void> =>
  assertCurrent(engine.disk, params);
