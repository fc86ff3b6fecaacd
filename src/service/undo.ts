import { assertCurrent } from '../analysis/edits/file-changes';
import { planUndo, type Undo } from '../analysis/undo';
import type { FileChange } from '../model/plan';
import type { Context } from './context';

export type { Conflict, Undo } from '../analysis/undo';

interface ChangesParams {
  readonly changes: readonly FileChange[];
}

/** How to take these changes back from the files as they are now. */
export async function plan({ engine }: Context, { changes }: ChangesParams): Promise<Undo> {
  await engine.disk.refresh(changes.map(({ path }) => path));
  return planUndo(engine.disk, changes);
}

/** Refuses changes whose files, unsaved text included, are no longer what they were planned from. */
export function assertFits({ engine }: Context, params: ChangesParams): Promise<void> {
  return assertCurrent(engine.disk, params);
}
