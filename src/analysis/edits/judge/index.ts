import type { Launch } from '../../../assistants/assistant';
import type { Engine } from '../../../assistants/engine';
import { Refusal } from '../../../base/refusal';
import { type Draft, type FileChange, type Plan, sameContent } from '../../../model/plan';
import { assertMadeFromPresent } from '../file-changes';
import { shortName } from '../short-name';
import { assertIntentMet, sideEffectsOf } from './intent';
import { assertNothingLeaks, assertNotReachedByLink, assertStaysInside } from './privacy';
import { loadsAtAll } from './reach';
import { type JudgeOptions, runTrial, type Trial } from './trial';
import { atMostAFew, launchCostText, shiftText, touchedText } from './words';

export type { JudgeOptions } from './trial';

/** A write would make the folder again. */
async function assertLaunchFolderExists(launch: Launch): Promise<void> {
  if ((await launch.disk.locate(launch.folder)).kind === 'folder') return;
  const name = shortName({ ...launch, folder: launch.disk.paths.parent(launch.folder) }, launch.folder);
  throw new Refusal(`The launch folder ${name} is gone. Switch to another one.`);
}

function outcomeOf({ own }: Trial, changes: readonly FileChange[]): string {
  const sentences = [
    touchedText(own.after, changes),
    ...atMostAFew(own.shifts.map((shift) => shiftText(own.after, shift))),
    launchCostText(own),
  ];
  return sentences.filter(Boolean).join(' ');
}

/** The files that `changes` would keep from loading, for anyone. For a planner that can mend that. */
export async function whatWouldStop(
  engine: Engine,
  launch: Launch,
  changes: readonly FileChange[],
  options: JudgeOptions,
): Promise<string[]> {
  const { own, others } = await runTrial(engine, launch, changes, [], options);
  const stopped = [own, ...others].flatMap(({ shifts }) =>
    shifts.filter(({ before, after }) => !loadsAtAll(after) || (before.atLaunch && !after.atLaunch)),
  );
  return [...new Set(stopped.map(({ part }) => part.path))];
}

/** A launch that was cut short by a limit both before and after says nothing new. */
const doubtsOf = ({ own }: Trial): string[] =>
  own.before.complete && !own.after.complete ? ['Some of what would load could not be determined.'] : [];

/**
 * Resolves over the planned files, for this user and for a teammate who has only what git tracks, and compares with
 * today. Throws a `Refusal` with the cause if the draft misses its intent, leaks, or writes outside the project.
 */
export async function judgePlan(
  engine: Engine,
  launch: Launch,
  draft: Draft,
  options: JudgeOptions = {},
): Promise<Plan> {
  const { title, remarks = [], reveal, intent = {} } = draft;
  const changes = draft.changes.filter(({ before, after }) => !sameContent(before, after));
  await assertLaunchFolderExists(launch);
  await assertStaysInside(launch, changes);
  await assertMadeFromPresent(engine.disk, changes);
  const trial = await runTrial(engine, launch, changes, intent.follows ?? [], options);
  await assertNotReachedByLink(trial, changes);
  await assertNothingLeaks(trial, changes, intent);
  await assertIntentMet(trial, changes, intent);
  const sideEffects = [
    ...(draft.sideEffects ?? []),
    ...atMostAFew(await sideEffectsOf(trial, changes, intent)),
    ...doubtsOf(trial),
  ];
  return { title, changes, remarks, reveal, outcome: outcomeOf(trial, changes), sideEffects };
}
