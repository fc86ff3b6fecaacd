// The judge works out what would load with a draft applied, and compares that with today.
import type { Launch } from '../../../assistants/assistant';
import type { Engine } from '../../../assistants/engine';
import { type Draft, type FileChange, type Plan, realChanges } from '../../../model/plan';
import { loadsAtAll } from './reach';
import { type JudgeOptions, runTrial } from './trial';
import { assertApplicable, verdictOn } from './verdict';

export type { JudgeOptions } from './trial';

/** The files that `changes` would keep from loading, for anyone. For a planner that can mend that. */
export async function whatWouldStop(
  engine: Engine,
  launch: Launch,
  changes: readonly FileChange[],
  options: JudgeOptions,
): Promise<string[]> {
  const { own, others } = await runTrial(engine, launch, changes, {}, options);
  const stopped = [own, ...others].flatMap(({ shifts }) =>
    shifts.filter(({ before, after }) => !loadsAtAll(after) || (before.atLaunch && !after.atLaunch)),
  );
  return [...new Set(stopped.map(({ part }) => part.path))];
}

/**
 * Judges for this user, and for a teammate who has only what git tracks.
 * Throws a `Refusal` with the cause if the draft misses its intent, leaks, or writes outside the project.
 */
export async function judgePlan(
  engine: Engine,
  launch: Launch,
  draft: Draft,
  options: JudgeOptions = {},
): Promise<Plan> {
  const changes = realChanges(draft);
  await assertApplicable(launch, changes);
  const trial = await runTrial(engine, launch, changes, draft.intent ?? {}, options);
  return verdictOn(draft, trial, options.remarksOn);
}
