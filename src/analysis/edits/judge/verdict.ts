// The checks that a draft has to pass, and the only place where a plan is made.
import type { Launch } from '../../../assistants/assistant';
import { Refusal } from '../../../base/refusal';
import { type Draft, type FileChange, type Plan, realChanges } from '../../../model/plan';
import type { Site } from '../../../workspace/site';
import { assertMadeFromPresent } from '../file-changes';
import { shortName } from '../short-name';
import { assertIntentMet, findSideEffects } from './intent';
import { findOtherPatternEffects } from './other-patterns';
import { findForeignEdits } from './ownership';
import { assertNothingLeaks, assertNotReachedByLink, assertStaysInside } from './privacy';
import { findTextEffects } from './text-reach';
import type { JudgeOptions, Trial } from './trial';
import { atMostAFew, launchCostText, shiftText, touchedText } from './words';

// eslint-disable-next-line own/no-restricted-syntax -- This is the judge.
const asPlan = (fields: Pick<Plan, keyof Plan>): Plan => fields as Plan;

/** A write would make the folder again. */
async function assertLaunchFolderExists(launch: Launch): Promise<void> {
  if ((await launch.disk.locate(launch.folder)).kind === 'folder') return;
  const name = shortName({ ...launch, folder: launch.disk.paths.parent(launch.folder) }, launch.folder);
  throw new Refusal(`The launch folder ${name} is gone. Switch to another one.`);
}

/** The checks that need no trial. */
export async function assertApplicable(launch: Launch, changes: readonly FileChange[]): Promise<void> {
  await assertLaunchFolderExists(launch);
  await assertStaysInside(launch, changes);
  await assertMadeFromPresent(launch.disk, changes);
}

function outcomeOf({ own }: Trial, changes: readonly FileChange[]): string {
  const sentences = [
    touchedText(own.after, changes),
    ...atMostAFew(own.shifts.map((shift) => shiftText(own.after, shift))),
    launchCostText(own),
  ];
  return sentences.filter(Boolean).join(' ');
}

/** Only a limit that the change itself runs into is worth a question. */
const doubtsOf = ({ own }: Trial): string[] =>
  own.before.complete && !own.after.complete ? ['Some of what would load could not be determined.'] : [];

/** Throws a `Refusal` with the cause if the trial shows that the draft leaks or misses its intent. */
export async function verdictOn(draft: Draft, trial: Trial, remarksOn?: JudgeOptions['remarksOn']): Promise<Plan> {
  const { title, reveal, intent = {} } = draft;
  const changes = realChanges(draft);
  await assertNotReachedByLink(trial, changes);
  await assertNothingLeaks(trial, changes, intent);
  await assertIntentMet(trial, changes, intent);
  const forOthers = await findOtherPatternEffects(trial, changes, intent);
  const sideEffects = [
    ...(draft.sideEffects ?? []),
    ...atMostAFew(await findForeignEdits(trial.own.after.launch, changes)),
    ...atMostAFew(await findSideEffects(trial, changes, intent)),
    ...atMostAFew(await findTextEffects(trial, changes, intent)),
    ...atMostAFew(forOthers.sideEffects),
    ...doubtsOf(trial),
  ];
  const measured = changes.length && remarksOn ? await remarksOn(trial) : [];
  const remarks = [...(draft.remarks ?? []), ...atMostAFew(forOthers.remarks), ...measured];
  const shifted = [trial.own, ...trial.others].flatMap(({ shifts }) => shifts.map(({ part }) => part.path));
  return asPlan({ title, changes, remarks, reveal, outcome: outcomeOf(trial, changes), sideEffects, shifted });
}

/** For a file of our own, such as the baseline. No assistant reads it, so there is no trial. */
export async function judgeOwnFile(site: Site, title: string, change: FileChange): Promise<Plan> {
  await assertStaysInside(site, [change]);
  return asPlan({ title, changes: [change], outcome: `Wrote ${shortName(site, change.path)}.`, sideEffects: [] });
}
