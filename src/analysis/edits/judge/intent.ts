// Checks that a change does what it was meant to, and finds what else it does.
import { getOrMake } from '../../../base/collections';
import { Refusal } from '../../../base/refusal';
import type { Arrival, FileChange, Intent } from '../../../model/plan';
import type { Hook } from '../../../model/stack';
import { identityOf, loadsAtAll, type Reach, type Shift } from './reach';
import type { Comparison, Trial } from './trial';
import { forWhom, launchCostText, nameIn, shiftText } from './words';

/** A change is costly if it adds more than this share of the launch's tokens, and more than this many. */
const COSTLY = { share: 0.5, tokens: 1000 };

const PATTERN_CAUSES = ['awaits-read', 'no-match', 'taken-back'];

const withoutSpace = (text: string): string => text.replace(/\s+/g, '');

const identitiesOf = async ({ launch }: Reach, paths: readonly string[]): Promise<Set<string>> =>
  new Set(await Promise.all(paths.map((path) => identityOf(launch.disk, path))));

interface Absence {
  /** As the end of a sentence. */
  readonly cause: string;
  readonly awaitsMatch?: boolean;
}

/** The resolver's own reason why a file loads nowhere. */
async function explainAbsence({ assistant }: Trial, { launch }: Reach, path: string): Promise<Absence | undefined> {
  const { disk } = launch;
  const neighbour = disk.paths.child(disk.paths.parent(path), 'file');
  const identity = await identityOf(disk, path);
  for (const question of [{}, { file: neighbour }]) {
    const { notLoaded, undetermined } = await assistant.stack(launch, question);
    for (const { path: skipped, why } of [...notLoaded, ...undetermined]) {
      if ((await identityOf(disk, skipped)) !== identity) continue;
      if (!PATTERN_CAUSES.includes(why.code)) return { cause: why.sentence.replace(/\.$/, '') };
      return { cause: 'its patterns match no file of the project', awaitsMatch: true };
    }
  }
  return undefined;
}

async function assertMayBeAbsent(
  trial: Trial,
  comparison: Comparison,
  { path, mayMatchNothing }: Arrival,
): Promise<void> {
  const absence = await explainAbsence(trial, comparison.after, path);
  if (mayMatchNothing && absence?.awaitsMatch) return;
  const isIgnored = comparison.person === 'teammate' && !(await comparison.after.launch.disk.exists(path));
  const cause = absence?.cause ?? (isIgnored ? 'git ignores it' : `${trial.assistant.name} does not read it from here`);
  throw new Refusal(`${forWhom(comparison)}${nameIn(trial.own.after, path)} would not load: ${cause}.`);
}

/** A file of the project that gets one of `companions` without getting `identity`. */
function fileLeftOut({ atLaunch, onRead }: Reach, identity: string, companions: readonly string[]): string | undefined {
  if (atLaunch.has(identity) || !companions.length) return undefined;
  for (const [file, parts] of onRead) {
    if (!parts.has(identity) && companions.some((it) => parts.has(it) || atLaunch.has(it))) return file;
  }
  return undefined;
}

async function assertArrives(trial: Trial, comparison: Comparison, arrival: Arrival): Promise<void> {
  const { path, text, alongside = [] } = arrival;
  const { after } = comparison;
  const identity = await identityOf(trial.own.after.launch.disk, path);
  const name = forWhom(comparison) + nameIn(trial.own.after, path);
  const part = after.anywhere.get(identity);
  if (!part) return assertMayBeAbsent(trial, comparison, arrival);
  if (text && !withoutSpace(part.text).includes(withoutSpace(text)))
    throw new Refusal(
      `${name} would load without that text: it would be cut off, or taken for a comment or front matter.`,
    );
  const file = fileLeftOut(after, identity, [...(await identitiesOf(after, alongside))]);
  if (file) throw new Refusal(`${name} would no longer load with ${nameIn(trial.own.after, file)}.`);
}

async function assertArrivals(trial: Trial, arrivals: readonly Arrival[]): Promise<void> {
  const teammate = trial.others.find(({ person, isFromRoot }) => person === 'teammate' && !isFromRoot);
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
  const { before, addedTokens } = own;
  const isCostly = addedTokens > COSTLY.tokens && addedTokens > before.launchTokens * COSTLY.share;
  const text = launchCostText(own);
  return text && isCostly ? [text] : [];
}

async function withCause(trial: Trial, { after }: Comparison, shift: Shift): Promise<string> {
  const text = shiftText(trial.own.after, shift);
  const absence = loadsAtAll(shift.after) ? undefined : await explainAbsence(trial, after, shift.part.path);
  return absence ? `${text.slice(0, -1)}: ${absence.cause}.` : text;
}

/** What starts or stops loading, for anyone, that the change was not for. */
export async function findSideEffects(trial: Trial, changes: readonly FileChange[], intent: Intent): Promise<string[]> {
  const { own, others } = trial;
  const { loads = [], stops = [], mayChange = [], follows } = intent;
  // After a rename, an edited rule is meant to load just where it did.
  const edited = follows ? [] : changes.map(({ path }) => path);
  const mayStop = await identitiesOf(own.after, [...stops, ...mayChange]);
  const mayLoad = await identitiesOf(own.after, [...edited, ...loads.map(({ path }) => path), ...mayChange]);
  const isMeant = ({ identity, after }: Shift): boolean => (loadsAtAll(after) ? mayLoad : mayStop).has(identity);
  // A side effect that the user has too is not repeated for teammates.
  const sentences = new Map<string, string>();
  for (const comparison of [own, ...others]) {
    for (const shift of comparison.shifts.filter((it) => !isMeant(it))) {
      const key = shiftText(own.after, shift);
      if (!sentences.has(key)) sentences.set(key, forWhom(comparison) + (await withCause(trial, comparison, shift)));
    }
    for (const text of hookTexts(own.after, comparison)) getOrMake(sentences, text, () => forWhom(comparison) + text);
  }
  return [...(intent.mayCost ? [] : costTexts(own)), ...sentences.values()];
}
