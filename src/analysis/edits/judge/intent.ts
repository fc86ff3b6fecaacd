// Holds a measured change against what it was for.
import { uniqueBy } from '../../../base/collections';
import { Refusal } from '../../../base/refusal';
import type { Arrival, FileChange, Intent } from '../../../model/plan';
import type { Hook } from '../../../model/stack';
import { identityOf, loadsAtAll, type Reach } from './reach';
import type { Comparison, Trial } from './trial';
import { forWhom, launchCostText, launchTokens, nameIn, shiftText } from './words';

/** Past both of these, a change has multiplied the cost of a launch. */
const COSTLY = { factor: 1.5, tokens: 1000 };

const PATTERN_CAUSES = ['awaits-read', 'no-match', 'taken-back'];

const withoutSpace = (text: string): string => text.replace(/\s+/g, '');

const identitiesOf = async ({ launch }: Reach, paths: readonly string[]): Promise<Set<string>> =>
  new Set(await Promise.all(paths.map((path) => identityOf(launch.disk, path))));

/** The resolver's own reason, as the end of a sentence. */
async function causeOfAbsence({ assistant }: Trial, { launch }: Reach, path: string): Promise<string> {
  const { disk } = launch;
  if (!(await disk.exists(path))) return 'git ignores it';
  const neighbour = disk.paths.child(disk.paths.parent(path), 'file');
  const identity = await identityOf(disk, path);
  for (const question of [{}, { file: neighbour }]) {
    const { notLoaded, undetermined } = await assistant.stack(launch, question);
    for (const { path: skipped, why } of [...notLoaded, ...undetermined]) {
      if ((await identityOf(disk, skipped)) !== identity) continue;
      return PATTERN_CAUSES.includes(why.code)
        ? 'its patterns match no file of the project'
        : why.sentence.replace(/\.$/, '');
    }
  }
  return `${assistant.name} does not read it from this launch folder`;
}

/** A file of the project that gets one of `companions` without getting `identity`. */
function fileLeftOut({ atLaunch, onRead }: Reach, identity: string, companions: readonly string[]): string | undefined {
  if (atLaunch.has(identity) || !companions.length) return undefined;
  for (const [file, parts] of onRead) {
    if (!parts.has(identity) && companions.some((it) => parts.has(it) || atLaunch.has(it))) return file;
  }
  return undefined;
}

async function assertArrives(
  trial: Trial,
  comparison: Comparison,
  { path, text, alongside = [] }: Arrival,
): Promise<void> {
  const { after } = comparison;
  const identity = await identityOf(trial.own.after.launch.disk, path);
  const subject = forWhom(comparison) + nameIn(trial.own.after, path);
  const part = after.anywhere.get(identity);
  if (!part) throw new Refusal(`${subject} would not load: ${await causeOfAbsence(trial, after, path)}.`);
  if (text && !withoutSpace(part.text).includes(withoutSpace(text)))
    throw new Refusal(
      `${subject} would load without that text: it would be cut off, or taken for a comment or front matter.`,
    );
  const file = fileLeftOut(after, identity, [...(await identitiesOf(after, alongside))]);
  if (file) throw new Refusal(`${subject} would no longer load with ${nameIn(trial.own.after, file)}.`);
}

async function assertArrivals(trial: Trial, arrivals: readonly Arrival[]): Promise<void> {
  const teammate = trial.others.find(({ isTeammate, isFromRoot }) => isTeammate && !isFromRoot);
  for (const arrival of arrivals) {
    await assertArrives(trial, trial.own, arrival);
    const origin = arrival.takenFrom && (await identityOf(trial.own.before.launch.disk, arrival.takenFrom));
    if (origin && teammate?.before.anywhere.has(origin)) await assertArrives(trial, teammate, arrival);
  }
}

async function assertStops({ own: { after } }: Trial, paths: readonly string[]): Promise<void> {
  for (const path of paths) {
    if (after.anywhere.has(await identityOf(after.launch.disk, path)))
      throw new Refusal(`${nameIn(after, path)} would still load.`);
  }
}

/** The files that are edited have to go on loading. Those outside the project may be meant for other projects. */
async function assertEditedStillLoad(trial: Trial, changes: readonly FileChange[], intent: Intent): Promise<void> {
  const { before, after } = trial.own;
  const { disk, folder } = after.launch;
  const free = await identitiesOf(after, [...(intent.stops ?? []), ...(intent.mayChange ?? [])]);
  for (const change of changes) {
    const identity = await identityOf(disk, change.path);
    const isBound = change.after !== undefined && !free.has(identity) && disk.paths.contains(folder, change.path);
    if (isBound && before.anywhere.has(identity)) await assertArrives(trial, trial.own, { path: change.path });
  }
}

export async function assertIntentMet(trial: Trial, changes: readonly FileChange[], intent: Intent): Promise<void> {
  const { before, after } = trial.own;
  if (after.stack.failsToStart && !before.stack.failsToStart)
    throw new Refusal(`${trial.assistant.name} would no longer start: ${after.stack.failsToStart.sentence}`);
  await assertArrivals(trial, intent.loads ?? []);
  await assertStops(trial, intent.stops ?? []);
  if (!intent.follows) await assertEditedStillLoad(trial, changes, intent);
}

function hookTexts(own: Reach, { before, after }: Comparison): string[] {
  const textOf = ({ event, place }: Hook): string => `A ${event} hook of ${nameIn(own, place.path)}`;
  const old = before.stack.hooks.map(textOf);
  const now = after.stack.hooks.map(textOf);
  return [
    ...now.filter((hook) => !old.includes(hook)).map((hook) => `${hook} now runs.`),
    ...old.filter((hook) => !now.includes(hook)).map((hook) => `${hook} no longer runs.`),
  ];
}

function costTexts(own: Comparison): string[] {
  const old = launchTokens(own.before);
  const now = launchTokens(own.after);
  const text = launchCostText(own);
  return text && now > old * COSTLY.factor && now - old > COSTLY.tokens ? [text] : [];
}

/** What starts or stops loading, for anyone, that the change was not for. */
export async function sideEffectsOf(
  { own, others }: Trial,
  changes: readonly FileChange[],
  intent: Intent,
): Promise<string[]> {
  const { loads = [], stops = [], mayChange = [], follows } = intent;
  const removed = changes.filter(({ after }) => after === undefined).map(({ path }) => path);
  // After a rename, an edited rule is meant to load just where it did.
  const edited = follows ? [] : changes.map(({ path }) => path);
  const mayStop = await identitiesOf(own.after, [...removed, ...stops, ...mayChange]);
  const mayLoad = await identitiesOf(own.after, [...edited, ...loads.map(({ path }) => path), ...mayChange]);
  const effects = [own, ...others].flatMap((comparison) => {
    const unmeant = comparison.shifts.filter(
      ({ identity, after }) => !(loadsAtAll(after) ? mayLoad : mayStop).has(identity),
    );
    const texts = [...unmeant.map((shift) => shiftText(own.after, shift)), ...hookTexts(own.after, comparison)];
    return texts.map((text) => ({ text, sentence: forWhom(comparison) + text }));
  });
  return [...uniqueBy(effects, ({ text }) => text).map(({ sentence }) => sentence), ...costTexts(own)];
}
