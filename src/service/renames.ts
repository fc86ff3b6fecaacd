// After files or folders were renamed in the editor.
import { planFollowMove } from '../analysis/edits/follow-move';
import { judgePlan } from '../analysis/edits/judge';
import { earlierEngine } from '../analysis/edits/judge/engines';
import type { Assistant, Launch } from '../assistants/assistant';
import type { Engine } from '../assistants/engine';
import { uniqueBy } from '../base/collections';
import { type Move, movedPath, type Plan } from '../model/plan';
import { scanProject } from '../workspace/scan';
import { type At, type Context, fileIn, launchAt } from './context';
import { judgeOptions } from './judge-options';

/** Whether a folder or an instruction file moved. Any other file is meant to get the rules of its new place. */
async function mayLoseInstructions(
  engine: Engine,
  assistants: readonly Assistant[],
  { disk, givenFolder }: Launch,
  moves: readonly Move[],
): Promise<boolean> {
  const places = await Promise.all(moves.map(({ from }) => disk.locate(movedPath(disk.paths, moves, from))));
  if (places.some(({ kind }) => kind === 'folder')) return true;
  const earlier = await earlierEngine(engine, moves);
  for (const assistant of assistants) {
    const launch = await earlier.launch(assistant, givenFolder);
    for (const { from } of moves) {
      const { loaded, listed, notLoaded } = await assistant.stack(launch, { file: from });
      if ([...loaded, ...listed, ...notLoaded].some(({ path }) => disk.paths.same(path, from))) return true;
    }
  }
  return false;
}

/**
 * For every assistant in use. Undefined if there is nothing to say.
 * A plan without changes names the instructions that a folder has lost.
 */
export async function followMoves(
  context: Context,
  params: At & { readonly moves: readonly Move[] },
): Promise<Plan | undefined> {
  const { engine, pacer } = context;
  const { assistant, launch } = await launchAt(context, params);
  const assistants = uniqueBy([assistant, ...(await context.assistants.loadInUse(launch))], ({ id }) => id);
  const features = await Promise.all(assistants.map(({ id }) => context.assistants.find(id).loadFeature()));
  const moves = params.moves.map(({ from, to }) => ({ from: fileIn(launch, from), to: fileIn(launch, to) }));
  // The shared scan hears of a rename only some time after it.
  const project = await scanProject(launch, pacer);
  const draft = await planFollowMove(engine, features, { launch, project, moves, pacer });
  const sideEffects = [...(draft.sideEffects ?? [])];
  const isNamed = draft.changes.length > 0 || sideEffects.length > 0;
  if (!isNamed && !(await mayLoseInstructions(engine, assistants, launch, moves))) return undefined;

  for (const other of assistants.slice(1)) {
    const theirLaunch = await engine.launch(other, launch.givenFolder);
    const theirs = await judgePlan(
      engine,
      theirLaunch,
      { ...draft, sideEffects: [] },
      { assistant: other, project, pacer },
    );
    sideEffects.push(...theirs.sideEffects.map((sentence) => `${other.name}: ${sentence}`));
  }
  const { remarksOn } = judgeOptions(context, launch, params);
  const plan = await judgePlan(engine, launch, { ...draft, sideEffects }, { assistant, project, pacer, remarksOn });
  return plan.changes.length || plan.sideEffects.length ? plan : undefined;
}
