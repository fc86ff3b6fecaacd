// After files or folders were renamed in the editor.
import { planFollowMove } from '../../analysis/edits/follow-move';
import { judgePlan } from '../../analysis/edits/judge';
import { type Move, movedPath, type Plan } from '../../model/plan';
import { scanProject } from '../../workspace/scan';
import { type At, claudeAt, type Context, fileIn } from '../context';

/**
 * Undefined if there is nothing to say. A plan without changes names the instructions that a folder has lost.
 * A single file that no instruction names is meant to get the rules of its new place.
 */
export async function followMoves(
  context: Context,
  params: At & { readonly moves: readonly Move[] },
): Promise<Plan | undefined> {
  const { engine, pacer } = context;
  const launch = await claudeAt(context, params);
  const { disk } = launch;
  const moves = params.moves.map(({ from, to }) => ({ from: fileIn(launch, from), to: fileIn(launch, to) }));
  // The shared scan hears of a rename only some time after it.
  const options = { pacer, project: await scanProject(launch, pacer) };
  const draft = await planFollowMove(engine, launch, moves, options);
  const places = await Promise.all(moves.map(({ from }) => disk.locate(movedPath(disk.paths, moves, from))));
  if (!draft.changes.length && !places.some(({ kind }) => kind === 'folder')) return undefined;
  const plan = await judgePlan(engine, launch, draft, options);
  return plan.changes.length || plan.sideEffects.length ? plan : undefined;
}
