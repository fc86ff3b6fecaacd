// After files or folders were renamed in the editor.
import { planFollowMove } from '../../analysis/edits/follow-move';
import { judgePlan } from '../../analysis/edits/judge';
import { earlierEngine } from '../../analysis/edits/judge/trial';
import { claudeCode } from '../../assistants/claude-code/assistant';
import type { ClaudeLaunch } from '../../assistants/claude-code/launch';
import type { Engine } from '../../assistants/engine';
import { type Move, movedPath, type Plan } from '../../model/plan';
import { scanProject } from '../../workspace/scan';
import { type At, claudeAt, type Context, fileIn } from '../context';

async function movesInstruction(
  engine: Engine,
  { givenFolder }: ClaudeLaunch,
  moves: readonly Move[],
): Promise<boolean> {
  const earlier = await (await earlierEngine(engine, moves)).launch(claudeCode, givenFolder);
  for (const { from } of moves) {
    const { loaded, listed, notLoaded } = await claudeCode.stack(earlier, { file: from });
    if ([...loaded, ...listed, ...notLoaded].some(({ path }) => engine.disk.paths.same(path, from))) return true;
  }
  return false;
}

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
  const movesFolder = places.some(({ kind }) => kind === 'folder');
  if (!draft.changes.length && !movesFolder && !(await movesInstruction(engine, launch, moves))) return undefined;
  const plan = await judgePlan(engine, launch, draft, options);
  return plan.changes.length || plan.sideEffects.length ? plan : undefined;
}
